"""Puts an answer's time beside those of the ladder that solves the same problem."""

import json
from pathlib import Path

from . import bench_programs, catalogue, gpu, sources
from .errors import CourseError
from .messages import messages, words
from .paths import BUILD
from .process import say, step

_MICROSECONDS = {"ns": 1e-3, "us": 1.0, "ms": 1e3, "s": 1e6}


def _program(chapter: Path, workload: str) -> Path:
    """A ladder takes minutes to build, so one with the workload's name goes first."""
    ladders = sources.ladders(chapter)
    for folder in sorted(ladders, key=lambda f: sources.ladder_name(f) != workload):
        bench = bench_programs.of_ladder(folder, None)
        if workload in bench.workloads():
            return bench.program
    raise CourseError(f"{chapter.name} has no workload {workload}")


def _times(
    card: gpu.Gpu, chapter: Path, workload: str, case: str, language: str
) -> dict[str, float]:
    """Microseconds by rung, measured once for each card and state of the code."""
    hashes = (sources.ladder_hash(each) for each in sources.ladders(chapter))
    folder = BUILD / "peers" / card.card / "-".join([case, *hashes])
    file = folder / f"{workload}.json"
    if not file.exists():
        say(words("timing ladder", language, workload=workload))
        program = _program(chapter, workload)
        failure = f"{workload} could not be timed"
        step([program, workload, "--case", case, "--out", folder], failure)
    return {
        row["run_name"].split("/")[1]: row["real_time"]
        * _MICROSECONDS[row["time_unit"]]
        for row in json.loads(file.read_bytes())["benchmarks"]
        if row["aggregate_name"] == "median"
    }


def table(exercise: catalogue.Exercise, findings: dict[str, str], language: str) -> str:
    """The slowest first."""
    card, _ = gpu.require_gpu()
    times = _times(
        card, exercise.chapter, findings["workload"], findings["case"], language
    )
    rows = [
        (time, words(name, language, "peers") if name in messages()["peers"] else name)
        for name, time in times.items()
    ]
    rows.append((1e6 * float(findings["seconds"]), words("yours", language)))
    lines = [f"{time:14,.1f} µs  {name}" for time, name in sorted(rows, reverse=True)]
    return "\n".join([words("beside", language, gpu=card.name), *lines])
