"""Links an answer with src/grader and runs it. The judging happens there."""

import re
import signal
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from . import catalogue, cmake, executor, gpu, host_compiler, limits
from .process import Command

COMPILE_SECONDS = 120
_REFUSED, _REPORTED = 3, 70  # The executor's statuses: outside its subset; a fault.
_OUTSIDE = "outside the CPU executor's subset"  # A refusal that comes at run time.
_REPORT = re.compile(r"^(\S.*?): ([A-Za-z' -]+): .*(?:\n  .*)*\n?\Z", re.MULTILINE)


@dataclass(frozen=True)
class Grade:
    """`findings` are the grader's. `output` is the compiler's, or else the answer's."""

    on_gpu: bool
    findings: dict[str, str] = field(default_factory=dict)
    output: str = ""

    @property
    def verdict(self) -> str:
        return self.findings["verdict"]


def _exceeded(ended: limits.Ended, seconds: float) -> dict[str, str]:
    size = {"time": seconds, "output": limits.OUTPUT_MIB, "memory": limits.MEMORY_MIB}
    assert ended.exceeded is not None
    return {"verdict": f"{ended.exceeded} exceeded", "limit": str(size[ended.exceeded])}


def _plainly_named(answer: Path, folder: Path) -> Command:
    """nvcc hands a file's name to a shell, and splits it at commas."""
    (folder / "answer.cu").symlink_to(answer.absolute())
    (folder / "beside").symlink_to(answer.absolute().parent)
    return ["answer.cu", "-I", "beside"]


@dataclass(frozen=True)
class Grader:
    """For one exercise, on the executor or on the GPU."""

    on_gpu: bool
    compile: Command
    link: list[str]
    language: str = "en"  # Of the executor's reports.

    @staticmethod
    def build(exercise: catalogue.Exercise, on_gpu: bool, language: str) -> "Grader":
        folder = cmake.build_grader("gpu" if on_gpu else "cpu", exercise.name)
        compiler: Command
        if on_gpu:
            _, tools = gpu.require_gpu()
            host = host_compiler.require(tools)
            compiler = [tools.nvcc, *gpu.NVCC_FLAGS, *host, "-x", "cu"]
        else:
            compiler = [executor.compiler()]
        link = (folder / "exercises" / f"{exercise.name}.link").read_text("utf-8")
        return Grader(on_gpu, compiler, link.split("\n"), language)

    def grade(self, answer: Path, seed: int, seconds: int) -> Grade:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            folder = Path(name)
            return self._make(answer, folder) or self._run(folder, seed, seconds)

    def _make(self, answer: Path, folder: Path) -> Grade | None:
        """The grade, if there is no program to run."""
        source = _plainly_named(answer, folder) if self.on_gpu else [answer.absolute()]
        steps: dict[str, Command] = {
            "no compile": [*self.compile, "-c", *source, "-o", "answer.o"],
            "no link": [self.link[0], "answer.o", *self.link[1:], "-o", "grader"],
        }
        for verdict, command in steps.items():
            ended = limits.run(
                command, folder, COMPILE_SECONDS, SUPERSTEP_LANG=self.language
            )
            if ended.exceeded:
                return Grade(self.on_gpu, _exceeded(ended, COMPILE_SECONDS))
            if ended.status != 0:
                refused = not self.on_gpu and ended.status == _REFUSED
                findings = {"verdict": "refused" if refused else verdict}
                return Grade(self.on_gpu, findings, ended.output)
        return None

    def _run(self, folder: Path, seed: int, seconds: int) -> Grade:
        file = folder / "findings"
        file.touch()
        ended = limits.run(
            [folder / "grader", str(seed), file],
            folder,
            seconds,
            # The executor stops first, since it can name the line or the allocation.
            SUPERSTEP_BLOCK_SECONDS=str(max(1, seconds // 6)),
            SUPERSTEP_MEMORY_MIB=str(limits.MEMORY_MIB // 2),
            SUPERSTEP_RACES="on",
            SUPERSTEP_REVERSE="off",
            SUPERSTEP_LANG=self.language,
            SUPERSTEP_PROFILE="",
        )
        lines = file.read_text(encoding="utf-8", errors="replace").splitlines()
        findings = dict(line.partition("\t")[::2] for line in lines)
        output = ended.output
        if ended.exceeded:
            findings |= _exceeded(ended, seconds)
        elif ended.status == _REPORTED and (report := _REPORT.search(output)):
            if report[2] == _OUTSIDE:
                return Grade(self.on_gpu, {"verdict": "refused"}, report[0])
            findings |= {"verdict": "fault", "fault": report[2], "report": report[0]}
            output = output[: report.start()]
        elif ended.status < 0:
            cause = signal.strsignal(-ended.status) or str(-ended.status)
            findings |= {"verdict": "crashed", "signal": cause}
        elif "verdict" not in findings:
            findings |= {"verdict": "exited", "status": str(ended.status)}
        return Grade(self.on_gpu, findings, output)


def grade(graders: list[Grader], answer: Path, seed: int, seconds: int) -> list[Grade]:
    """The last grade decides. What the executor refuses, a GPU may still take."""
    grades = []
    for grader in graders:
        grades.append(grader.grade(answer, seed, seconds))
        if grades[-1].verdict not in ("passed", "refused"):
            break
    return grades
