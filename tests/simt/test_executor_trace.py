"""The traces behind `./course profile --html`, and the file that it writes."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from course_cli import excerpts, recorder, sources, trace_page, tracing
from course_cli.errors import CourseError
from course_cli.paths import CHAPTERS, ROOT

PROGRAM = Path(__file__).parent / "traced" / "requests.cu"
IN_THE_BOOK = [p for each in sorted(CHAPTERS.iterdir()) for p in tracing.programs(each)]


@pytest.fixture
def profile(run_on_cpu, tmp_path):
    def run(*arguments, **choice):
        file = tmp_path / "profile.json"
        environment = {"SUPERSTEP_PROFILE": str(file), **tracing.environment(choice)}
        done = run_on_cpu(PROGRAM, *arguments, **environment)
        assert done.returncode == 0, done.stderr
        return json.loads(file.read_bytes())

    return run


def requests(trace, launch=0, warp=0):
    """Each with its source, and seats as {lane: (offset, row, column, width)}."""
    for kept in trace["launches"][launch]["warps"][warp]["requests"]:
        number, barriers, place, shape, origin = kept
        lanes = trace["shapes"][shape]["lanes"]
        yield trace["shapes"][shape] | {
            "number": number,
            "barriers": barriers,
            "text": excerpts.lines_of(PROGRAM)[trace["places"][place]["line"]],
            "arrays": {each[1] for each in lanes},
            "seats": {each[0]: (origin + each[2], *each[3:]) for each in lanes},
        }


@pytest.mark.parametrize(
    ("text", "action", "cost", "seat"),
    [
        ("3 * t", "load", 12, lambda t: (12 * t + 4, *divmod(12 * t + 4, 32), 4)),
        ("text[t]", "load", 1, lambda t: (t, 0, t, 1)),
        ("t % 2", "load", 2, lambda t: (0, 0, 0, 4) if t % 2 else (256, 1, 0, 4)),
        ("words[2", "shared_store", 2, lambda t: (8 * t, t // 16, 2 * t % 32, 1)),
        ("pairs[t]", "shared_store", 2, lambda t: (8 * t, t // 16, 2 * t % 32, 2)),
        ("quads[t]", "shared_store", 4, lambda t: (16 * t, t // 8, 4 * t % 32, 4)),
        ("t / 16", "shared_load", 2, lambda t: (t // 16 * 128, t // 16, 0, 1)),
    ],
)
def test_seats_each_lane(profile, text, action, cost, seat):
    (found,) = (r for r in requests(profile()["trace"]) if text in r["text"])
    assert (found["action"], found["sectors"] + found["passes"]) == (action, cost)
    assert found["seats"] == {lane: seat(lane) for lane in range(32)}
    assert len(found["arrays"]) == (2 if text == "t % 2" else 1)
    assert found["barriers"] == (action == "shared_load")


def test_a_whole_trace_adds_up_to_the_counters(profile):
    measured = profile()
    first, last = (list(requests(measured["trace"], warp=warp)) for warp in (0, 1))
    (counted,) = measured["launches"]
    sectors = counted["load_sectors"] + counted["store_sectors"]
    assert sum(each["sectors"] for each in first + last) == sectors
    assert sum(each["passes"] for each in first + last) == counted["shared_wavefronts"]
    uncounted = {r["action"]: [*r["seats"]] for r in last if "atomicAdd" in r["text"]}
    assert uncounted == {"constant": [0, 4], "atomic": [0, 4]}


def test_a_long_loop_crowds_out_neither_later_lines_nor_later_kernels(profile):
    trace = profile("big")["trace"]
    assert [each["number"] for each in requests(trace)] == [*range(1, 17), 5001]
    assert [each["index"] for each in trace["launches"]] == [*range(9), 41]
    assert trace["launch_count"] == 42
    assert trace["launches"][0]["warps"][0]["made"] == 5001


def test_asking_for_everything_is_still_bounded(profile):
    trace = profile("big", repeats=10**9)["trace"]
    assert [each["number"] for each in requests(trace)] == [*range(1, 2049), 5001]
    assert len(tracing.for_viewer(tracing.condensed(trace, {}))) < 2 << 20


@pytest.mark.parametrize(("block", "shown"), [(1, 1), (99, 2)])
def test_keeps_the_chosen_kernel_block_and_warps(profile, block, shown):
    trace = profile("big", kernel="<1>", block=block, warps=1)["trace"]
    launch = trace["launches"][0]
    assert (launch["index"], launch["block"]) == (1, [shown, 0, 0])
    assert (len(launch["warps"]), launch["warp_count"]) == (1, 2)
    assert list(requests(trace))[-1]["seats"][0][0] == shown * 64 * 4


def test_a_kernel_that_never_ran_is_an_error(profile):
    with pytest.raises(CourseError, match="no kernel has 'kidns'"):
        tracing.condensed(profile(kernel="kidns")["trace"], {"kernel": "kidns"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk"])
def test_reads_source_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "a.cu").write_bytes("// 转置\r\n\fint a;\r\n".encode(encoding))
    assert excerpts.lines_of(tmp_path / "a.cu") == {1: "// 转置", 2: "\fint a;", 3: ""}


def test_finds_a_file_whose_name_is_not_utf8(tmp_path):
    name = b"k" + "核".encode("gbk") + b".cu"
    (tmp_path / os.fsdecode(name)).write_text("mine")
    (tmp_path / "k2.cu").write_text("another")
    assert excerpts.lines_of(tmp_path / name.decode(errors="replace")) == {1: "mine"}


def test_replaces_only_its_own_unedited_page(tmp_path):
    page, link = tmp_path / "page.html", tmp_path / "link.html"
    trace_page.write(page, PROGRAM, '"first"')
    trace_page.write(page, PROGRAM, '"second"')
    assert '"second"' in page.read_text(encoding="utf-8")
    link.symlink_to(page)
    with pytest.raises(CourseError, match="exists"):
        trace_page.write(link, PROGRAM, "{}")
    edited = page.read_bytes().replace(b"<main>", b"<main>My notes")
    page.write_bytes(edited)
    with pytest.raises(CourseError, match="exists"):
        trace_page.write(page, PROGRAM, "{}")
    assert page.read_bytes() == edited
    assert sorted(tmp_path.iterdir()) == [link, page]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--html", "mine.cu"], "mine.cu exists"),
        (["--html", "."], "exists"),
        (["--html", "absent/page.html"], "no folder absent"),
        (["--html", "page.html", "--repeats", "0"], "1 or more"),
        (["--block", "0"], "--block goes with --html"),
    ],
)
def test_refuses_before_it_builds(write_cu, options, complaint):
    source = write_cu("This does not compile.", "mine.cu")
    command = [ROOT / "course", "profile", "mine.cu", *options]
    done = subprocess.run(command, cwd=source.parent, capture_output=True, text=True)
    assert done.returncode != 0
    assert complaint in done.stderr
    assert source.read_text() == "This does not compile."


@pytest.mark.parametrize("program", IN_THE_BOOK, ids=lambda program: program.stem)
def test_the_book_shows_what_the_executor_traces_today(program):
    file = program.parents[1] / "results/executor/traces" / f"{program.stem}.json"
    advice = f"run ./course record --only executor --name {program.stem}"
    assert json.loads(file.read_bytes())["trace"] == recorder.trace_of(program), advice
    assert sources.is_current(file), advice
    assert file.stat().st_size < 40_000


@pytest.mark.parametrize(
    ("old", "new", "current"),
    [
        ("Old words", "New words", True),
        ("Old words", "Two lines\n// of words", False),
        ("--warps 1", "--warps 2", False),
    ],
)
def test_a_trace_follows_its_options_and_its_rungs_lines(tmp_path, old, new, current):
    program = tmp_path / "chapters/01-x/traces/a.cu"
    program.parent.mkdir(parents=True)
    program.write_text('// [trace --warps 1]\n#include "../rung.cu"\n')
    rung = tmp_path / "chapters/01-x/rung.cu"
    rung.write_text("// Old words.\nint a;\n")
    before = sources.trace_hash(program, tmp_path)
    for file in (program, rung):
        file.write_text(file.read_text().replace(old, new))
    assert (sources.trace_hash(program, tmp_path) == before) == current
