"""`./course record`: rewrites the tracked results that the pages show."""

import argparse
from pathlib import Path

from . import bench_programs, cmake, counters, gpu, programs, recorder, reports, sources
from .errors import CourseError
from .paths import CHAPTERS, MY_RESULTS
from .process import say, step

GPU_KINDS = ("times", "sweep", "output", "programs", "reports", "counters")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    names = sorted(chapter.name for chapter in CHAPTERS.iterdir())
    parser.add_argument("chapter", nargs="?", choices=names, help="default: all")
    parser.add_argument(
        "--only",
        choices=(*GPU_KINDS, reports.EXECUTOR),
        help=f"default: all but {reports.EXECUTOR}, which alone needs no GPU",
    )
    parser.add_argument(
        "--name",
        action="append",
        help="record only this output, report or trace; may be repeated",
    )
    parser.add_argument(
        "--mine",
        action="store_true",
        help="save in my/results/, as bench does, and touch no tracked file",
    )
    cmake.add_prebuilt_argument(parser)


def _record_ladders(
    chapter: Path, results: Path, kinds: set[str], prebuilt: Path | None
) -> None:
    for folder in sources.ladders(chapter):
        ladder = bench_programs.of_ladder(folder, prebuilt)
        for kind, flags in (("times", []), ("sweep", ["--sweep"])):
            if kind in kinds:
                command = [ladder.program, *flags, *ladder.saving_to(results)]
                step(command, f"{ladder.program.name} failed")
        if "counters" in kinds:
            for workload in counters.workloads(folder):
                recorder.record_counters(ladder, workload, results)


def main(args: argparse.Namespace) -> int:
    kinds = {args.only} if args.only else set(GPU_KINDS)
    if args.mine and reports.EXECUTOR in kinds:
        raise CourseError("the executor's reports are the same everywhere; drop --mine")
    chapters = sorted(CHAPTERS.glob(args.chapter or "*"))
    outputs = {chapter: recorder.outputs(chapter, kinds) for chapter in chapters}
    if unknown := set(args.name or ()).difference(*outputs.values()):
        raise CourseError(f"there is nothing to record as {', '.join(sorted(unknown))}")
    card = reports.EXECUTOR if reports.EXECUTOR in kinds else gpu.require_gpu()[0].card
    recorded = True
    for chapter in chapters:
        folder = MY_RESULTS / chapter.name if args.mine else chapter / "results"
        results = folder / card
        for name, output in outputs[chapter].items():
            if args.name and name not in args.name:
                continue
            if recorder.uses_managed_memory(output):
                say(f"skipped {name}: {programs.WHY_MANAGED}")
                continue
            try:
                recorder.record_output(output, results, args.prebuilt)
            except CourseError as error:  # A failure costs only its own recording.
                say(f"not recorded: {name}: {error}")
                recorded = False
        if not args.name and kinds & {"times", "sweep", "counters"}:
            _record_ladders(chapter, results, kinds, args.prebuilt)
    return 0 if recorded else 1
