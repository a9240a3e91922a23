"""`./course bench`: measures, on the reader's GPU, what the tables and charts show."""

import argparse
import re
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import bench_programs, cmake, counters, gpu, programs, recorder, sources
from .bench_programs import Bench
from .errors import CourseError, Unavailable
from .paths import CHAPTERS, MY_RESULTS, ROOT
from .process import say

_PLOT = re.compile(r"^ *[`:]{3,}\{plot\} (?:([\w-]+):)?(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class Task:
    name: str
    chapter: Path
    measure: Callable[[Path], None]  # Into the folder for the chapter and the card.
    file: Callable[[Path], Path] | None = None  # There, if it makes just one.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "workload",
        nargs="?",
        help="such as sum_f32; default: all, then the plots and the counters",
    )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--resume",
        action="store_true",
        help="skip what is already saved for this card and this code",
    )
    choice.add_argument(
        "--case",
        action="append",
        default=[],
        help="time this size instead of the usual ones, and save nothing",
    )
    parser.add_argument(
        "--memory",
        type=float,
        metavar="GB",
        help="time the workloads as on a card with only this much memory",
    )
    cmake.add_prebuilt_argument(parser)


def _saved(workload: str, *folders: Path) -> dict[Path, int]:
    """The workload's files, one for each way of timing it, and their dates."""
    names = [f"{workload}{way}.json" for way in ("", "_graph", "_alone")]
    files = (folder / name for folder in folders for name in names)
    return {file: file.stat().st_mtime_ns for file in files if file.is_file()}


def _time(bench: Bench, workload: str, args: argparse.Namespace, out: Path) -> None:
    """Each workload has a process of its own, so that a crash costs no other."""
    options: list[str | Path] = [f"--case={case}" for case in args.case]
    options = options or bench.saving_to(out)
    options += ["--resume"] * args.resume
    options += [f"--memory={args.memory}"] * (args.memory is not None)
    before = _saved(workload, out)
    try:
        if status := subprocess.run([bench.program, workload, *options]).returncode:
            raise CourseError(f"{bench.program.name} exited with status {status}")
    finally:
        if _saved(workload, out) not in (before, {}):
            say(f"saved in {out.relative_to(ROOT)}; ./course site shows the results")


def _each_timing(args: argparse.Namespace) -> Iterator[Task]:
    """Builds each only when asked, starting where the workload has been recorded."""
    chapters = sorted(CHAPTERS.iterdir())
    chapters.sort(key=lambda c: not _saved(args.workload, *c.glob("results/*")))
    for chapter in chapters:
        for ladder in sources.ladders(chapter):
            bench = bench_programs.of_ladder(ladder, args.prebuilt)
            for workload in bench.workloads():
                yield Task(workload, chapter, partial(_time, bench, workload, args))


def _plotted() -> list[tuple[Path, str]]:
    """The chapter and the name of each recording that a lesson plots."""
    found = {
        (CHAPTERS / chapter if chapter else page.parent, name)
        for page in CHAPTERS.glob("*/*.en.md")
        for chapter, name in _PLOT.findall(page.read_text(encoding="utf-8"))
    }
    return sorted(found)


def _plot(chapter: Path, name: str, prebuilt: Path | None, out: Path) -> None:
    output = recorder.outputs(chapter, {"output", "programs", "reports"}).get(name)
    if output is None:
        raise CourseError(f"a page plots {name}, which {chapter.name} does not record")
    if recorder.uses_managed_memory(output):
        raise Unavailable(programs.WHY_MANAGED)
    recorder.record_output(output, out, prebuilt)


def _count(ladder: Path, workload: str, prebuilt: Path | None, out: Path) -> None:
    recorder.record_counters(bench_programs.of_ladder(ladder, prebuilt), workload, out)


def _recordings(prebuilt: Path | None) -> Iterator[Task]:
    for chapter, name in _plotted():
        file = partial(recorder.output_file, name=name)
        yield Task(name, chapter, partial(_plot, chapter, name, prebuilt), file)
    for chapter in sorted(CHAPTERS.iterdir()):
        for ladder in sources.ladders(chapter):
            for workload in counters.workloads(ladder):
                measure = partial(_count, ladder, workload, prebuilt)
                file = partial(recorder.counters_file, workload=workload)
                yield Task(f"counters of {workload}", chapter, measure, file)


def _tasks(args: argparse.Namespace) -> list[Task]:
    timings = []
    for task in _each_timing(args):
        if task.name == args.workload:
            return [task]
        timings.append(task)
    if args.workload:
        known = ", ".join(task.name for task in timings)
        raise CourseError(
            f"there is no workload '{args.workload}'. Choose from: {known}"
        )
    return timings if args.case else [*timings, *_recordings(args.prebuilt)]


def main(args: argparse.Namespace) -> int:
    card, _ = gpu.require_gpu()
    tasks, failed = _tasks(args), []
    skipped: Counter[str] = Counter()
    start = time.monotonic()
    for number, task in enumerate(tasks, 1):
        out = MY_RESULTS / task.chapter.name / card.card
        minutes, seconds = divmod(int(time.monotonic() - start), 60)
        try:
            say(f"[{number}/{len(tasks)}, {minutes}:{seconds:02}] {task.name}")
            if not (args.resume and task.file and sources.is_current(task.file(out))):
                task.measure(out)
        except Unavailable as reason:
            say(f"skipped {task.name}: {reason}")
            skipped[str(reason)] += 1
        except (CourseError, OSError) as error:
            say(f"{task.name}: {error}")
            failed.append(task.name)
        except KeyboardInterrupt:
            advice = "" if args.case else "; --resume goes on from there"
            say(f"interrupted during {task.name}{advice}")
            raise
    for why, count in skipped.most_common():
        say(f"skipped {count}: {why}")
    if failed:
        raise CourseError(f"these failed, as explained above: {', '.join(failed)}")
    return 0
