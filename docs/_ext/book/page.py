"""What directives and roles know about the page they are on, and how they fail."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from docutils import nodes
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole

from .words import WORDS, say

T = TypeVar("T")
Question = tuple[Callable[..., object], tuple[Hashable, ...]]
logger = logging.getLogger(__name__)


class BookError(Exception):
    """An author's mistake. It fails the build, naming the page and the line."""


class Unrecorded(Exception):
    """The result belongs to a chapter that says it has not been recorded yet.

    Its argument, if any, is the command that would print it.
    """


@dataclass
class Notes:
    """What is remembered about a page from one build to the next."""

    answers: dict[Question, object]
    listed: set[Path]


def notes(env: BuildEnvironment) -> dict[str, Notes]:
    return cast(dict[str, Notes], vars(env).setdefault("book_notes", {}))


@cache
def answer(question: Question) -> Any:
    function, arguments = question
    return function(*arguments)


def language_of(config: Config) -> str:
    return "zh" if config.language.startswith("zh") else "en"


def stamp(file: Path) -> tuple[int, int] | None:
    return (file.stat().st_mtime_ns, file.stat().st_size) if file.is_file() else None


def _glob(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern))


class Page:
    """The page being read. It notices changes to the files reached through it."""

    def __init__(self, env: BuildEnvironment) -> None:
        self.root = Path(env.srcdir)
        self.folder = Path(env.doc2path(env.docname)).parent
        self.language = language_of(env.config)
        self.notes = notes(env).setdefault(env.docname, Notes({}, set()))

    def ask(self, function: Callable[..., T], *arguments: Hashable) -> T:
        """Calls `function`; the page is read again whenever the answer changes."""
        value: T = answer((function, arguments))
        self.notes.answers[function, arguments] = value
        return value

    def glob(self, folder: Path, pattern: str) -> list[Path]:
        return self.ask(_glob, folder, pattern)

    def require(self, file: Path) -> Path:
        if self.ask(stamp, file) is None:
            raise BookError(f"there is no file {self.name(file)}")
        return file

    def read(self, file: Path) -> str:
        return self.require(file).read_text(encoding="utf-8")

    def path(self, written: str) -> Path:
        """A path from the page's folder, or from the root if it starts with a slash."""
        base = self.root if written.startswith("/") else self.folder
        path = (base / written.lstrip("/")).resolve()
        if not path.is_relative_to(self.root):
            raise BookError(f"{written} is outside the project")
        return path

    def name(self, file: Path) -> str:
        return file.relative_to(self.root).as_posix()

    def chapters(self) -> list[Path]:
        return [page.parent for page in self.glob(self.root, "chapters/*/index.en.md")]

    def chapter(self, written: str) -> tuple[Path, str]:
        """Splits `[CHAPTER:]NAME` into the chapter's folder and the name."""
        chapter, _, name = written.rpartition(":")
        if not chapter and self.folder.parent.name != "chapters":
            raise BookError(f"outside a chapter, write CHAPTER:{name}")
        return (self.root / "chapters" / chapter if chapter else self.folder), name

    def say(self, key: str, **values: object) -> str:
        return say(self.language, key, **values)

    def translate(self, kind: str, name: str) -> str:
        """What `words.py` calls this name of this kind, or else the name itself."""
        return self.say(key) if (key := f"{kind} {name}") in WORDS else name


class Directive(SphinxDirective):
    """A directive whose content, if any, is its caption."""

    has_content = True

    def build(self, page: Page) -> list[nodes.Node]:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        try:
            return self.build(Page(self.env))
        except Unrecorded as missing:
            gap = nodes.paragraph("", Page(self.env).say("unrecorded") + " ")
            gap += [nodes.literal("", command) for command in missing.args]
            return [self.figure("unrecorded", gap)]
        except BookError as error:
            logger.error("%s", error, location=self.get_location())
            return []

    def inline(self, text: str) -> list[nodes.Node]:
        return self.parse_inline(text, lineno=self.lineno)[0]

    def figure(self, kind: str, *parts: nodes.Node) -> nodes.figure:
        """The parts, with the caption below them and any `:name:` as their label."""
        figure = nodes.figure("", *parts, classes=[kind])
        if caption := "\n".join(self.content).strip():
            figure += nodes.caption("", "", *self.inline(caption))
        self.set_source_info(figure)
        self.add_name(figure)
        return figure


class Role(SphinxRole):
    def build(self, page: Page) -> nodes.Node:
        raise NotImplementedError

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        try:
            return [self.build(Page(self.env))], []
        except Unrecorded:
            gap = Page(self.env).say("unrecorded")
            return [nodes.inline("", gap, classes=["unrecorded"])], []
        except BookError as error:
            logger.error("%s", error, location=self._location())
            return [nodes.problematic(self.rawtext, self.text)], []

    def _location(self) -> str:
        """MyST knows only where the paragraph starts, so look from there on."""
        source = Path(self.env.doc2path(self.env.docname))
        lines = source.read_text(encoding="utf-8").split("\n")
        written = f"{{{self.name}}}`{self.text}`"
        later = range(max(self.lineno - 1, 1), len(lines) + 1)
        line = next((n for n in later if written in lines[n - 1]), self.lineno)
        return f"{source}:{line}"


def raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")
