"""`./course test --sanitize`, with stand-ins for the GPU, the tools and programs."""

import os
import re
import time
from pathlib import Path

import pytest
from stand_ins import stand_in

from course_cli import catalogue, gpu, gpu_jobs, programs, sanitize, sanitizers
from course_cli.__main__ import main
from course_cli.gpu_jobs import Job
from course_cli.paths import CHAPTERS, ROOT
from course_cli.tally import Tally

# Every stand-in notes its call, and misbehaves if the note matches a variable.
NOTE = 'call="${0##*/} $*"; echo "$call" >> "$CALLS"\n'
TEST_PROGRAM = r"""
if [ "$1" = --gtest_list_tests ]; then
  printf 'SmallCases.\n  Pass\n  Pass/steady_error_f64  # GetParam() = 1\n'
  printf 'Heat/0.  # TypeParam = float\n  IndexesPast2To31\n  Odd\n'
  exit
fi
case $call in $CRASHES) exit 139;; esac
echo '<testsuites><testcase name="a"/><testcase name="b">
  <skipped message="file.cpp:1&#x0A;needs sm_120"/>
  </testcase></testsuites>' > "${2#*xml:}"
"""
RUN_EXAMPLE = r"""
case $2 in *deadlock) printf 'Skipped\nneeds another GPU\n'; exit 77;; esac
exec "$2"
"""
SANITIZER = r"""
while [ "${1#--}" != "$1" ]; do shift 2; done
"$@"
status=$?
case $call in
  $FAULTY) echo "========= ERROR SUMMARY: 10 errors"; exit 1;;
  $SILENT) ;;
  *racecheck*) echo "========= RACECHECK SUMMARY: 0 hazards displayed";;
  *) echo "========= ERROR SUMMARY: 0 errors";;
esac
exit $status
"""


def script(file, body=""):
    stand_in(file, NOTE + body)


@pytest.fixture(scope="module")
def prebuilt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("我的 程序")
    for source in programs.examples():
        script(folder / programs.target(source))
    for exercise in catalogue.every():
        script(folder / f"solution_{exercise.name}")
    for name in sanitize._test_programs():
        script(folder / name, TEST_PROGRAM)
    script(folder / "run_example", RUN_EXAMPLE)
    script(folder / "compute-sanitizer", SANITIZER)
    return folder


@pytest.fixture
def run(prebuilt, tmp_path, monkeypatch, capsys):
    """Returns the exit status, the summary, and the calls of the stand-ins."""
    card = gpu.Gpu("NVIDIA H100", 90, 80 << 30)
    tools = gpu.Toolkit(tmp_path / "nvcc", (13, 0))
    monkeypatch.setattr(gpu, "require_gpu", lambda: (card, tools))
    monkeypatch.setattr(sanitize, "LOGS", tmp_path / "logs")
    monkeypatch.setenv("PATH", str(prebuilt))  # So there is no CMake.
    calls = tmp_path / "calls"
    calls.touch()
    monkeypatch.setenv("CALLS", str(calls))
    for name in ("REQUIRE_GPU", "PREBUILT_GPU", "SKIP_MANAGED"):
        monkeypatch.setenv(f"SUPERSTEP_{name}", "")  # They are put back afterwards.
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")

    def run(options, folder=prebuilt):
        status = main(["test", "--sanitize", f"--prebuilt={folder}", *options.split()])
        return status, capsys.readouterr().out, calls.read_text().splitlines()

    return run


def ran(calls, *words):
    return [call for call in calls if all(word in call for word in words)]


def test_runs_every_test_example_and_solution(run):
    status, summary, calls = run("--only gpu")
    assert status == 0, summary
    assert ran(calls, "scan_test --gtest_filter=SmallCases.Pass:", ":Heat/0.Odd ")
    assert len(ran(calls, "scan_test", "Past2To31")) == 1
    assert ran(calls, "scan_test --gtest_filter=Heat/0.IndexesPast2To31 ")
    assert ran(calls, "run_example gpu ", "stopwatch")
    assert ran(calls, "05-transfers-managed")
    tests = 2 * len(sanitize._test_programs())
    passed = tests + len(programs.examples()) - 1 + len(catalogue.every())
    assert summary.splitlines() == [
        f"skipped {tests}: needs sm_120",
        "skipped 1: needs another GPU",
        f"{passed} passed, 0 failed, {tests + 1} skipped",
    ]


def test_never_starts_a_managed_program_when_told_not_to(run):
    status, summary, calls = run("--skip-managed --only gpu --only memcheck")
    assert status == 0
    assert "skipped 2: it uses managed memory" in summary
    assert not ran(calls, "-managed")


@pytest.mark.parametrize("option", ["--skip-managed", ""])
def test_the_tests_of_programs_obey_that_too(run, tmp_path, monkeypatch, option):
    """Those of `sortfile_managed`, which start it on the executor, if there is one."""
    script(tmp_path / "sortfile_managed")
    monkeypatch.setenv("SUPERSTEP_PREBUILT_CPU", str(tmp_path))
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k 'managed or only_explicit'")
    files = [ROOT / "tests/programs/test_sortfile.py"]
    monkeypatch.setattr(sanitize, "_program_test_files", lambda: files)
    _, summary, calls = run(f"--only programs {option}")
    assert len(ran(calls, "sortfile_managed")) == (0 if option else 2)
    assert ("skipped 2: it uses managed memory" in summary) == bool(option)


def test_every_source_that_uses_managed_memory_says_so():
    files = [f for kind in ("cu*", "?pp") for f in CHAPTERS.glob(f"**/*.{kind}")]
    asking = [
        f for f in files if re.search(rb"llocManaged|__managed__", f.read_bytes())
    ]
    assert asking
    assert asking == list(filter(programs.uses_managed_memory, files))
    # Only these two kinds of program can be left out.
    assert all("examples" in f.parts or "programs" in f.parts for f in asking)


def test_deals_each_test_to_one_job():
    hands = dict(sanitize._dealt(list("abcde"), 2))
    assert hands == {"1/3": ["a", "d"], "2/3": ["b", "e"], "3/3": ["c"]}


def test_sanitizes_small_cases_and_sound_examples(run):
    status, summary, calls = run(" ".join(f"--only {t}" for t in sanitizers.TOOLS))
    assert status == 0, summary
    for tool in sanitizers.TOOLS:
        assert ran(calls, tool, "scan_test --gtest_filter=SmallCases.Pass ")
        assert ran(calls, tool, "shared_memory")
    assert ran(calls, "memcheck", "five_steps")
    assert not ran(calls, "racecheck", "five_steps")
    for left_out in ("Past2To31", "overrun", "uninitialised", "working_set"):
        assert not ran(calls, left_out)
    assert "wrong on purpose" in summary
    assert not ran(calls, "steady_error")
    assert f"skipped {4 * len(sanitize._test_programs())}: the test repeats" in summary


@pytest.mark.parametrize(
    ("variable", "pattern", "failure"),
    [
        ("FAULTY", "*/scan_test*", "scan_test 1/1: the sanitizer did not"),
        ("SILENT", "*-warps", "06-execution-model/warps: the sanitizer did not"),
        ("CRASHES", "scan_test*", "scan_test 1/1: ran 0 tests, exit status 139"),
    ],
)
def test_counts_one_failure_and_goes_on(run, monkeypatch, variable, pattern, failure):
    monkeypatch.setenv(variable, pattern)
    status, summary, _ = run("--only synccheck")
    assert status == 1
    assert f"FAILED synccheck {failure}" in summary
    assert " 1 failed" in summary and "\n0 passed" not in summary


def test_fails_without_a_gpu(monkeypatch, capsys):
    monkeypatch.setattr(gpu, "driver", lambda: None)
    assert main(["test", "--sanitize"]) == 1
    assert "FAILED sanitize: this needs a GPU" in capsys.readouterr().out


def test_fails_without_its_programs(run, tmp_path, monkeypatch):
    assert "_test is missing" in run("--only gpu", tmp_path)[1]
    monkeypatch.setenv("PATH", "")
    assert "compute-sanitizer, a part" in run("")[1]


@pytest.mark.parametrize(
    "options", ["--only memcheck", "--skip-managed", "--sanitize --only cpu"]
)
def test_refuses_options_that_would_be_ignored(options, capsys):
    assert main(["test", *options.split()]) == 1
    assert "--sanitize" in capsys.readouterr().err


def test_stops_a_program_and_its_children_at_the_limit(tmp_path):
    tally = Tally()
    jobs = [Job("endless", ["sh", "-c", "sleep 60 & echo $!; wait"])]
    gpu_jobs.run(jobs, tally, tmp_path, 1, 0.5)
    assert tally.failed == ["endless: not finished in 0.5 s"]
    child = Path("/proc", (tmp_path / "endless.log").read_text().strip(), "cwd")
    deadline = time.monotonic() + 10
    while os.access(child, os.F_OK):
        assert time.monotonic() < deadline


def test_runs_jobs_together_but_large_ones_in_turn(tmp_path):
    meet = 'touch "$0/$1"; until [ -e "$0/$2" ]; do sleep 0.01; done'
    alone = 'mkdir "$0/busy" && sleep 0.1 && rmdir "$0/busy"'
    jobs = [Job(a, ["sh", "-c", meet, tmp_path, a, b]) for a, b in ("ab", "ba")]
    jobs += [Job(name, ["sh", "-c", alone, tmp_path], large=True) for name in "cd"]
    tally = Tally()
    gpu_jobs.run(jobs, tally, tmp_path, 4, 30)
    assert tally == Tally(passed=4)
