"""`./course bench` in a small checkout, with a stand-in for the benchmark programs."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from stand_ins import stand_in

from course_cli import bench, recorder
from course_cli.paths import CHAPTERS, ROOT

WORKLOADS = {"first": "sum dot", "second": "scan"}

# It saves as the harness does, and with --resume leaves alone what it has saved. A file
# named WORKLOAD.hangs, .crashes or .too-large, beside it, changes what it does.
PROGRAM = """\
if [ "$1" = --list ]; then echo {workloads}; exit; fi
case "$*" in *--resume*) [ -e "$3/$1.json" ] && exit; esac
echo "timing $*"
how=$(dirname "$0")/$1
[ -e "$how.hangs" ] && exec sleep 60
[ -e "$how.crashes" ] && kill -KILL $$
[ -e "$how.too-large" ] || [ "$2" != --out ] && exit 0
mkdir -p "$3"
echo '{{"context": {{"'$7'": "'$8'"}}}}' > "$3/$1.json"
"""

COURSE = """\
import signal, sys
from pathlib import Path
from types import SimpleNamespace
from course_cli import __main__, gpu
signal.signal(signal.SIGINT, signal.default_int_handler)
tools = SimpleNamespace(cuda=(13, 0), nvcc=Path("../../bin/nvcc").resolve())
gpu.require_gpu = lambda: (gpu.Gpu("Tesla T4", 75, 0), tools)
gpu.driver_release = lambda: "0.0"
sys.exit(__main__.main(sys.argv[1:]))
"""


class Checkout:
    def __init__(self, root):
        self.root = root
        shutil.copytree(ROOT / "src/cli", root / "src/cli")
        (root / "bin").mkdir()
        (root / "path").mkdir()  # So that no real ncu is found.
        for tool in ("dirname", "sleep", "mkdir"):
            (root / "path" / tool).symlink_to(shutil.which(tool))
        for number, (ladder, workloads) in enumerate(WORKLOADS.items()):
            self.write(f"chapters/0{number}-{ladder}/ladder.hpp")
            self.program(f"{ladder}_bench", PROGRAM.format(workloads=workloads))

    def write(self, name, text=""):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def program(self, name, script):
        stand_in(self.root / "bin" / name, script)

    def start(self, *arguments, command="bench"):
        options = ["--prebuilt", self.root / "bin", *arguments]
        return subprocess.Popen(
            [sys.executable, "-c", COURSE, command, *options],
            cwd=self.root / "src/cli",
            env=os.environ | {"PATH": str(self.root / "path")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def run(self, *arguments):
        """The exit status, the workloads that were timed, and what was said."""
        running = self.start(*arguments)
        printed, said = running.communicate()
        timed = [line.split()[1] for line in printed.splitlines()]
        return running.returncode, timed, said

    def saved(self):
        files = self.root.glob("my/results/*/t4/*.json")
        return {file.stem for file in files if json.loads(file.read_bytes())}


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_an_interrupted_run_keeps_its_results_and_can_go_on(checkout):
    (checkout.root / "bin/dot.hangs").touch()
    with checkout.start() as running:
        assert next(line for line in running.stdout if "timing dot" in line)
        os.killpg(running.pid, signal.SIGINT)  # As Ctrl+C does.
        said = running.stderr.read()
    assert running.returncode == 130
    assert said.index("[1/3, ") < said.index("[2/3, ") < said.index("during dot")
    assert checkout.saved() == {"sum"}
    (checkout.root / "bin/dot.hangs").unlink()
    assert checkout.run("--resume")[:2] == (0, ["dot", "scan"])
    assert checkout.saved() == {"sum", "dot", "scan"}


def test_a_limit_on_memory_reaches_the_program(checkout):
    printed, _ = checkout.start("scan", "--memory", "6").communicate()
    assert printed.split()[-1] == "--memory=6.0"
    assert checkout.saved() == {"scan"}


def test_a_crash_costs_one_workload_and_only_real_saves_are_announced(checkout):
    (checkout.root / "bin/sum.crashes").touch()
    (checkout.root / "bin/scan.too-large").touch()
    status, _, said = checkout.run()
    assert (status, checkout.saved(), said.count("saved in")) == (1, {"dot"}, 1)
    assert said.endswith(": sum\n")


def test_a_recorded_workload_needs_only_its_own_chapters_program(checkout):
    status, _, said = checkout.run("sort")
    assert status == 1 and "sum, dot, scan" in said
    (checkout.root / "bin/first_bench").unlink()
    (checkout.root / "chapters/01-second/results/h100").mkdir(parents=True)
    (checkout.root / "chapters/01-second/results/h100/scan_graph.json").touch()
    assert checkout.run("scan", "--case", "7")[:2] == (0, ["scan"])
    assert checkout.saved() == set()


def test_a_reader_records_apart_and_a_failure_costs_one_recording(checkout):
    for name, script in (("fails", "exit 1"), ("greets", "echo hello")):
        checkout.write(f"chapters/00-first/examples/{name}.cu")
        checkout.program(f"00-first-{name}", script)
    running = checkout.start("--mine", "--only", "output", command="record")
    assert "not recorded: fails" in running.communicate()[1]
    assert running.returncode == 1
    (file,) = checkout.root.glob("**/results/**/*.json")
    assert file == checkout.root / "my/results/00-first/t4/output/greets.json"
    assert json.loads(file.read_bytes())["stdout"] == "hello\n"


NCU = r"""
for word; do case $word in --log-file=*) log=${word#*=};; esac; done
printf '"Range","m.sum"\n"<default domain>:sum/a/8:x","%s"\n' VALUE > "$log"
"""
PLOTTED, COUNTED = "01-second/t4/output/grows", "00-first/t4/counters/sum"


@pytest.fixture
def lessons(checkout):
    """One chapter has counters, and plots one of two recordings of the other."""
    checkout.write("chapters/00-first/a.en.md", "```{plot} 01-second:grows\n```\n")
    wanted = '[cases]\nsum = [8]\n[metrics]\nloads = "m.sum"\n'
    checkout.write("chapters/00-first/counters.toml", wanted)
    checkout.write("chapters/01-second/programs/grow/main.cpp")
    checkout.write("chapters/01-second/programs/grow/record.toml", "[grows]\n[other]\n")
    checkout.program("grow", "echo 1 2")
    checkout.program("ncu", NCU.replace("VALUE", "1,024"))
    return checkout


def recorded(checkout):
    mine = checkout.root / "my/results"
    return {
        str(file.relative_to(mine).with_suffix("")): json.loads(file.read_bytes())
        for file in mine.glob("*/t4/*/*")
    }


def test_also_records_what_is_plotted_and_the_counters(lessons):
    for narrower in (["sum"], ["--case", "7"]):
        assert (lessons.run(*narrower)[0], recorded(lessons)) == (0, {})
    status, timed, said = lessons.run()
    assert (status, timed) == (0, ["sum", "dot", "scan"]) and "[5/5, " in said
    files = recorded(lessons)
    assert files.keys() == {PLOTTED, COUNTED}
    assert files[PLOTTED]["stdout"] == "1 2\n"
    assert files[COUNTED]["counters"][0]["metrics"] == {"loads": 1024}


def test_resuming_repeats_only_a_recording_whose_code_has_changed(lessons):
    lessons.run()
    lessons.program("grow", "echo 3 4")
    lessons.program("ncu", "exit 1")
    assert lessons.run("--resume")[:2] == (0, [])
    assert recorded(lessons)[PLOTTED]["stdout"] == "1 2\n"
    lessons.write("chapters/01-second/programs/grow/main.cpp", "int changed;")
    assert lessons.run("--resume")[:2] == (0, [])
    assert recorded(lessons)[PLOTTED]["stdout"] == "3 4\n"


@pytest.mark.parametrize(
    ("program", "script", "reason"),
    [
        ("ncu", None, "ncu was not found"),
        ("ncu", "echo ==ERROR== ERR_NVGPUCTRPERM; exit 1", "the driver lets only"),
        ("ncu", NCU.replace("VALUE", "n/a"), "this GPU has no counter m.sum"),
        ("ncu", "echo cudaErrorMemoryAllocation >&2; exit 1", "it does not fit"),
        ("grow", "echo cudaErrorMemoryAllocation >&2; exit 1", "it does not fit"),
    ],
    ids=["no ncu", "forbidden", "unknown counter", "large case", "large program"],
)
def test_what_the_machine_cannot_do_is_a_counted_skip(lessons, program, script, reason):
    (lessons.root / "bin" / program).unlink()
    if script:
        lessons.program(program, script)
    status, _, said = lessons.run()
    assert status == 0 and f"skipped 1: {reason}" in said
    assert recorded(lessons).keys() == {PLOTTED if program == "ncu" else COUNTED}


def test_a_program_that_fails_otherwise_fails_the_run_and_spares_the_rest(lessons):
    lessons.program("grow", "exit 1")
    status, _, said = lessons.run()
    assert status == 1 and said.endswith(": grows\n")
    assert recorded(lessons).keys() == {COUNTED}


def test_a_managed_program_is_never_started(lessons):
    lessons.write("chapters/01-second/programs/grow/paged.cu", "// [uses managed]\n")
    lessons.program("grow", 'mkdir "$0.ran"')
    status, _, said = lessons.run()
    assert status == 0 and "skipped 1: it uses managed memory" in said
    said = lessons.start("--only", "programs", command="record").communicate()[1]
    assert "skipped grows: it uses managed memory" in said
    assert not (lessons.root / "bin/grow.ran").exists()


def test_finds_a_recording_behind_every_plot_of_the_lessons():
    plotted = bench._plotted()
    pages = "".join(page.read_text("utf-8") for page in CHAPTERS.glob("**/*.md"))
    assert {name for _, name in plotted} == set(
        re.findall(r"\{plot\} \S*?(\w+)\n", pages)
    )
    for chapter, name in plotted:
        assert name in recorder.outputs(chapter, {"output", "programs"})
