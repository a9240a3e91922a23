"""What the directives and roles put on a page."""

import re

import pytest
from sample_book import CHAPTER


def texts(parent, selector):
    return [each.get_text().replace("\xa0", " ") for each in parent.select(selector)]


def rows(table):
    return [texts(row, "th, td") for row in table.select("tbody tr")]


@pytest.fixture(scope="module")
def en(sample):
    return sample.page("en")


@pytest.fixture(scope="module")
def zh(sample):
    return sample.page("zh")


def test_both_languages_have_the_same_paths(sample):
    zh, en = (
        {file.relative_to(folder) for file in folder.rglob("*.html")}
        for folder in (sample.root / "build/site/zh", sample.root / "build/site/en")
    )
    assert zh == en
    assert {"index.html", f"{CHAPTER}/index.html"} <= {str(file) for file in zh}


def test_anchors_are_labels_or_english_headings(en, zh):
    for page in (en, zh):
        anchors = [section["id"] for section in page.select("section")]
        assert anchors == ["sample", "sample-code", "the-numbers", "sample-boxes"]


def test_a_listing_is_its_region_dedented_and_without_markers(en):
    assert texts(en, ".listing pre")[0].splitlines() == [
        "__global__ void __launch_bounds__(256) first_kernel(int* in, int n) {",
        "  int sum = 0;",
        "  for (int i = 0; i < n; i += 1) sum += in[i];",
        "  *in = sum;  // </pre><b>text</b>",
        "}",
    ]


def test_only_the_changed_line_is_marked(en):
    assert texts(en, ".hll") == [
        "  for (int i = threadIdx.x; i < n; i += 256) sum += in[i];\n"
    ]


def test_a_listing_links_to_its_line_of_the_whole_file(sample, en):
    path, line = en.select_one(".listing a")["href"].split("#")
    whole = sample.page("en", f"{CHAPTER}/{path.removesuffix('.html')}")
    assert line == "L8"
    assert "__global__" in whole.find(id=line).get_text()
    assert '#include "../ladder.hpp"' in whole.get_text()
    assert "</pre><b>text</b>" in whole.get_text()
    assert not re.search(r"\[(begin|end|takes|fault)", whole.get_text())


def test_listed_comments_are_in_the_language_of_the_page(sample):
    en, zh = (sample.page(each, "docs/stencil") for each in ("en", "zh"))
    assert re.findall("///.*", texts(zh, ".listing pre")[0]) == [
        "/// 启动核函数，",
        "/// 然后立即返回。",
        "/// @pre `n > 0`",
    ]
    assert texts(en, ".hll") == ["/// Launches the host kernel.\n"]
    assert texts(zh, ".hll") == []


def test_a_whole_file_has_one_language_and_the_anchors_of_both(sample):
    name = f"source/{CHAPTER}/rungs/10_first.cu"
    en, zh = (sample.page(each, name) for each in ("en", "zh"))
    assert texts(en, "#L18, #L19") == ["/// Launches the first kernel.\n", ""]
    assert texts(zh, "#L18, #L19") == ["", "/// 启动核函数，\n"]


def test_a_stencil_ladder_with_a_host_rung_and_a_graph_peer(sample):
    page = sample.page("en", "docs/stencil")
    assert texts(page, ".measured") == ["0.300 Gcell/s"]
    assert "Launches the host kernel." in texts(page, ".api")[0]
    assert rows(page.select_one(".results")) == [
        ["host", "0.300 Gcell/s"],
        ["graph", "3.00 Gcell/s"],
        ["Device copy", "15.0 Gcell/s"],
        ["Device copy, as a graph", "30.0 Gcell/s"],
    ]


def test_a_label_may_be_the_name_of_a_page(sample):
    link = sample.page("en", "docs/stencil").select_one("section > p > a")
    assert link["href"] == "#stencil"


def test_the_theme_speaks_chinese(sample):
    html = sample.read(f"build/site/zh/{CHAPTER}/index.html")
    assert not re.findall(r'Link to this|System Settings|"Search\.', html)


def test_comments_are_in_the_language_of_the_page(en, zh):
    assert texts(en, ".api dd > p:not(.field-list p)") == [
        "Launches the second kernel. ",
        "Adds floats. ",
        "Adds doubles. ",
        "Its size in bytes. ",
    ]
    assert "启动核函数，然后立即返回。" in texts(zh, ".api")[0]
    assert "Launches" not in texts(zh, ".api")[0]


def test_the_reference_has_every_public_name_and_no_rung(sample):
    page = sample.page("zh", "docs/api")
    assert texts(page, ".sig-name") == ["Scratch", "size", "total", "total"]
    assert texts(page, "h2") == ["数组求和#"]
    assert texts(page, "h2 + p") == ["#include <superstep/total.hpp>"]
    assert texts(page, ".rubric") == ["公有成员函数"]


def test_numbers_in_a_sentence(en):
    assert " ".join(texts(en, "#the-numbers > p")[0].split()) == (
        "On Synthetic <GPU> (1,000 GB/s): 1.00 µs, 4.00 GB/s, 1.00 GFLOP/s, 40.0%, "
        "2.00×, 100×, 32, 32 GB/s."
    )


def test_a_number_from_another_chapter(sample):
    assert texts(sample.page("en", "index"), ".measured") == ["100 µs"]


def test_a_table_follows_the_ladder_and_explains_its_gaps(en):
    table = en.select(".results")[0]
    assert rows(table) == [
        ["first", "100 µs", "0.000200×", "—", "—"],
        ["second", "1.00 µs", "0.0200×", "268 ms", "0.0200×"],
        ["Superstep library", "10.0 ns", "2.00×", "2.68 ms", "2.00×"],
        ["CUB", "20.0 ns", "1.00×", "5.37 ms", "1.00×"],
    ]
    card, gap = texts(table, ".legend p")
    assert card.startswith("Synthetic <GPU>") and "CUDA events" in card
    assert "does not take this size" in gap


def test_a_table_of_many_sizes_has_a_row_for_each(en):
    table = en.select(".results")[1]
    ours, baseline = ["10.5 µs", "400 GB/s", "2.00×"], ["21.0 µs", "200 GB/s"]
    assert rows(table)[2] == ["2²⁰", *ours, *baseline]
    assert len(texts(table, ".legend p")) == 1


def test_counters(zh):
    table = zh.select(".results")[2]
    assert rows(table) == [["first", "32"], ["second", "4.44"]]
    assert texts(table, "thead th")[1:] == ["步长 1,000", "每次请求的扇区数"]


def test_bars_grow_equally_for_each_factor_of_a_hundred(en):
    styles = [bar["style"] for bar in en.select(".bars.log i")]
    first, second, library, vendor = (
        float(re.findall(r"[\d.]+", s)[0]) for s in styles
    )
    assert library == 1 > vendor > second > first > 0
    assert library - second == pytest.approx(second - first, abs=1e-3)


def test_a_sweep_takes_its_colours_from_the_theme(en):
    svg = en.select_one(".chart > svg")
    assert {"1,000", "2²⁸", "1 ms"} <= set(texts(svg, "text"))
    assert {"blue", "green", "orange"} <= set(re.findall(r"var\(--(\w+)", str(svg)))
    assert not re.search(r": ?#[0-9a-f]{6}|<style", str(svg))


def test_a_roofline_places_rungs_by_their_counters_and_times(sample):
    chart = sample.page("en", "docs/stencil").select_one(".chart")
    assert "1,000 GB/s and 2.00 TFLOP/s" in " ".join(chart.p.text.split())
    assert texts(chart, ".chart-legend span") == ["1 first", "2 second"]
    first, second = (
        (float(dot["x"]), float(dot["y"])) for dot in chart.select('use[style*="blue"]')
    )
    roof = chart.select_one('path[style*="ink"]')["d"]
    _, _, ridge, top, right, _ = map(float, re.findall(r"[\d.]+", roof))
    # 1,000 FLOPs each, for 31 x 32 and 31 x 4.4444 bytes. The ridge is at 2.
    for (x, _), intensity in ((first, 1000 / 992), (second, 1000 / 137.78)):
        doublings = (x - ridge) / (right - second[0])
        assert 2 * 2**doublings == pytest.approx(intensity, rel=1e-3)
    # The second runs at 100 times the first's rate, and 1/2,000 of the roof's.
    assert 100 ** ((second[1] - top) / (first[1] - second[1])) == pytest.approx(2000)


def test_recorded_output_stays_text(en):
    assert texts(en, ".output pre") == ["<script>hi</script>\n"]
    assert texts(en, ".output .title-bar > *") == ["$ ./hello <i>", "exit status 3"]


def test_a_diagram_keeps_one_language(en, zh):
    assert texts(en, ".diagram text") == ["thread block", "sum"]
    assert texts(zh, ".diagram text") == ["线程块", "sum"]
    assert zh.select_one(".diagram svg")["aria-label"] == "线程块及其和"


def test_answers_are_folded(zh):
    assert texts(zh, ".folded details:not([open]) summary") == ["答案", "参考解答"]
    assert texts(zh, ".predict details .measured") == ["10.5 µs"]
    assert texts(zh, ".exercise .admonition-title") == ["练习 1：动手试试"]


def test_chinese_has_bold_and_no_stray_spaces(zh):
    paragraph = zh.select_one("#sample > p")
    assert (
        paragraph.get_text() == "一个线程束读取共享内存。注意：这里是重点，code 不变。"
    )
    assert texts(paragraph, "strong") == ["注意："]


def test_current_results_are_not_marked(en):
    assert not en.select(".stale, .stale-note")
