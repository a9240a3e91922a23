"""Builds a CUDA program for the CPU executor. The work is done by src/simt."""

import os
from functools import cache
from pathlib import Path

from . import programs, setup
from .locks import locked
from .paths import BUILD, ROOT
from .process import Command, quiet_step, say


class _BoostLibrary(setup.Need):
    """Debian ships all of Boost's headers in one package, and each library apart."""

    def is_met(self) -> bool:
        headers_only = Path("/usr/include", self.header).exists() and not any(
            any(Path("/usr").glob(f"{folder}/libboost_context.so"))
            for folder in ("lib*", "lib/*-linux-gnu")
        )
        return super().is_met() and ("CONDA_PREFIX" in os.environ or not headers_only)


NEEDS = (
    *setup.CMAKE,
    setup.JSON,
    setup.Need("clang", program="clang++"),
    setup.Need("binutils", program="addr2line"),
    _BoostLibrary("libboost-context-dev", header="boost/context/fiber.hpp"),
)
FOLDER = BUILD / "simt"


def configure(folder: Path) -> None:
    """Prepares a folder in which to build the executor alone."""
    command: Command = ["cmake", "-G", "Ninja", "-S", ROOT / "src" / "simt"]
    quiet_step([*command, "-B", folder], _failure(folder))


def _failure(folder: Path) -> str:
    return f"could not build the executor. Deleting {folder} starts afresh."


def _update(folder: Path) -> None:
    targets = ["--target", "simtcc", "simt_runtime"]
    quiet_step(["cmake", "--build", folder, *targets], _failure(folder))


@cache
def built_alone() -> Path:
    """The folder of the one executor that examples, programs and graders share."""
    setup.require(*NEEDS)
    with locked(FOLDER):
        if not (FOLDER / "simtcc").exists():
            say("building the CPU executor; this happens once")
            configure(FOLDER)
        _update(FOLDER)
    return FOLDER


@cache
def compiler() -> Path:
    """The executor's compiler driver, brought up to date with its runtime.

    If only the preset `cpu` has built one, that one serves: the tests then need not
    wait for a second.
    """
    of_preset = BUILD / "cpu" / "bin" / "simtcc"
    if (FOLDER / "simtcc").exists() or not of_preset.exists():
        return built_alone() / "simtcc"
    setup.require(*NEEDS)
    with locked(BUILD / "cpu"):
        _update(BUILD / "cpu")
    return of_preset


def build(source: Path, *options: str) -> Path:
    """Compiles an unmodified CUDA program into a native one that checks itself."""
    program = FOLDER / "programs" / programs.build_name(source)
    failure = f"the CPU executor cannot build {source.name}:"
    quiet_step([compiler(), source.absolute(), *options, "-o", program], failure)
    return program
