"""How a tool's report is recorded, and when it goes stale."""

import json
import re
import subprocess
from argparse import Namespace
from pathlib import Path

import pytest
from stand_ins import stand_in

from course_cli import folders, gpu, record, recorder, reports, sources
from course_cli.errors import CourseError
from course_cli.paths import CHAPTERS, ROOT

FILES = {
    "chapters/01-x/reports.toml": '[seen]\ncommand = "tool ./first 3"\nshows = []\n',
    "chapters/02-y/examples/first.cu": "// Old words.\nint a;\nint main() {}\n",
}
RECORDED = [
    file
    for chapter in sorted(CHAPTERS.iterdir())
    for report in reports.declared(chapter)
    for file in chapter.glob(f"results/*/output/{report.name}.json")
]


@pytest.mark.parametrize(
    ("old", "new", "current"),
    [
        ("Old words", "New words", True),
        ("{}\n", "{}\n// More words.\n", True),
        ("shows = []", 'shows = ["x"]', True),
        ("Old words", "Two lines\n// of words", False),
        ("int a;\n", "int a; ", False),
        ("int a", "int b", False),
        ("first 3", "first 4", False),
        ("[seen]", "[unseen]", False),
    ],
)
def test_follows_its_command_code_and_line_numbers(tmp_path, old, new, current):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    (report,) = reports.declared(tmp_path / "chapters/01-x")
    result = tmp_path / "chapters/01-x/results/h100/output/seen.json"
    result.parent.mkdir(parents=True)
    context = {"sources": sources.report_hash(report, tmp_path)}
    result.write_text(json.dumps({"context": context}))
    for name, text in FILES.items():
        (tmp_path / name).write_text(text.replace(old, new))
    assert sources.is_current(result) == current


@pytest.mark.parametrize(
    ("printed", "kept"),
    [
        ("/home/me/我的 课程/a.cu:20: failed\n", "a.cu:20: failed\n"),
        ("at f()+0x70 in /built/elsewhere/a.cu:16\n", "at f()+0x70 in a.cu:16\n"),
        ("==PROF== Connected (/tmp/x/a)\n[812] a@my-laptop\n  f (1)\n", "  f (1)\n"),
        ("course: running on the CPU executor\nmended\n", "mended\n"),
        ("at chapters/08-x/examples/a.cu:3\n", "at a.cu:3\n"),
        ("== " + "word " * 17, "== " + "word " * 15 + "word\n       word\n"),
        ("  7 | " + "code " * 20 + ";\n", None),
        ("chapters/x/a.cu:3 L1/TEX 4 GB/s  /load /store a / b // c\n", None),
    ],
)
def test_drops_only_what_describes_the_machine(printed, kept):
    source = Path("/home/me/我的 课程/a.cu")
    assert reports.for_a_page(printed, source) == (kept or printed)


def test_wraps_advice_and_keeps_its_words(tmp_path):
    wide = "word " * 22
    printed = (
        f"    OPT   Est. Speedup: 9%\n{' ' * 10}{wide}\n{' ' * 10}{wide}\n\n  End\n"
    )
    kept = reports.for_a_page(printed, tmp_path / "a.cu")
    assert kept.split() == printed.split()
    assert kept.startswith("    OPT   Est. Speedup: 9%\n          word ")
    assert max(map(len, kept.splitlines())) <= 84


@pytest.fixture
def program(tmp_path):
    script = 'echo "$0  got $1"; echo trouble >&2; exit 3'
    return stand_in(tmp_path / "built", script)


def test_runs_the_command_as_it_is_written(program):
    report = reports.Report("x", "env ./overrun 7", ["overrun got 7", "trouble"])
    assert reports.transcript(report, program) == {
        "command": "env ./overrun 7",
        "stdout": "./overrun  got 7\ntrouble\n",
        "status": 3,
    }


@pytest.mark.parametrize(
    ("command", "complaint"),
    [("./overrun 8", "did not print"), ("no-such-tool ./overrun 7", "was not found")],
)
def test_refuses_a_report_that_misses_the_point(program, command, complaint):
    with pytest.raises(CourseError, match=complaint):
        reports.transcript(reports.Report("x", command, ["got 7"]), program)


def test_refuses_an_unknown_name():
    command = [ROOT / "course", "record", "--only", "executor", "--name", "overrun"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert "nothing to record as overrun" in done.stderr


def test_recorded_reports_name_no_host_or_folder():
    assert RECORDED
    for file in RECORDED:
        printed = json.loads(file.read_bytes())["stdout"]
        assert not re.search(r"\w@\w|(?<![\w.])/\w+/", printed), file


def test_a_report_takes_no_other_outputs_name():
    for chapter in CHAPTERS.iterdir():
        others = {file.stem for file in chapter.glob("examples/*.cu")}
        others |= {each.name for each in folders.recordings(chapter)}
        assert not others & {report.name for report in reports.declared(chapter)}


def test_a_refused_report_fails_the_command_and_spares_the_rest(tmp_path, monkeypatch):
    saved = []
    card = gpu.Gpu("Synthetic", 90, 0)
    monkeypatch.setattr(gpu, "require_gpu", lambda: (card, None))
    monkeypatch.setattr(recorder, "_save", lambda file, *_: saved.append(file))
    # Stand-ins for two examples and a tool. Only the last prints anything.
    scripts = {
        "08-debugging-failed_assert": "",
        "08-debugging-wrong_stride": "",
        "compute-sanitizer": "echo ERROR SUMMARY: 0 errors",
    }
    for name, script in scripts.items():
        stand_in(tmp_path / name, script)
    monkeypatch.setenv("PATH", str(tmp_path))
    names = ["wrong_stride", "failed_assert_gpu", "wrong_stride_memcheck"]
    args = Namespace(chapter="08-debugging", only=None, name=names, prebuilt=tmp_path)
    args.mine = False
    assert record.main(args) == 1
    output = CHAPTERS / "08-debugging" / "results" / "synthetic" / "output"
    assert saved == [output / f"{names[0]}.json", output / f"{names[2]}.json"]
