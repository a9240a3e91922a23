"""Finds the program that a command names."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from . import folders
from .errors import CourseError
from .paths import CHAPTERS

WHY_MANAGED = "it uses managed memory"


def examples(chapter: str = "*") -> list[Path]:
    return sorted(CHAPTERS.glob(f"{chapter}/examples/*.cu"))


def full_name(example: Path) -> str:
    return f"{example.parents[1].name}/{example.stem}"


def target(example: Path) -> str:
    """What CMake builds it as."""
    return full_name(example).replace("/", "-")


def uses_managed_memory(program: Path | folders.Program) -> bool:
    """Of an example, or of a program of several files."""
    if isinstance(program, Path):
        return "managed" in folders.declared(program, "uses").split()
    return "managed" in program.uses()


def build_name(source: Path) -> str:
    """A name for what is built from `source`, apart from other files of its name."""
    return hashlib.sha256(os.fsencode(source.resolve())).hexdigest()[:16]


def of_several_files() -> dict[str, folders.Program]:
    return {each.name: each for each in folders.programs(*CHAPTERS.iterdir())}


def find(name: str, others: Iterable[str] = ()) -> Path:
    """The source of FILE.cu, or of an example given as NAME or CHAPTER/NAME.

    If there is none, `others` are offered too.
    """
    if name.lower().endswith(".cu"):
        if not Path(name).is_file():
            raise CourseError(f"there is no file {name}")
        return Path(name).absolute()
    found = [path for path in examples() if name in (path.stem, full_name(path))]
    if len(found) == 1:
        return found[0]
    problem = "names several examples" if found else "is not a .cu file or an example"
    names = map(full_name, found) if found else [*map(full_name, examples()), *others]
    choices = "".join(f"\n  {each}" for each in names)
    raise CourseError(f"'{name}' {problem}. Choose from:{choices}")
