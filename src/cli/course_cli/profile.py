"""`./course profile`: shows the executor's memory counters beside the source."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from . import excerpts, executor, programs, trace_page, tracing
from .errors import CourseError
from .paths import ROOT
from .process import say

Counts = dict[str, Any]

# The key in the executor's profile, and the two lines of the column's heading.
COLUMNS = (
    ("sectors_per_load", "sectors", "/load"),
    ("sectors_per_store", "sectors", "/store"),
    ("conflicts_per_request", "bank", "conflicts"),
    ("active_lanes", "active", "lanes"),
)
TOTALS = (
    "  global loads:  {load_requests:,} requests, {load_sectors:,} sectors\n"
    "  global stores: {store_requests:,} requests, {store_sectors:,} sectors\n"
    "  shared memory: {shared_requests:,} requests, {shared_wavefronts:,} wavefronts"
)
NOTE = """\
Columns are averages per request: one warp making one access. A sector is 32 bytes, so
32 neighbouring floats need 4. A bank conflict is one extra pass over shared memory.
The counts describe the source as written, not nvcc's optimised code, which may merge
or remove accesses."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("program", metavar="NAME-or-FILE.cu")
    parser.add_argument("--json", action="store_true", help="print totals per launch")
    parser.add_argument(
        "--html",
        type=Path,
        metavar="PAGE.html",
        help="also write a page on which to step through a warp's requests",
    )
    tracing.add_arguments(parser)
    parser.epilog = "Whatever follows -- goes to the program."


def measure(
    source: Path, arguments: list[str], choice: Counts | None = None
) -> tuple[Counts, int]:
    """The program's profile and exit status. Its output goes to standard error.

    Given a choice of requests, the profile has their trace too.
    """
    program = executor.build(source, f"-I{ROOT / 'src'}")  # It may include a rung.
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder) / "profile.json"
        environment = {**os.environ, "SUPERSTEP_PROFILE": str(result)}
        environment |= {} if choice is None else tracing.environment(choice)
        done = subprocess.run([program, *arguments], env=environment, stdout=sys.stderr)
        if not result.exists():
            raise CourseError(
                f"no profile: the program was stopped (status {done.returncode})"
            )
        return json.loads(result.read_bytes()), done.returncode


def _row(cells: list[str], number: int | str, text: str) -> str:
    return ("".join(f"{c:>10}" for c in cells) + f"{number:>6} | {text}").rstrip()


def _cell(rate: float | None) -> str:
    return "" if rate is None else f"{rate:.1f}"


def _listing(file: Path, lines: dict[int, Counts]) -> list[str]:
    if not (source := excerpts.lines_of(file)):
        return []
    rows = [
        _row([column[1] for column in COLUMNS], "", ""),
        _row([column[2] for column in COLUMNS], "line", file.name),
    ]
    previous = min(lines) - 1
    for number in excerpts.bridged(lines):
        if number > previous + 1:
            rows.append(_row([""] * len(COLUMNS), "...", ""))
        if number in source:
            cells = [_cell(lines.get(number, {}).get(key)) for key, _, _ in COLUMNS]
            rows.append(_row(cells, number, source[number]))
        previous = number
    return rows


def annotate(kernel: Counts) -> str:
    """One kernel's totals over all its launches, then its source lines."""
    launches = (
        "1 launch" if kernel["launches"] == 1 else f"{kernel['launches']} launches"
    )
    rows = [f"{kernel['kernel']} ({launches})", TOTALS.format(**kernel)]
    for name in dict.fromkeys(line["file"] for line in kernel["lines"]):
        lines = {line["line"]: line for line in kernel["lines"] if line["file"] == name}
        rows += _listing(Path(name), lines)
    return "\n".join(rows)


def main(args: argparse.Namespace) -> int:
    source, choice = programs.find(args.program), tracing.chosen(args)
    if args.html:
        trace_page.require_writable(args.html)
    elif choice:
        raise CourseError(f"--{next(iter(choice))} goes with --html")
    profile, status = measure(source, args.program_args, choice if args.html else None)
    if args.json:
        print(json.dumps(profile["launches"], indent=2, ensure_ascii=False))
    elif profile["kernels"]:
        print(*map(annotate, profile["kernels"]), NOTE, sep="\n\n")
    else:
        print("The program launched no kernel.")
    if args.html:
        trace = tracing.condensed(profile["trace"], choice)
        trace_page.write(args.html, source, tracing.for_viewer(trace))
        say(f"wrote {args.html}; open it in a browser")
    return status
