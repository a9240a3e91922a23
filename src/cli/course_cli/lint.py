"""`./course lint`: formatters, linters and the type checker, over all the code."""

import argparse
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import cmake, gpu, setup
from .paths import ROOT
from .process import Command, say

# Versions format differently, so the version is part of the style.
FORMAT = setup.Need("clang-format-14", program="clang-format-14")
TIDY = setup.Need("clang-tidy", program="clang-tidy")
# The compile commands are GCC's, and leave out a standard that is GCC's default.
_AS_GCC_READS_IT = (
    "--extra-arg-before=-std=gnu++17",
    "--extra-arg=-Wno-unknown-warning-option",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--fix", action="store_true", help="reformat, and do no more")


def _cpp_files() -> list[Path]:
    return sorted(
        path
        for folder in ("chapters", "src", "tests")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".cpp", ".hpp", ".h", ".cu", ".cuh")
    )


def _tidy_commands() -> list[Command]:
    """clang-tidy on each .cpp file, from the first build that compiles it."""
    setup.require(TIDY)
    builds: dict[Path, Path] = {}
    for preset in ["cpu"] if gpu.why_no_toolkit() else ["gpu", "cpu"]:
        folder = cmake.build(preset)
        for entry in json.loads((folder / "compile_commands.json").read_bytes()):
            builds.setdefault(Path(entry["file"]), folder)
    return [
        [TIDY.program, "--quiet", *_AS_GCC_READS_IT, "-p", builds[file], file]
        for file in _cpp_files()
        if file.suffix == ".cpp" and file in builds
    ]


def _passes(command: Command) -> bool:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main(args: argparse.Namespace) -> int:
    setup.require(FORMAT)
    files = [f"requirements-{part}.txt" for part in ("site", "lint")]
    python = setup.python_with(*files)
    ruff: list[str | Path] = [python, "-m", "ruff"]
    commands: list[Command]
    if args.fix:
        commands = [[FORMAT.program, "-i", *_cpp_files()], [*ruff, "format"]]
    else:
        commands = [
            [FORMAT.program, "--dry-run", "--Werror", *_cpp_files()],
            [*ruff, "format", "--check"],
            [*ruff, "check"],
            [python, "-m", "mypy"],
            *_tidy_commands(),
        ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(_passes, commands)).count(False)
    say(f"lint: {failures} of {len(commands)} checks failed")
    return int(failures > 0)
