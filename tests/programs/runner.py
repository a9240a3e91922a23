"""Runs the course programs as a user does, in a folder of their own."""

import json
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from course_cli import mpi, programs
from course_cli.process import is_on

Plate = list[list[float]]
CANNOT_RUN, BAD_INPUT, UNSETTLED = 1, 2, 3
MANAGED = {
    name
    for name, program in programs.of_several_files().items()
    if programs.uses_managed_memory(program)
}


def skip_if_barred(command: list[str]) -> None:
    names = {Path(word).name for word in command}
    if is_on("SUPERSTEP_SKIP_MANAGED") and names & MANAGED:
        pytest.skip(programs.WHY_MANAGED)
    for launcher in names & {"mpirun", "oshrun"}:
        if shutil.which(launcher) is None:
            pytest.skip(f"{launcher} was not found")


def as_table(plate: Plate) -> str:
    return "".join(",".join(map(repr, row)) + "\n" for row in plate)


@dataclass(frozen=True)
class Runner:
    programs: Path
    device: str
    folder: Path

    def command(self, args: str, ranks: int = 0, program: str = "") -> list[str]:
        """`heat`, or with `ranks`, `heat_mpi`."""
        program = program or ("heat_mpi" if ranks else "heat")
        return self._words(program, f"--device {self.device} {args}", ranks)

    def _words(self, program: str, args: str, ranks: int) -> list[str]:
        file = self.programs / program
        start = mpi.command(file, ranks) if ranks else [str(file)]
        return [*start, *shlex.split(args)]

    def run(self, program: str, args: str = "", ranks: int = 0) -> tuple[int, str, str]:
        """Any program, with these arguments alone. Returns what `finish` does."""
        return self.finish(self._words(program, args, ranks))

    def start(self, command: list[str], **more: Any) -> subprocess.Popen[str]:
        skip_if_barred(command)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(
            command,
            cwd=self.folder,
            encoding="utf-8",
            errors="replace",
            **pipes,
            **more,
        )

    def finish(self, command: list[str], **more: Any) -> tuple[int, str, str]:
        """The exit status, standard output and standard error."""
        with self.start(command, **more) as process:
            try:
                out, err = process.communicate(timeout=120)
            finally:
                process.terminate()  # mpirun passes this on to its ranks.
        return process.returncode, out, err

    def prints(self, args: str, ranks: int = 0, program: str = "") -> str:
        status, out, err = self.finish(self.command(args, ranks, program))
        assert status == 0, err
        return out

    def solves(self, args: str, ranks: int = 0) -> tuple[dict[str, Any], Plate]:
        """What --json prints, and the plate that is written."""
        answer = json.loads(self.prints(f"{args} --json -o out.csv", ranks))
        lines = (self.folder / "out.csv").read_text().splitlines()
        return answer, [[float(cell) for cell in line.split(",")] for line in lines]

    def refuses(self, args: str, status: int, ranks: int = 0, **more: Any) -> str:
        """The message of a run that must fail, print nothing and change no file."""
        before = self.files()
        got, out, err = self.finish(self.command(args, ranks), **more)
        assert (got, out) == (status, ""), err
        assert self.files() == before
        return err

    def files(self) -> dict[str, bytes]:
        return {f.name: f.read_bytes() for f in self.folder.iterdir() if f.is_file()}

    def save(self, name: str, content: Plate | str | bytes) -> None:
        text = as_table(content) if isinstance(content, list) else content
        (self.folder / name).write_bytes(
            text.encode() if isinstance(text, str) else text
        )


def counts(answer: dict[str, Any]) -> tuple[int, int, int]:
    return answer["steps"], answer["above_interior"], answer["above_total"]
