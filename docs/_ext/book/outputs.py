"""Shows what a program printed when it was recorded."""

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from course_cli.reports import EXECUTOR

from . import provenance, records
from .listings import title_bar
from .page import BookError, Directive, Page

_GAP = "...\n"
_PAGE_COLUMNS = 88


def recorded(page: Page, written: str) -> records.Record:
    """A report by the executor, or else the reference card's output."""
    chapter, name = page.chapter(written)
    for file in page.glob(chapter / "results" / EXECUTOR / "output", f"{name}.json"):
        return records.load(page, file, None)
    return records.reference(page, written, None)


def _line_with(words: str, lines: list[str], start: int) -> int:
    for index in range(start, len(lines)):
        if words in lines[index]:
            return index
    raise BookError(f"the output has no line with '{words}' where the excerpt needs it")


def excerpt(printed: str, first: str | None, stop: str | None) -> str:
    """From the line with `first` up to the next with `stop`. Gaps are marked."""
    lines = printed.splitlines(keepends=True)
    start = _line_with(first, lines, 0) if first else 0
    end = _line_with(stop, lines, start + 1) if stop else len(lines)
    kept = "".join(lines[start:end])
    if stop:
        kept = kept.rstrip() + "\n" + _GAP
    return _GAP + kept if start else kept


def transcript(
    directive: Directive, page: Page, record: records.Record
) -> nodes.figure:
    command, printed, status = record.output
    first, stop = (directive.options.get(key) for key in ("from", "until"))
    printed = excerpt(printed, first, stop)
    bar = title_bar(nodes.literal("", f"$ {command}"))
    if status:
        bar += nodes.inline("", page.say("status", status=status))
    text = nodes.literal_block(printed, printed, language="text")
    if any(len(line) > _PAGE_COLUMNS for line in printed.splitlines()):
        text["classes"].append("wide")
    return provenance.add_to(directive.figure("output", bar, text), page, [record])


class Output(Directive):
    required_arguments = 1
    option_spec = {  # noqa: RUF012
        "name": directives.unchanged,
        "from": directives.unchanged_required,
        "until": directives.unchanged_required,
    }

    def build(self, page: Page) -> list[nodes.Node]:
        return [transcript(self, page, recorded(page, self.arguments[0]))]


def setup(app: Sphinx) -> None:
    app.add_directive("output", Output)
