"""Reads what a program of several files declares, in chapters/*/programs/NAME/."""

import re
import shlex
import tomllib
from dataclasses import dataclass
from pathlib import Path


def declared(source: Path, keyword: str) -> str:
    """The words of a source's line `// [KEYWORD WORDS]`, if it has one."""
    text = source.read_text(encoding="utf-8")
    found = re.search(rf"^// \[{keyword} (.*)\]", text, re.MULTILINE)
    return found[1] if found else ""


def _sources_in(folder: Path) -> list[Path]:
    return [*folder.glob("*.cpp"), *folder.glob("*.cu")]


@dataclass(frozen=True)
class Program:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def chapter(self) -> Path:
        return self.folder.parents[1]

    def _walk(self) -> tuple[set[Path], set[str]]:
        """Its folder and the neighbours it reaches, and all the words they declare."""
        folders: set[Path] = set()
        words: set[str] = set()
        pending = {self.folder}
        while pending:
            folders.add(folder := pending.pop())
            for source in _sources_in(folder):
                words.update(declared(source, "uses").split())
            neighbours = (self.folder.with_name(word) for word in words)
            pending = {path for path in neighbours if path.is_dir()} - folders
        return folders, words

    def uses(self) -> set[str]:
        return self._walk()[1]

    def sources(self) -> list[Path]:
        """What is compiled into it, apart from ladders."""
        return [
            file
            for folder in self._walk()[0]
            for file in _sources_in(folder)
            if file.name != "main.cpp" or folder == self.folder
        ]


@dataclass(frozen=True)
class Recording:
    """A table in record.toml: a command whose output the pages can show."""

    name: str
    program: Program
    args: str = ""
    ranks: int | None = None
    status: int = 0

    @property
    def arguments(self) -> list[str]:
        return shlex.split(self.args)

    @property
    def command(self) -> str:
        ranks = f" --ranks {self.ranks}" if self.ranks else ""
        args = f" -- {self.args}" if self.args else ""
        return f"./course run {self.program.name}{ranks}{args}"


def programs(*chapters: Path) -> list[Program]:
    mains = (main for each in chapters for main in each.glob("programs/*/main.cpp"))
    return [Program(main.parent) for main in sorted(mains)]


def recordings(chapter: Path) -> list[Recording]:
    return [
        Recording(name, program, **table)
        for program in programs(chapter)
        if (file := program.folder / "record.toml").exists()
        for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items()
    ]
