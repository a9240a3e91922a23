"""Runs other programs, keeping their chatter off standard output."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from .errors import CourseError
from .paths import ROOT

Command = Sequence[str | Path]


def say(message: str) -> None:
    print(f"course: {message}", file=sys.stderr, flush=True)


def is_on(variable: str) -> bool:
    """Whether this switch in the environment is set, to anything but 0."""
    return os.environ.get(variable, "") not in ("", "0")


def find(program: str, folder: Path) -> str | None:
    """On PATH, or else in `folder`."""
    return shutil.which(program) or shutil.which(program, path=folder)


def step(command: Command, failure: str, cwd: Path = ROOT) -> None:
    """Runs a step with its output on standard error; raises `failure` if it fails."""
    if subprocess.run(command, cwd=cwd, stdout=sys.stderr).returncode != 0:
        raise CourseError(failure)


def quiet_step(command: Command, failure: str) -> None:
    """Runs a step that says nothing unless it fails."""
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode != 0:
        raise CourseError(f"{failure}\n{done.stdout.decode(errors='replace').strip()}")


def output(command: Command) -> str | None:
    """What a query prints, or None if the program is missing or fails."""
    try:
        done = subprocess.run(command, capture_output=True, text=True)
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None
