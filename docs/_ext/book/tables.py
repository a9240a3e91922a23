"""Tables of recorded timings and of profiler counters."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from . import provenance, records, units
from .metrics import Metric
from .page import BookError, Directive, Page, raw
from .records import Record
from .selection import GAP, OPTIONS, Selection


@dataclass(frozen=True)
class Column:
    title: str  # In HTML.
    text: Callable[[Record, str, str], str]  # For a card, a rung and a case.
    baseline: str = ""  # The rung that it compares with, if any.


def _heading(html: str, scope: str, columns: int = 1, rows: int = 1) -> str:
    return f'<th scope="{scope}" colspan="{columns}" rowspan="{rows}">{html}</th>'


def _card_heading(chosen: Selection, card: Record) -> str:
    """On a telephone, the reader's only card goes by a shorter name."""
    is_only = [each for each in chosen.cards if each.is_readers] == [card]
    short = f' data-short="{chosen.page.say("just yours")}"' * is_only
    return f'<th scope="row" class="gpu"{short}><span>{escape(card.card)}</span></th>'


def _table(chosen: Selection, columns: list[Column]) -> str:
    """Rungs run down the side and cases along the top; a sweep of sizes is turned."""
    rungs = {rung: chosen.rung_html(rung) for rung in chosen.rungs}
    cases = {case: escape(units.case_label(case)) for case in chosen.cases}
    turned = len(cases) > max(len(rungs), 4)
    down, along = (cases, rungs) if turned else (rungs, cases)
    side = [chosen.cases_html if turned else chosen.page.say("rung")]
    side += ["GPU"] * (len(chosen.cards) > 1)
    # The baseline gets no column in which to be compared with itself.
    groups = {
        g: kept for g in along if (kept := [c for c in columns if c.baseline != g])
    }
    prefix = "" if turned else f"{chosen.cases_html} "
    html = "<thead><tr>" + "".join(_heading(t, "col", rows=2) for t in side)
    for group, kept in groups.items():
        html += _heading(prefix + along[group], "colgroup", columns=len(kept))
    html += "</tr><tr>"
    html += "".join(_heading(c.title, "col") for kept in groups.values() for c in kept)
    html += "</tr></thead>"
    for row, title in down.items():
        html += "<tbody>"
        for index, card in enumerate(chosen.cards):
            html += f'<tr class="{provenance.classes(card, not index)}">'
            html += "" if index else _heading(title, "row", rows=len(chosen.cards))
            if len(chosen.cards) > 1:
                html += _card_heading(chosen, card)
            for group, kept in groups.items():
                rung, case = (group, row) if turned else (row, group)
                html += "".join(f"<td>{c.text(card, rung, case)}</td>" for c in kept)
            html += "</tr>"
        html += "</tbody>"
    return f'<div class="scrolls" tabindex="0"><table>{html}</table></div>'


class Table(Directive):
    required_arguments = 1

    def show(self, chosen: Selection, columns: list[Column]) -> list[nodes.Node]:
        figure = self.figure("results", raw(_table(chosen, columns)))
        return [provenance.add_to(figure, chosen.page, chosen.cards, chosen.notes())]


def timing_column(chosen: Selection, metric: Metric) -> Column:
    baseline = chosen.baseline if metric.name == "speedup" else ""
    return Column(chosen.title_html(metric), partial(chosen.text, metric), baseline)


class Results(Table):
    option_spec = OPTIONS

    def build(self, page: Page) -> list[nodes.Node]:
        chosen = Selection(page, self.arguments[0], self.options)
        metrics = chosen.metrics(
            "time bandwidth share" if len(chosen.cases) == 1 else "time"
        )
        return self.show(chosen, [timing_column(chosen, each) for each in metrics])


def counters_of(chosen: Selection) -> list[str]:
    return list(dict.fromkeys(k for row in chosen.cards[0].rows.values() for k in row))


def counter_column(chosen: Selection, metric: str, title: str) -> Column:
    if metric not in (known := counters_of(chosen)):
        raise BookError(f"there is no counter {metric} (has: {', '.join(known)})")

    def text(card: Record, rung: str, case: str) -> str:
        value = card.rows.get((rung, case), {}).get(metric)
        chosen.has_gaps |= value is None
        return GAP if value is None else units.count(value)

    return Column(escape(title.strip()), text)


class Counters(Table):
    option_spec = OPTIONS

    def build(self, page: Page) -> list[nodes.Node]:
        chosen = Selection(page, self.arguments[0], self.options, records.counters)
        metrics = self.options.get("show", "").split()
        titles = self.options.get("titles", "").split("|")
        if metrics and len(titles) == len(metrics) + 1:
            chosen.cases_html = escape(titles.pop(0).strip())
        if "titles" not in self.options or len(metrics) != len(titles):
            raise BookError("give :show: METRIC ... and as many :titles: TITLE | ...")
        columns = zip(metrics, titles, strict=True)
        return self.show(chosen, [counter_column(chosen, *each) for each in columns])


def setup(app: Sphinx) -> None:
    app.add_directive("results", Results)
    app.add_directive("counters", Counters)
