"""Reads Nsight Compute's counters for the calls that a ladder's counters.toml lists."""

import csv
import re
import subprocess
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from . import gpu
from .bench_programs import Bench
from .errors import CourseError, Unavailable, refuse_if_too_large
from .process import find

_RANGE = re.compile(r"<default domain>:([^:]+):")
_REFUSALS = {
    "ERR_NVGPUCTRPERM": "the driver lets only administrators read the GPU's counters;"
    " see https://developer.nvidia.com/ERR_NVGPUCTRPERM",
    r"==ERROR==.*(not supported|not compatible|resource was unavailable)": (
        "ncu cannot profile with this GPU and driver, or another profiler is running"
    ),
}


def _value(kernel: dict[str, str], metric: str) -> float:
    try:
        return float(kernel[metric].replace(",", ""))
    except (KeyError, ValueError):  # It prints n/a.
        raise Unavailable(f"this GPU has no counter {metric}") from None


def parse(report: str, metrics: dict[str, str]) -> list[dict[str, object]]:
    """One row for each call: the metrics of the first kernel that it launched."""
    lines = [line for line in report.splitlines() if line.startswith('"')]
    rows: dict[str, dict[str, float]] = {}
    for kernel in csv.DictReader(lines):
        ranges = [_RANGE.search(text) for text in kernel.values()]
        call = next((found[1] for found in ranges if found), None)
        if call and call not in rows:
            rows[call] = {
                ours: _value(kernel, theirs) for ours, theirs in metrics.items()
            }
    return [{"name": name, "metrics": values} for name, values in rows.items()]


def _wanted(ladder: Path) -> dict[str, dict[str, Any]]:
    file = ladder / "counters.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


def workloads(ladder: Path) -> list[str]:
    return list(_wanted(ladder).get("cases", ()))


def profiler() -> str:
    if (ncu := find("ncu", gpu.require_gpu()[1].nvcc.parent)) is None:
        raise Unavailable("ncu was not found; it comes with Nsight Compute")
    return ncu


def collect(bench: Bench, workload: str) -> list[dict[str, object]]:
    wanted = _wanted(bench.folder)
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as log:
        command = [profiler(), "--clock-control=none", "--nvtx", "--csv", "--page=raw"]
        command += ["--print-units=base", f"--log-file={log.name}"]
        command += [f"--metrics={','.join(wanted['metrics'].values())}"]
        command += [str(bench.program), workload, "--once"]
        command += [f"--case={case}" for case in wanted["cases"][workload]]
        done = subprocess.run(command, capture_output=True, text=True)
        report = log.read()
    said = report + done.stdout + done.stderr
    for sign, reason in _REFUSALS.items():
        if re.search(sign, said):
            raise Unavailable(reason)
    refuse_if_too_large(said)
    if done.returncode != 0 or not (rows := parse(report, wanted["metrics"])):
        raise CourseError(f"ncu could not profile {workload}:\n{said[-2000:]}")
    return rows
