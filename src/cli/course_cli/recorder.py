"""Makes and saves one recording: an output, a report, a trace or a set of counters."""

import datetime
import json
import subprocess
from pathlib import Path

from . import (
    cmake,
    counters,
    folders,
    gpu,
    mpi,
    profile,
    programs,
    reports,
    sources,
    tracing,
)
from .bench_programs import Bench
from .errors import CourseError, refuse_if_too_large
from .paths import ROOT
from .process import say

Output = Path | folders.Recording | reports.Report


def output_file(results: Path, name: str) -> Path:
    return results / "output" / f"{name}.json"


def counters_file(results: Path, workload: str) -> Path:
    return results / "counters" / f"{workload}.json"


def _machine(file: Path) -> dict[str, str]:
    if file.parents[1].name == reports.EXECUTOR:
        return {"gpu": "CPU executor", "driver": "", "toolkit": ""}
    card, tools = gpu.require_gpu()
    toolkit = gpu.version_name(tools.cuda)
    return {"gpu": card.name, "driver": gpu.driver_release(), "toolkit": toolkit}


def _save(
    file: Path, source_hash: str, content: dict[str, object], indent: int | None = 1
) -> None:
    context = {
        **_machine(file),
        "date": datetime.datetime.now(datetime.UTC).date().isoformat(),
        "sources": source_hash,
    }
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(".part")
    text = json.dumps({"context": context, **content}, indent=indent)
    draft.write_text(text + "\n", encoding="utf-8")
    draft.replace(file)
    say(f"recorded {file.relative_to(ROOT)}")


def _record_example(source: Path, results: Path, prebuilt: Path | None) -> None:
    program = cmake.gpu_program(programs.target(source), prebuilt)
    done = subprocess.run([program], stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise CourseError(f"{source.name} exited with status {done.returncode}")
    _save(
        output_file(results, source.stem),
        sources.program_hash(source),
        {"command": f"./course run {source.stem}", "stdout": done.stdout, "status": 0},
    )


def transcript(recording: folders.Recording, file: Path) -> dict[str, object]:
    """Runs the command. What it says on standard error goes above its output."""
    has_ranks = mpi.has_ranks(recording.program)
    command = mpi.command(file, recording.ranks) if has_ranks else [str(file)]
    done = subprocess.run(command + recording.arguments, capture_output=True, text=True)
    if done.returncode != recording.status:
        refuse_if_too_large(done.stderr)
        raise CourseError(
            f"{recording.command} exited with status {done.returncode}:\n{done.stderr}"
        )
    said = done.stderr.splitlines(keepends=True)
    if has_ranks:  # MPI's warnings name the host.
        said = [line for line in said if line.startswith(f"{file.name}: ")]
    printed = "".join(said) + done.stdout
    return {"command": recording.command, "stdout": printed, "status": done.returncode}


def _record_report(
    report: reports.Report, results: Path, prebuilt: Path | None
) -> None:
    target = programs.target(report.source())
    program = None if report.on_executor else cmake.gpu_program(target, prebuilt)
    file = output_file(results, report.name)
    _save(file, sources.report_hash(report), reports.transcript(report, program))


def trace_of(program: Path) -> tracing.Json:
    """What a page shows of a program in a chapter's traces/."""
    choice = tracing.declared_choice(program)
    measured, status = profile.measure(program, [], choice)
    if status != 0:
        raise CourseError(f"{program.name} exited with status {status}")
    trace = tracing.condensed(measured["trace"], choice)
    paths = (Path(file).resolve().relative_to(ROOT) for file in trace["files"])
    return trace | {"files": [path.as_posix() for path in paths]}


def outputs(chapter: Path, kinds: set[str]) -> dict[str, Output]:
    """What the chapter has of these kinds, by the name that a page gives it."""
    found: dict[str, Output] = {}
    if "output" in kinds:
        found |= {source.stem: source for source in programs.examples(chapter.name)}
    if "programs" in kinds:
        found |= {each.name: each for each in folders.recordings(chapter)}
    if reports.EXECUTOR in kinds:
        found |= {program.stem: program for program in tracing.programs(chapter)}
    for report in reports.declared(chapter):
        if (reports.EXECUTOR if report.on_executor else "reports") in kinds:
            found[report.name] = report
    return found


def record_output(output: Output, results: Path, prebuilt: Path | None) -> None:
    if isinstance(output, reports.Report):
        _record_report(output, results, prebuilt)
    elif isinstance(output, folders.Recording):
        program = cmake.gpu_program(output.program.name, prebuilt)
        file = output_file(results, output.name)
        _save(file, sources.recording_hash(output), transcript(output, program))
    elif output.parent.name == "traces":
        file = results / "traces" / f"{output.stem}.json"
        content: dict[str, object] = {"trace": trace_of(output)}
        _save(file, sources.trace_hash(output), content, indent=None)
    else:
        _record_example(output, results, prebuilt)


def uses_managed_memory(output: Output) -> bool:
    """Such programs are never recorded, since paging is not safe on every machine."""
    if isinstance(output, reports.Report):
        return not output.on_executor and programs.uses_managed_memory(output.source())
    return programs.uses_managed_memory(
        output if isinstance(output, Path) else output.program
    )


def record_counters(bench: Bench, workload: str, results: Path) -> None:
    content: dict[str, object] = {"counters": counters.collect(bench, workload)}
    _save(counters_file(results, workload), sources.ladder_hash(bench.folder), content)
