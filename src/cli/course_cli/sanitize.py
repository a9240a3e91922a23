"""`./course test --sanitize`: the whole GPU suite, then Compute Sanitizer's four tools.

It finds the programs from the sources, so a folder of them is enough, without CMake.
"""

import argparse
import importlib.util
import math
import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TypeVar

from . import (
    catalogue,
    cmake,
    folders,
    gpu,
    gpu_jobs,
    programs,
    sanitizers,
    setup,
    sources,
)
from .errors import CourseError
from .gpu_jobs import Job
from .paths import BUILD, CHAPTERS, ROOT
from .process import Command, output
from .tally import Tally

T = TypeVar("T")

PARTS = ("gpu", "programs", *sanitizers.TOOLS)
LOGS = BUILD / "sanitize"

_LARGE = re.compile(r"AtScale\.|Past(2|Two)To|Gibibytes")
# Tests to a job. More jobs would even the load, but each takes a while to start.
_PLAIN_SHARE, _SANITIZED_SHARE = 20, 4
_GTEST_REPORT = "--gtest_output=xml:"


def _test_programs() -> list[str]:
    ladders = (f for chapter in CHAPTERS.iterdir() for f in sources.ladders(chapter))
    # Later chapters take longer, so they start first.
    names = map(sources.ladder_name, sorted(ladders, reverse=True))
    return [f"{name}_test" for name in (*names, "harness")]


def _program_test_files() -> list[Path]:
    return sorted(ROOT.glob("tests/programs/test_*.py"))


def _list_tests(program: Path) -> list[str]:
    if (listing := output([program, "--gtest_list_tests"])) is None:
        raise CourseError(f"{program} is missing, or does not start")
    names, suite = [], ""
    for line in listing.splitlines():
        word = line.partition("#")[0].strip()
        if line.startswith(" "):
            names.append(suite + word)
        else:
            suite = word
    if not names:
        raise CourseError(f"{program} has no tests")
    return names


def _only(program: Path, tests: list[str]) -> Command:
    return [program, f"--gtest_filter={':'.join(tests)}"]


def _dealt(tests: list[str], share: int) -> Iterator[tuple[str, list[str]]]:
    """As cards are, since slow tests tend to be neighbours. Each hand has a name."""
    hands = math.ceil(len(tests) / share)
    for hand in range(hands):
        yield f"{hand + 1}/{hands}", tests[hand::hands]


class Plan:
    """Makes each part's jobs, and counts what it leaves out as skips."""

    def __init__(self, folder: Path, skip_managed: bool, tally: Tally) -> None:
        self._folder, self._skip_managed, self._tally = folder, skip_managed, tally
        self._tests = cache(lambda name: _list_tests(folder / name))

    def _kept(self, every: list[T], why_not: Callable[[T], str | None]) -> list[T]:
        self._tally.skipped.update(filter(None, map(why_not, every)))
        return [each for each in every if not why_not(each)]

    def suite(self) -> Iterator[Job]:
        for name in _test_programs():
            program = self._folder / name
            large = list(filter(_LARGE.search, self._tests(name)))
            rest = [test for test in self._tests(name) if test not in large]
            for hand, tests in _dealt(rest, _PLAIN_SHARE):
                yield Job(f"{name} {hand}", _only(program, tests), _GTEST_REPORT)
            if large:
                command = _only(program, large)
                yield Job(f"{name} at scale", command, _GTEST_REPORT, large=True)
        start = self._folder / "run_example"
        for source in programs.examples():
            if self._skip_managed and programs.uses_managed_memory(source):
                self._tally.skipped[programs.WHY_MANAGED] += 1
            else:
                needs = folders.declared(source, "needs")
                program = self._folder / programs.target(source)
                yield Job(programs.full_name(source), [start, needs, program])
        for exercise in catalogue.every():
            name = f"solution_{exercise.name}"
            yield Job(name, [start, "", self._folder / name])

    def programs(self, python: Path | None) -> Iterator[Job]:
        for file in _program_test_files():
            if python is None:
                self._tally.skipped["a file of tests/programs needs pytest"] += 1
            else:
                pytest: Command = [python, "-m", "pytest", "-p", "no:cacheprovider"]
                yield Job(file.name, [*pytest, file], "--junitxml=")

    def sanitized_tests(self, tool: str, start: Command) -> Iterator[Job]:
        for name in _test_programs():
            kept = self._kept(
                sanitizers.tests(self._tests(name)), sanitizers.why_not_test
            )
            for hand, tests in _dealt(kept, _SANITIZED_SHARE):
                command = [*start, *_only(self._folder / name, tests)]
                yield Job(f"{tool} {name} {hand}", command, _GTEST_REPORT, True)

    def sanitized_examples(self, tool: str, start: Command) -> Iterator[Job]:
        for source in self._kept(sanitizers.examples(tool), sanitizers.why_not_example):
            command = [*start, self._folder / programs.target(source)]
            yield Job(f"{tool} {programs.full_name(source)}", command, sanitized=True)


def _python_with_pytest(prebuilt: Path | None) -> Path | None:
    """A machine that is given its programs may be one on which to install nothing."""
    if prebuilt is None:
        return setup.python_with("requirements-test.txt")
    return Path(sys.executable) if importlib.util.find_spec("pytest") else None


def run(args: argparse.Namespace, tally: Tally) -> None:
    parts = args.only or PARTS
    card, tools = gpu.require_gpu()
    starts = {t: sanitizers.command(t, tools) for t in sanitizers.TOOLS if t in parts}
    folder = (args.prebuilt or cmake.build("gpu") / "bin").absolute()
    os.environ.update(SUPERSTEP_REQUIRE_GPU="1", SUPERSTEP_PREBUILT_GPU=str(folder))
    if args.skip_managed:
        os.environ["SUPERSTEP_SKIP_MANAGED"] = "1"  # For tests/programs.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # The jobs share the cores.

    plan = Plan(folder, args.skip_managed, tally)
    plain = list(plan.suite()) if "gpu" in parts else []
    if "programs" in parts:
        plain[:0] = plan.programs(_python_with_pytest(args.prebuilt))
    sanitized = [
        job
        for jobs in (plan.sanitized_tests, plan.sanitized_examples)
        for tool, start in starts.items()
        for job in jobs(tool, start)
    ]
    workers = max(1, min(len(os.sched_getaffinity(0)), card.memory >> 31))
    gpu_jobs.run(plain + sanitized, tally, LOGS, workers, args.seconds)
