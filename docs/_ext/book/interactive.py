"""A figure to play with. The page holds a static picture, which scripts replace."""

import json
import re
from html import escape
from pathlib import Path

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from . import provenance
from .assets import load_on_demand
from .interactive_data import READERS, Recordings
from .page import BookError, Directive, Page, Unrecorded, raw
from .records import Json, Record

# tests/site/test_figure_stills.py draws these. A line may begin with its language.
STILLS = Path(__file__).with_name("stills")
SHARED_FILES = ("interactive.css", "figures.js", "draw.js", "widgets.js", "mount.js")
_FIGURE = re.compile(r'<div data-figure="(\w+)"')


def _read(file: Path) -> str | None:
    return file.read_text(encoding="utf-8") if file.is_file() else None


def _still(page: Page, name: str) -> str:
    text = page.ask(_read, STILLS / f"{name}.txt") if name.isalpha() else None
    if text is None:
        known = ", ".join(sorted(file.stem for file in STILLS.glob("*.txt")))
        raise BookError(f"there is no interactive figure {name} (has: {known})")
    other = "en" if page.language == "zh" else "zh"
    lines = (line for line in text.splitlines() if not line.startswith(f"{other} "))
    return "".join(line.removeprefix(f"{page.language} ") for line in lines)


def _recorded(page: Page, name: str) -> tuple[Json | None, list[Record]]:
    """The figure's measurements, if it has any yet, and the records to credit."""
    read = Recordings(page)
    try:
        data = READERS[name](read) if name in READERS else None
    except Unrecorded:
        return None, []
    # One line will do for a card's results, but a stale one must not hide.
    lines: dict[str, Record] = {}
    for record in read.used.values():
        if lines.setdefault(record.gpu, record).is_current and not record.is_current:
            lines[record.gpu] = record
    return data, list(lines.values())


class Interactive(Directive):
    """Its content is a question, and then an {answer}."""

    required_arguments = 1
    option_spec = {  # noqa: RUF012
        "alt": directives.unchanged_required,
        "name": directives.unchanged,
    }

    def build(self, page: Page) -> list[nodes.Node]:
        name = self.arguments[0]
        still = _still(page, name)
        content = self.parse_content_to_nodes()
        is_answered = len(content) > 1 and isinstance(content[-1], nodes.container)
        if "alt" not in self.options or not is_answered:
            raise BookError("an {interactive} needs :alt:, a question and an {answer}")
        data, used = _recorded(page, name)
        attributes = {
            "data-figure": name,
            "data-recorded": json.dumps(data),
            "id": f"interactive-{self.env.new_serialno('interactive')}",
            "role": "group",
            "aria-label": self.options["alt"],
        }
        written = " ".join(f'{k}="{escape(v)}"' for k, v in attributes.items())
        figure = nodes.figure(classes=["diagram", "interactive"])
        figure += raw(f'<p class="invitation">{page.say("try it")}</p>')
        advice = f'<noscript class="basis">{page.say("no scripts")}</noscript>'
        picture = raw(f"<div {written}>{still}{advice}</div>")
        figure += [*content[:-1], picture, content[-1]]
        self.set_source_info(figure)
        self.add_name(figure)
        return [provenance.add_to(figure, page, used) if used else figure]


def _needs(pagename: str, body: str) -> list[str]:
    names = sorted(set(_FIGURE.findall(body)))
    own = [f"{part}/{name}.js" for name in names for part in ("models", "views")]
    return [f"interactive/{file}" for file in (*SHARED_FILES, *own)] if own else []


def setup(app: Sphinx) -> None:
    app.add_directive("interactive", Interactive)
    load_on_demand(app, _needs)
