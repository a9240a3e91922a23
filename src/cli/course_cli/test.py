"""`./course test`: builds, runs every check that this machine can, and counts."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from . import cmake, executor, gpu, sanitize, setup
from .errors import CourseError
from .paths import BUILD, ROOT
from .process import Command, is_on, say, step
from .tally import Tally

SITE_TESTS = "tests/site"
BROWSER = (
    setup.Need("chromium", program="chromium"),
    setup.Need("chromium-driver", program="chromedriver"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--only",
        choices=dict.fromkeys((*PARTS, *sanitize.PARTS)),
        action="append",
        help="run this part; default: all",
    )
    parser.add_argument(
        "--full",
        action="store_true",
        help="also run the exhaustive tests, which are otherwise skipped",
    )
    parser.add_argument(
        "--require-gpu",
        action="store_true",
        help="fail the GPU tests if there is no GPU",
    )
    parser.add_argument(
        "--sanitize",
        action="store_true",
        help="run the GPU suite and Compute Sanitizer; its parts are "
        + ", ".join(sanitize.PARTS),
    )
    parser.add_argument(
        "--skip-managed",
        action="store_true",
        help="with --sanitize, skip the programs that use managed memory",
    )
    parser.add_argument(
        "--seconds",
        type=float,
        default=900,
        help="with --sanitize, the time limit of each program; default: %(default)s",
    )
    cmake.add_prebuilt_argument(parser)


def _report(name: str) -> Path:
    """Where a runner is to write its JUnit report. An earlier one is removed."""
    junit = BUILD / f"{name}-tests.xml"
    junit.unlink(missing_ok=True)
    return junit


def _count(tally: Tally, name: str, command: Command, report_flag: str) -> None:
    junit = _report(name)
    done = subprocess.run([*command, report_flag, junit], cwd=ROOT, stdout=sys.stderr)
    tally.add_run(name, done.returncode, junit)


def _ctest(tally: Tally, preset: str) -> None:
    cmake.build(preset)
    jobs = str(min(4, os.cpu_count() or 1))
    _count(tally, preset, ["ctest", "--preset", preset, "-j", jobs], "--output-junit")


def _gpu(tally: Tally) -> None:
    if (reason := gpu.why_no_toolkit()) is None:
        _ctest(tally, cmake.nvcc_preset())
    elif is_on("SUPERSTEP_REQUIRE_GPU"):
        raise CourseError(reason)
    else:
        tally.skipped[f"the whole GPU build: {reason}"] += 1


def _cpu(tally: Tally) -> None:
    _ctest(tally, "cpu")


def _test_site(pytest: Command, junit: Path) -> subprocess.CompletedProcess[bytes]:
    """Holds back what pytest prints, since another pytest is printing."""
    # Browser tests count as skips where a browser cannot be had, as under conda.
    if setup.can_install() and not (Path(sys.prefix) / "conda-meta").exists():
        setup.require(*BROWSER)
    step([ROOT / "course", "site"], "the site does not build")
    command = [*pytest, SITE_TESTS, "--junitxml", junit]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE)


def _python(tally: Tally) -> None:
    setup.require(setup.GTEST, *executor.NEEDS)
    files = [f"requirements-{part}.txt" for part in ("site", "browser", "test")]
    pytest: Command = [setup.python_with(*files), "-m", "pytest"]
    junit = _report("site")
    with ThreadPoolExecutor() as pool:
        site = pool.submit(_test_site, pytest, junit)
        _count(tally, "python", [*pytest, "--ignore", SITE_TESTS], "--junitxml")
    sys.stderr.buffer.write(site.result().stdout)
    sys.stderr.flush()
    tally.add_run("site", site.result().returncode, junit)


PARTS = {"gpu": _gpu, "cpu": _cpu, "python": _python}


def _chosen(args: argparse.Namespace) -> dict[str, Callable[[Tally], None]]:
    known = sanitize.PARTS if args.sanitize else PARTS
    if unknown := [name for name in args.only or () if name not in known]:
        how = "does not go with" if args.sanitize else "needs"
        raise CourseError(f"--only {unknown[0]} {how} --sanitize")
    if args.sanitize:
        return {"sanitize": partial(sanitize.run, args)}
    if args.prebuilt or args.skip_managed:
        raise CourseError("--prebuilt and --skip-managed need --sanitize")
    return {name: PARTS[name] for name in args.only or PARTS}


def main(args: argparse.Namespace) -> int:
    if args.require_gpu:
        os.environ["SUPERSTEP_REQUIRE_GPU"] = "1"
    if args.full:
        os.environ["SUPERSTEP_FULL_TESTS"] = "1"
    tally = Tally()
    for name, part in _chosen(args).items():
        try:
            part(tally)
        except CourseError as error:
            say(str(error))
            tally.failed.append(f"{name}: {error}")
    print(tally.summary())
    return int(bool(tally.failed))
