"""Compute Sanitizer's tools: how each is started, and what is worth giving it."""

import re
from functools import cache
from pathlib import Path

from . import folders, gpu, programs, reports
from .errors import CourseError
from .paths import CHAPTERS
from .process import Command, find

# What an example must contain for each tool to have something to check.
TOOLS = {
    "racecheck": r"__shared__",
    "memcheck": r"__global__",
    "initcheck": r"__global__",
    "synccheck": r"__sync|_sync\b",
}
# The rungs on small cases, and the library's kernels that no small case would choose.
_TESTS = re.compile(r"^SmallCases\.|^(?!Long/).*\.(EveryKernel|EveryOne|TheOneFor)")
# Examples that time something, or that shrink for the executor, are long runs.
_LONG = re.compile(r"clock64|cudaEventElapsedTime|<chrono>|SUPERSTEP_EXECUTOR")


def command(tool: str, tools: gpu.Toolkit) -> Command:
    if (program := find("compute-sanitizer", tools.nvcc.parent)) is None:
        raise CourseError(
            "compute-sanitizer, a part of the CUDA Toolkit, was not found"
        )
    options = (
        f"--tool {tool} --error-exitcode 1 --print-limit 3 --show-backtrace device"
    )
    # The defaults allow for only ten sanitizers at once, on an idle machine.
    options += " --max-connections 256 --launch-timeout 0"
    if tool == "memcheck":  # Programs check each status, and some provoke an error.
        options += " --report-api-errors no"
    return [program, *options.split()]


def tests(every: list[str]) -> list[str]:
    """Those that were written for a sanitizer."""
    return list(filter(_TESTS.search, every))


def why_not_test(name: str) -> str | None:
    # Under a sanitizer, every launch waits its turn among all the programs on the GPU.
    if "/steady_error_" in name:
        return "the test repeats another's kernels too often to be sanitized"
    return None


def examples(tool: str) -> list[Path]:
    """Those in which the tool has something to check."""
    every = programs.examples()
    return [each for each in every if re.search(TOOLS[tool], each.read_text("utf-8"))]


@cache
def _caught_in_lessons() -> set[Path]:
    """The examples of which a page shows a sanitizer's complaint."""
    return {
        report.source()
        for chapter in CHAPTERS.iterdir()
        for report in reports.declared(chapter)
        if report.command.startswith("compute-sanitizer")
        and not re.search(r"\b0 (errors|hazards)", " ".join(report.shows))
    }


def why_not_example(source: Path) -> str | None:
    text = source.read_text(encoding="utf-8")
    if folders.declared(source, "fault") or source in _caught_in_lessons():
        return "the example is wrong on purpose, so it is not sanitized"
    if "CUDA_VISIBLE_DEVICES" in text:
        return "the example hides the GPU, also from a sanitizer"
    if programs.uses_managed_memory(source):
        return programs.WHY_MANAGED
    if _LONG.search(text):
        return "the example is a measurement, too long to sanitize"
    return None
