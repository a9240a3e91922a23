"""Reads Nsight Compute's counters for the calls that a ladder's counters.toml lists."""

import csv
import re
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

from .errors import CourseError

_RANGE = re.compile(r"<default domain>:([^:]+):")


def parse(report: str, metrics: dict[str, str]) -> list[dict[str, object]]:
    """One row for each call: the metrics of the first kernel that it launched."""
    lines = [line for line in report.splitlines() if line.startswith('"')]
    rows: dict[str, dict[str, float]] = {}
    for kernel in csv.DictReader(lines):
        ranges = [_RANGE.search(text) for text in kernel.values()]
        call = next((found[1] for found in ranges if found), None)
        if call and call not in rows:
            rows[call] = {
                ours: float(kernel[theirs].replace(",", ""))
                for ours, theirs in metrics.items()
            }
    return [{"name": name, "metrics": values} for name, values in rows.items()]


def collect(folder: Path, bench: Path) -> Iterator[tuple[str, list[dict[str, object]]]]:
    """Yields each workload in the ladder's counters.toml, with its rows."""
    if not (folder / "counters.toml").exists():
        return
    if shutil.which("ncu") is None:
        raise CourseError("ncu was not found; it comes with Nsight Compute")
    wanted = tomllib.loads((folder / "counters.toml").read_text(encoding="utf-8"))
    for workload, cases in wanted["cases"].items():
        with tempfile.NamedTemporaryFile("r", encoding="utf-8") as log:
            command = ["ncu", "--clock-control=none", "--nvtx", "--csv", "--page=raw"]
            command += ["--print-units=base", f"--log-file={log.name}"]
            command += [f"--metrics={','.join(wanted['metrics'].values())}"]
            command += [str(bench), workload, "--once", *(f"--case={c}" for c in cases)]
            status = subprocess.run(command).returncode
            report = log.read()
        if status != 0 or not (rows := parse(report, wanted["metrics"])):
            raise CourseError(f"ncu could not profile {workload}:\n{report[-2000:]}")
        yield workload, rows
