"""Shows everything that has been recorded, chapter by chapter."""

import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from twins import outline

from . import outputs, records, standing, tables
from .boxes import folded
from .metrics import METRICS
from .page import Page
from .records import Record
from .selection import Selection


def _title(page: Path) -> str:
    return outline.read(page)[0].heading.text


def _lessons(chapter: Path) -> dict[str, str]:
    """For each workload, the label of a section that shows it, or else quotes it."""
    pages = sorted(chapter.glob("*.en.md"), key=lambda p: (p.name != "index.en.md", p))
    shown: dict[str, str] = {}
    quoted: dict[str, str] = {}
    for sections in map(outline.read, pages):
        for section in sections:
            label = section.label or sections[0].label
            for item in (*section.blocks, *section.numbers):
                if use := re.match(r"\{(?:results|bars|sweep)\} (\w+)", item.text):
                    shown.setdefault(use[1], label)
                elif use := re.match(r"\{\w+\}`(\w+)/", item.text):
                    quoted.setdefault(use[1], label)
    return quoted | shown


def _section(name: str, title: nodes.Node) -> nodes.section:
    heading = nodes.title("", "", title)
    return nodes.section("", heading, ids=[nodes.make_id(f"results-{name}")])


def _time_and_standing(chosen: Selection) -> tables.Column:
    time = tables.timing_column(chosen, METRICS["time"])

    def text(card: Record, rung: str, case: str) -> str:
        speedup = standing.speedups(card).get(card.smaller.get(case, case))
        if speedup is None or rung != "library":
            return time.text(card, rung, case)
        ratio = METRICS["speedup"].text(speedup)
        mark = f'<b class="{standing.tone(speedup)}">{ratio}</b>'
        return f"{mark} {time.text(card, rung, case)}"

    return tables.Column(time.title, text)


class AllResults(tables.Table):
    required_arguments = 0
    has_content = False

    def _timings(self, page: Page, written: str) -> nodes.section:
        chapter, name = page.chapter(written)
        chosen = Selection(page, written, {})
        workload = name.removesuffix(f"_{chosen.cards[0].context.get('timing')}")
        note = nodes.paragraph(classes=["whence"])
        lessons = page.ask(_lessons, chapter)
        if label := lessons.get(name, lessons.get(workload)):
            note += self.inline(f"{page.say('explained')}[](#{label})")
            note += nodes.Text(" · ")
        note += nodes.Text(page.say("repeat"))
        note += nodes.literal("", f"./course bench {workload}")
        section = _section(name, nodes.literal("", name))
        section += [note, *self.show(chosen, [_time_and_standing(chosen)])]
        return section

    def _counters(self, page: Page, written: str) -> nodes.Node:
        """A table for each case, since the counters alone fill the width."""
        rungs: dict[str, str] = {}
        for rung, case in records.reference(page, written, records.counters).rows:
            rungs[case] = f"{rungs.get(case, '')} {rung}"
        shown = []
        for case in rungs:
            options = {"cases": case, "rungs": rungs[case]}
            chosen = Selection(page, written, options, records.counters)
            metrics = tables.counters_of(chosen)
            columns = [tables.counter_column(chosen, each, each) for each in metrics]
            shown += self.show(chosen, columns)
        return folded(page.say("counters", name=page.chapter(written)[1]), *shown)

    def _chapter(self, page: Page, chapter: Path) -> nodes.section:
        index = page.require(chapter / f"index.{page.language}.md")
        section = _section(chapter.name, nodes.Text(page.ask(_title, index)))
        if records.awaits_recording(page, chapter):
            section += nodes.paragraph("", page.say("not run"), classes=["unrecorded"])
        if printed := [
            outputs.transcript(self, page, outputs.recorded(page, name))
            for name in records.names(page, chapter, None)
        ]:
            section += folded(page.say("outputs", count=len(printed)), *printed)
        for name in records.names(page, chapter, records.counters):
            section += self._counters(page, name)
        for name in records.names(page, chapter, records.timings):
            section += self._timings(page, name)
        return section

    def build(self, page: Page) -> list[nodes.Node]:
        sections = (self._chapter(page, chapter) for chapter in page.chapters())
        return [section for section in sections if len(section) > 1]


def setup(app: Sphinx) -> None:
    app.add_directive("all-results", AllResults)
