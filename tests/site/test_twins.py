"""The comparison of twins, the lock, and the rules for a chapter's prose."""

import pytest
from sample_book import CHAPTER

from twins import lock, prose, structure
from twins.pair import Pair

ZH, EN = f"{CHAPTER}/index.zh.md", f"{CHAPTER}/index.en.md"


def places(book, problems):
    return [f"{p.file.relative_to(book.root)}:{p.line}" for p in problems]


def differences(book):
    return structure.differences(Pair.of(book.root / EN))


def unconfirmed(book):
    return list(lock.unconfirmed(Pair.of(book.root / EN), "PAGE"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(sample-code)=", "(code)="),
        ("## 数字", "### 数字"),
        ("10_first.cu kernel", "10_first.cu loop"),
        ("{diagram} blocks", "{diagram} grid"),
        ("{results} toy\n:cases: 1000", "{results} toy\n:cases: 2^16"),
        ("$$\nT = ", "$$\nU = "),
        ("{time}`toy/library/2^20`", "{time}`toy/vendor/2^20`"),
        ("{given}`32", "{given}`64"),
        ("[](#sample-code)\n:::\n::::\n", "[](#sample-code)\n:::\n::::\n$$x$$\n"),
    ],
)
def test_a_difference_in_structure_is_found_and_cannot_be_confirmed(book, old, new):
    book.replace(ZH, old, new)
    place = book.line_of(ZH, "$$x" if "$$x" in new else new)
    assert places(book, differences(book))[0] == place
    before = book.read(f"{CHAPTER}/index.lock")
    assert book.confirm(ZH).returncode == 1
    assert book.read(f"{CHAPTER}/index.lock") == before


def test_a_sentence_may_order_its_numbers_differently(book):
    card, peak = "{gpu}`toy`", "{peak}`toy`"
    book.replace(ZH, f"{card} ({peak})", f"{peak} ({card})")
    assert differences(book) == []


def test_a_one_sided_edit_fails_until_it_is_confirmed(book):
    book.replace(EN, "Is it faster?", "Is it slower?")
    (problem,) = unconfirmed(book)
    assert places(book, [problem]) == [book.line_of(EN, "## Boxes")]
    assert "English only" in problem.message
    assert book.confirm(f"{CHAPTER}/index").returncode == 0
    assert unconfirmed(book) == []


def test_the_lock_cannot_fall_behind(book):
    book.replace(EN, "Is it faster?", "Is it slower?")
    book.replace(ZH, "会更快吗", "会更慢吗")
    assert "both languages" in unconfirmed(book)[0].message
    (book.root / CHAPTER / "index.lock").unlink()
    assert "new page" in unconfirmed(book)[0].message


def test_a_removed_section_or_page_leaves_the_lock(book):
    for page in (ZH, EN):
        book.write(page, book.read(page).partition("(sample-boxes)=")[0])
    assert "'sample-boxes' is gone" in unconfirmed(book)[0].message
    for page in (ZH, EN):
        (book.root / page).unlink()
    assert "delete it" in differences(book)[0].message


def test_wrapping_lines_is_not_an_edit(book):
    book.replace(EN, "A warp reads", "A warp\nreads")
    assert unconfirmed(book) == []


def test_confirming_no_page_is_an_error(book):
    assert "no such page" in book.confirm("docs/nothing").stdout


def violations(tmp_path, text):
    page = tmp_path / "page.en.md"
    page.write_text(f"# Title\n\n{text}\n", encoding="utf-8")
    return [problem.line for problem in prose.violations(page)]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("It took\n3ms.", 4),
        ("耗时3.2微秒。", 3),
        ("带宽为 1,200 GB/s，很高。", 3),
        ("About **2** s.", 3),
        ("A 5-microsecond launch.", 3),
        ("| a |\n|---|\n| 60 TFLOPS |", 5),
        ("::::{predict}\nWell?\n:::{answer}\n`4 us`\n:::\n::::", 6),
        ("```{bars} toy\n:cases: 1\nAll in 9 ns.\n```", 5),
        ("```text\ntime: 7 ms\n```", 4),
        ("```\nint i;\n```", 3),
        ("    int i;", 3),
        (":::{note}\n```C++\nint i;\n```\n:::", 4),
    ],
)
def test_forbidden_prose(tmp_path, text, line):
    assert violations(tmp_path, text) == [line]


@pytest.mark.parametrize(
    "text",
    [
        "In the 1990s, 32 sectors, 48 KiB, 4 msg, all 1s, sm_90 s and the H100s.",
        "Table 2 shows 2 second-level caches.",
        "{given}`32 GB/s` and $2 s$.",
        "```sh\n./course bench\n```",
    ],
)
def test_allowed_prose(tmp_path, text):
    assert violations(tmp_path, text) == []
