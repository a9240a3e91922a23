"""Bar charts of a ladder, and line charts of a sweep of sizes.

Bars are plain HTML, so that they fit a telephone with their text at full size.
"""

import math
from collections.abc import Callable, Sequence
from html import escape
from itertools import cycle
from pathlib import Path

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from . import plot, provenance, units
from .diagrams import with_own_ids
from .metrics import Metric
from .page import BookError, Directive, Page, raw
from .plot_svg import cached_svg
from .records import Record
from .selection import OPTIONS, Selection

_WIDEST_LINEAR_RANGE = 50
# The peers have the same colours in every chart; the lessons' rungs take the others.
PEER_COLOURS = {
    "library": "green",
    "vendor": "orange",
    "copy": "grey",
    "copy_graph": "ink",
}
_RUNG_COLOURS = ("blue", "purple", "red", "ink")


def _scale(written: str) -> str:
    return str(directives.choice(written, ("log", "linear")))


def legend_of(entries: list[tuple[str, str]], cards: Sequence[Record] = ()) -> str:
    """Several cards get a line of their own, with each one's dashes and marker."""
    named = [(plot.card_key(i), escape(card.card)) for i, card in enumerate(cards)]
    lines = [entries, named] if len(cards) > 1 else [entries]
    spans = ("".join(f"<span>{key}{text}</span>" for key, text in e) for e in lines)
    return f'<div class="chart-legend">{"<hr>".join(spans)}</div>'


def drawing(
    chart: Directive, name: str, draw: Callable[..., None], *data: object
) -> str:
    """The SVG, which a screen reader calls by the caption, or else by `name`."""
    svg = cached_svg(Path(chart.env.doctreedir) / "charts", draw, *data)
    svg = with_own_ids(svg, f"chart{chart.env.new_serialno('chart')}")
    alt = escape(" ".join(n.astext() for n in chart.inline(" ".join(chart.content))))
    return svg.replace("<svg", f'<svg role="img" aria-label="{alt or name}"', 1)


class Chart(Directive):
    required_arguments = 1
    option_spec = OPTIONS | {"scale": _scale}

    def draw(self, chosen: Selection, metric: Metric, log: bool) -> str:
        raise NotImplementedError

    def build(self, page: Page) -> list[nodes.Node]:
        chosen = Selection(page, self.arguments[0], self.options)
        metric, *more = chosen.metrics("bandwidth")
        if more:
            raise BookError("a chart can :show: only one thing")
        self.values = {
            (index, rung, case): value
            for index, card in enumerate(chosen.cards)
            for rung in chosen.rungs
            for case in chosen.cases
            if (value := chosen.value(metric, card, rung, case)) is not None
        }
        if not self.values:
            raise BookError("these rungs and the baseline have no case in common")
        wide = max(self.values.values()) > _WIDEST_LINEAR_RANGE * min(
            self.values.values()
        )
        log = self.options.get("scale", "log" if wide else "linear") == "log"
        remarks = [page.say("lower" if metric.name == "time" else "higher")]
        remarks += [page.say("log")] * log
        if len(chosen.cases) == 1:
            case = escape(units.case_label(chosen.cases[0]))
            remarks.insert(0, f"{chosen.cases_html} {case}")
        title = f"<b>{chosen.title_html(metric)}</b> {' · '.join(remarks)}"
        html = f'<p class="chart-title">{title}</p>{self.draw(chosen, metric, log)}'
        figure = self.figure("chart", raw(html))
        notes = chosen.notes() if isinstance(self, Bars) else []
        return [provenance.add_to(figure, page, chosen.cards, notes)]


class Bars(Chart):
    def _bar(self, value: float | None, log: bool) -> str:
        if value is None:
            return ""
        top = max(self.values.values())
        style = f"--share:{value / top:.4f}"
        if log:
            # The bar starts at a power of ten and has a notch at each further one.
            floor = math.floor(math.log10(min(self.values.values()) / 1.5))
            decades, most = math.log10(value) - floor, math.log10(top) - floor
            style = f"--share:{decades / most:.4f};--decades:{decades:.4f}"
        return f'<i style="{style}"></i>'

    def draw(self, chosen: Selection, metric: Metric, log: bool) -> str:
        if len(chosen.cases) != 1:
            raise BookError(f"{{bars}} needs one of :cases: {' '.join(chosen.cases)}")
        # A colour is a rung, and a kind of filling is a card.
        cards = [(c, provenance.classes(c, not i)) for i, c in enumerate(chosen.cards)]
        html, case = "", chosen.cases[0]
        for rung in chosen.rungs:
            tone = f"--tone:var(--{PEER_COLOURS.get(rung, 'blue')})"
            html += f'<dt>{chosen.rung_html(rung)}</dt><dd style="{tone}">'
            for index, (card, kind) in enumerate(cards):
                html += f'<div class="{kind}" title="{escape(card.gpu)}">'
                html += self._bar(self.values.get((index, rung, case)), log)
                html += f"{chosen.text(metric, card, rung, case)}</div>"
            html += "</dd>"
        keys = [(f'<i class="{kind}"></i>', escape(card.card)) for card, kind in cards]
        legend = legend_of(keys) if len(cards) > 1 else ""
        return f'{legend}<dl class="bars{" log" * log}">{html}</dl>'


class Sweep(Chart):
    def draw(self, chosen: Selection, metric: Metric, log: bool) -> str:
        if len(chosen.cases) < 2:
            raise BookError("a {sweep} needs at least two cases")
        lines, legend = [], []
        spare = cycle(_RUNG_COLOURS)
        for rung in chosen.rungs:
            colour = PEER_COLOURS.get(rung) or next(spare)
            legend.append((plot.key(plot.Line((), colour, 0)), chosen.rung_html(rung)))
            for index, card in enumerate(chosen.cards):
                points = sorted(
                    (units.size_of(card.smaller.get(case, case)), value)
                    for case in chosen.cases
                    if (value := self.values.get((index, rung, case))) is not None
                )
                if points:
                    lines.append(plot.Line(tuple(points), colour, index, card=index))
        marks = {units.size_of(case): units.case_label(case) for case in chosen.cases}
        svg = drawing(self, metric.name, plot.sweep, lines, marks, metric.name, log)
        axis = f'<p class="chart-axis">{chosen.cases_html}</p>'
        return legend_of(legend, chosen.cards) + svg + axis


def setup(app: Sphinx) -> None:
    app.add_directive("bars", Bars)
    app.add_directive("sweep", Sweep)
