"""Finds, builds and queries the ladders' benchmark programs."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import cmake, gpu, sources
from .errors import CourseError


@dataclass(frozen=True)
class Bench:
    """One ladder's benchmark program."""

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


def of_ladder(folder: Path, prebuilt: Path | None) -> Bench:
    target = f"{sources.ladder_name(folder)}_bench"
    return Bench(folder, cmake.gpu_program(target, prebuilt))
