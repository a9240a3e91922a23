"""`./course bench`: runs the ladders' benchmark programs on the reader's GPU."""

import argparse
import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import cmake, gpu, sources
from .errors import CourseError
from .paths import CHAPTERS, MY_RESULTS, ROOT
from .process import say


@dataclass(frozen=True)
class Bench:
    """One ladder's benchmark program."""

    chapter: Path
    folder: Path
    program: Path

    def workloads(self) -> list[str]:
        listing = subprocess.run([self.program, "--list"], stdout=subprocess.PIPE)
        if listing.returncode != 0:
            raise CourseError(f"{self.program.name} does not start")
        return listing.stdout.decode().split()

    def saving_to(self, out: Path) -> list[str | Path]:
        context = ["ladder", sources.ladder_name(self.folder)]
        context += ["sources", sources.ladder_hash(self.folder)]
        context += ["driver", gpu.driver_release()]
        return ["--out", out, "--context", *context]


def benches(chapters: list[Path], prebuilt: Path | None) -> list[Bench]:
    return [
        Bench(
            chapter,
            folder,
            cmake.gpu_program(f"{sources.ladder_name(folder)}_bench", prebuilt),
        )
        for chapter in chapters
        for folder in sources.ladders(chapter)
    ]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("workload", nargs="?", help="such as sum_f32; default: all")
    parser.add_argument(
        "--case",
        action="append",
        default=[],
        help="time this size instead of the usual ones, and save nothing",
    )
    cmake.add_prebuilt_argument(parser)


def main(args: argparse.Namespace) -> int:
    card, _ = gpu.require_gpu()
    found = benches(sorted(CHAPTERS.iterdir()), args.prebuilt)
    chosen = [b for b in found if not args.workload or args.workload in b.workloads()]
    if not chosen:
        names = ", ".join(name for bench in found for name in bench.workloads())
        raise CourseError(
            f"there is no workload '{args.workload}'. Choose from: {names}"
        )
    failed = False
    for bench in chosen:
        out = MY_RESULTS / bench.chapter.name / card.card
        command: list[str | Path] = [bench.program]
        command += [args.workload] if args.workload else []
        command += [f"--case={case}" for case in args.case] or bench.saving_to(out)
        if subprocess.run(command).returncode != 0:
            failed = True
        elif not args.case:
            say(f"saved in {out.relative_to(ROOT)}; ./course site shows the results")
    return int(failed)
