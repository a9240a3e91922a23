"""The scoreboard, the page of all results, and the card that a sentence names."""

import json
import sys
from pathlib import Path

import pytest
from sample_book import CASES, CHAPTER, Book, timings, write_sample
from test_pages import rows, texts

OVERVIEW = """\
# «Overview¦总览»

```{scoreboard}
01-sample | [«Toys¦玩具»](#sample) | CUB
```

```{sweep} 01-sample:toy
:rungs: library vendor
:vendor: pageable
:titles: «Cores¦<i>核心数» | «Useful bytes¦有效带宽»
```

```{bars} 01-sample:toy
:rungs: library
:cases: 2^28
«Large.¦大规模。»
```

```{roofline} 01-sample:toy
:bytes: 31*sectors
:flops: 2 TFLOP/s
```

(sentences)=
## «Sentences¦句子»

{time}`01-sample:toy/first/1000`, **{time}`01-sample:toy/second/1000`**.

{gpu}`01-sample:toy`: {time}`01-sample:toy/first/1000`.

{given}`3 GB/s`.

| a | b |
|---|---|
| {time}`01-sample:toy/first/1000` | {time}`01-sample:toy/second/1000` |

{time}`01-sample:heat/host/1000`, {time}`01-sample:toy/first/1000`.

(all)=
## «All¦全部»

```{all-results}
```
"""


@pytest.fixture(scope="module")
def overview(tmp_path_factory):
    """In Chinese, with two workloads that no page names, and two more cards."""
    book = Book(tmp_path_factory.mktemp("overview"), Path(sys.executable))
    write_sample(book)
    toy = json.loads(book.read(f"{CHAPTER}/results/h100/toy.json"))["context"]

    def record(folder, gpu, workload, speeds, cases, **context):
        data = timings(gpu, toy["sources"], speeds, cases, workload)
        data["context"] |= context
        for row in data["benchmarks"]:
            if f"/{2**27}/" in row["run_name"]:
                row["instead_of"] = str(2**28)
        book.write(f"{folder}/{workload}.json", data)

    ours, speeds = f"{CHAPTER}/results/h100", {"library": 4, "vendor": 1, "copy": 0.1}
    record(ours, toy["gpu"], "toy_graph", speeds, CASES[:2], timing="graph")
    speeds = {"library": 1, "copy": 8, "copy_graph": 3}
    record(ours, toy["gpu"], "plate", speeds, CASES[:1], ladder="unnamed")
    laptop, speeds = "NVIDIA GeForce RTX 3060 Laptop GPU", {"library": 1, "vendor": 5}
    record("my/results/01-sample/laptop", laptop, "toy", speeds, (*CASES[:3], 2**27))
    second, speeds = f"{CHAPTER}/results/second", {"second": 100}
    record(second, "Second", "toy", speeds, CASES[:1], peak_flops="2e10")
    book.write_pair("docs/overview", OVERVIEW)
    book.confirm("docs")
    built = book.build("zh")
    assert (built.returncode, built.stdout) == (0, "")
    return book.page("zh", "docs/overview")


def test_the_scoreboard_counts_every_race_of_every_ladder_on_each_card(overview):
    board = overview.select_one(".scoreboard")
    assert [[cell.strip() for cell in row] for row in rows(board)] == [
        ["unnamedSynthetic <GPU>", "", "3.00×", "3.00×", "3.00×", "0 / 1"],
        ["玩具CUBSynthetic <GPU>", "", "0.250×", "2.00×", "2.00×", "2 / 8"],
        ["RTX 3060 Laptop（你的显卡）", "", "5.00×", "5.00×", "5.00×", "0 / 4"],
    ]
    # The axis runs from 1/4 to 8, so 1 is two fifths of the way along.
    assert board.table["style"] == "--even:40.0%"
    assert [dot["style"] for dot in board.select("i.loss")] == ["left:0.0%"] * 2
    assert len(board.select("i.win")) == 11


def test_all_results_has_each_file_with_its_method(overview):
    assert texts(overview, "#all h4 code") == ["heat", "plate", "toy", "toy_graph"]
    graph = overview.select_one("#results-toy-graph")
    assert rows(graph)[0] == ["Superstep 库", "0.250× 4.00 µs", "0.250× 262 µs"]
    assert "以 CUDA 图重放" in texts(graph, ".legend")[0]
    assert texts(graph, ".whence code") == ["./course bench toy"]
    assert graph.select_one(".whence a")["href"].endswith(
        f"{CHAPTER}/index.html#sample"
    )
    assert overview.select("#results-toy .other-card")
    output, counters = overview.select("#all details")
    assert texts(output, "pre") == ["<script>hi</script>\n"]
    assert rows(counters) == [["first", "32"], ["second", "4.44"]]


def test_a_passage_names_its_card_once(overview):
    passages = overview.select("#sentences > p")
    tag, host = ["Synthetic <GPU> 实测"], ["Synthetic <GPU> 所在机器实测"]
    assert [texts(each, ".card-tag") for each in passages] == [tag, [], [], tag, host]
    assert not overview.select("table .card-tag")


def test_a_chart_has_titled_axes_and_a_translated_peer(overview):
    sweep = overview.select(".chart")[0]
    assert texts(sweep, ".chart-axis, .chart-title b") == ["有效带宽", "<i>核心数"]
    assert texts(sweep, ".chart-legend span") == [
        "Superstep 库",
        "可分页内存",
        "Synthetic <GPU>",
        "RTX 3060 Laptop（你的显卡）",
    ]


def test_a_smaller_case_stands_in_and_is_marked(overview):
    bars, table = overview.select(".chart")[1], overview.select_one("#results-toy")
    assert texts(bars, "dd div") == ["400 GB/s", "4.00 GB/s†"]
    assert texts(table, ".own-card td")[-2:] == ["5.00× 134 ms†", "671 ms†"]
    for figure in (bars, table):
        assert "放不下 2²⁸，改测 2²⁷" in texts(figure, ".legend")[0]
    assert texts(bars, ".legend p")[0] == "文字说明针对的是 Synthetic <GPU>。"


def test_another_card_has_its_own_points_and_roof(overview):
    chart = overview.select(".chart")[2]
    assert texts(chart, ".chart-legend hr ~ span") == ["Synthetic <GPU>", "Second"]
    assert "借用 Synthetic <GPU>" in texts(chart, ".legend p")[-1]
    dots = chart.select('use[style*="blue"]')
    places = {(float(dot["x"]), float(dot["y"])) for dot in dots}
    (_, slow), (x, fast), theirs = sorted(places)
    # It runs the second rung at our first's rate, under a roof 100 times lower.
    assert theirs == pytest.approx((x, slow))
    roofs = chart.select('svg[role] path[style*="ink"]')
    low, high = (float(roof["d"].split()[-1]) for roof in roofs)
    assert low - high == pytest.approx(slow - fast)
