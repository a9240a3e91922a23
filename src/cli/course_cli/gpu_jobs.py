"""Runs built test programs side by side, each with a time limit, and counts them."""

import contextlib
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import limits
from .paths import ROOT
from .process import Command, say
from .tally import Tally

_SKIPPED = 77  # As tests/run_example.cpp exits.
_CLEAN = re.compile(r"^=+ \w+ SUMMARY: 0 (errors|hazards)", re.MULTILINE)
_TAIL_LINES = 40


@dataclass(frozen=True)
class Job:
    name: str
    command: Command
    report_flag: str = ""  # With a file's name appended, it asks for a JUnit report.
    sanitized: bool = False
    large: bool = False  # It takes much of the GPU's memory.


def _run(command: Command, log: Path, seconds: float) -> int | None:
    """The exit status, or None if time ran out."""
    deadline = time.monotonic() + seconds
    with log.open("wb") as file, limits.session(command, ROOT, file) as process:
        while time.monotonic() < deadline and not limits.interrupted.is_set():
            with contextlib.suppress(subprocess.TimeoutExpired):
                return process.wait(0.1)
    return None


def _judge(job: Job, status: int, printed: str, junit: Path) -> Tally:
    if job.sanitized and not _CLEAN.search(printed):
        return Tally(failed=[f"{job.name}: the sanitizer did not find it clean"])
    if job.report_flag:
        tally = Tally()
        tally.add_run(job.name, status, junit)
        # GoogleTest puts a line with the file's name above the reason.
        reasons = (each.strip().split("\n")[-1] for each in tally.skipped.elements())
        return Tally(tally.passed, tally.failed, Counter(reasons))
    if status == _SKIPPED and printed.startswith("Skipped\n"):
        return Tally(skipped=Counter([printed.splitlines()[1]]))
    return Tally(failed=[f"{job.name}: exit status {status}"]) if status else Tally(1)


def _try(job: Job, logs: Path, seconds: float) -> Tally:
    log = logs / (re.sub(r"[^\w.-]+", "_", job.name) + ".log")
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        junit = Path(folder, "report.xml")
        flags = [f"{job.report_flag}{junit}"] if job.report_flag else []
        try:
            status = _run([*job.command, *flags], log, seconds)
        except OSError as error:
            return Tally(failed=[f"{job.name}: {error}"])
        printed = log.read_text(encoding="utf-8", errors="replace")
        if status is None:
            tally = Tally(failed=[f"{job.name}: not finished in {seconds:g} s"])
        else:
            tally = _judge(job, status, printed, junit)
    say(f"{job.name}: {time.monotonic() - start:.1f} s")
    if tally.failed and not limits.interrupted.is_set():
        tail = "".join(printed.splitlines(keepends=True)[-_TAIL_LINES:])
        sys.stderr.write(f"{tail}\nFAILED {job.name}; all its output is in {log}\n")
    return tally


def run(
    jobs: list[Job], tally: Tally, logs: Path, workers: int, seconds: float
) -> None:
    """Starts the jobs in order, the large ones one at a time."""
    logs.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(workers) as pool, ThreadPoolExecutor(1) as lane:
        runs = [
            (lane if j.large else pool).submit(_try, j, logs, seconds) for j in jobs
        ]
        try:
            for part in (each.result() for each in runs):
                tally.passed += part.passed
                tally.failed += part.failed
                tally.skipped += part.skipped
        except KeyboardInterrupt:
            for each in runs:
                each.cancel()
            limits.interrupted.set()
            raise
