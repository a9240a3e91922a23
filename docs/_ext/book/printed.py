"""Plots a table that a recorded program printed, or quotes one of its cells."""

import re
from decimal import Decimal
from html import escape

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from . import plot, printed_table, provenance, records, units
from .charts import drawing, legend_of
from .numbers import measured
from .page import BookError, Directive, Page, Role, raw
from .records import Record

_COLOURS = ("blue", "orange", "green", "purple", "red", "grey")
_KINDS = ("measured", "predicted")
_SECONDS = units.SECONDS | {"us": 1e-6}


class Plot(Directive):
    required_arguments = 1
    option_spec = dict.fromkeys(
        ("x", *_KINDS, "log", "titles", "name"), directives.unchanged_required
    )

    def _series(self) -> list[tuple[str, str, bool]]:
        """Each column, its colour, and whether it is a prediction."""
        series = []
        for kind in _KINDS:
            columns = self.options.get(kind, "").split()
            if len(columns) > len(_COLOURS):
                raise BookError(
                    f"a plot takes {len(_COLOURS)} :{kind}: columns at most"
                )
            for column, colour in zip(columns, _COLOURS, strict=False):
                series.append((column, colour, kind == "predicted"))
        if not series or "x" not in self.options:
            raise BookError("a {plot} needs :x:, and :measured: or :predicted:")
        return series

    def _logarithmic(self, lines: list[plot.Line]) -> list[str]:
        axes: list[str] = self.options.get("log", "").split()
        if not set(axes) <= {"x", "y"}:
            raise BookError("write :log: x, :log: y or :log: x y")
        for axis in axes:
            if any(p["xy".index(axis)] <= 0 for line in lines for p in line.points):
                raise BookError(f"a logarithmic {axis} axis needs values above 0")
        return axes

    def _panel(self, page: Page, record: Record, titles: list[str]) -> tuple[str, str]:
        """The title and the legend; then the drawing."""
        series, x = self._series(), self.options["x"]
        table = printed_table.find(record.output[1], [x, *(each[0] for each in series)])
        lines = [
            plot.Line(tuple(table.points(x, y)), colour, int(dashed), dots=not dashed)
            for y, colour, dashed in series
        ]
        log = self._logarithmic(lines)
        remarks = {axis: page.say("log") * (axis in log) for axis in "xy"}
        across, up, *names = titles
        head = f'<p class="chart-title"><b>{up}</b> {remarks["y"]}</p>'
        head += legend_of(list(zip(map(plot.key, lines), names, strict=True)))
        svg = drawing(self, up, plot.columns, lines, "x" in log, "y" in log)
        below = " · ".join(filter(None, (across, remarks["x"])))
        return head, f'{svg}<p class="chart-axis">{below}</p>'

    def build(self, page: Page) -> list[nodes.Node]:
        """Each card has a drawing of its own, since colours and dashes are taken."""
        titles = [escape(t.strip()) for t in self.options.get("titles", "").split("|")]
        if len(titles) != 2 + len(self._series()):
            raise BookError("give :titles: X AXIS | Y AXIS | and one for each column")
        cards = records.all_cards(page, self.arguments[0], None)
        html, first = self._panel(page, cards[0], titles)
        panels = [first]
        for card in cards[1:]:
            try:
                panels.append(self._panel(page, card, titles)[1])
            except BookError:  # Another machine may have had nothing to measure.
                panels.append(f'<p class="chart-axis">{page.say("no plot")}</p>')
        for card, panel in zip(cards, panels, strict=True):
            name = f'<p class="chart-card">{escape(card.card)}</p>'
            html += name * (len(cards) > 1) + panel
        return [provenance.add_to(self.figure("chart", raw(html)), page, cards)]


def quoted(number: str, unit: str = "") -> str:
    """Three significant digits, but never more than the program printed."""
    is_coarse = len(Decimal(number).as_tuple().digits) < 3
    if unit in _SECONDS:
        text = units.with_unit(float(number) * _SECONDS[unit], units.SECONDS)
        return units.without_zeros(text) if is_coarse else text
    if is_coarse or re.fullmatch(r"[-+]?\d+", number):
        text = f"{Decimal(number):,f}"
    else:
        text = units.digits(float(number))
    return text + ("" if unit in ("", "×", "%") else "\N{NO-BREAK SPACE}") + unit


class Cell(Role):
    def build(self, page: Page) -> nodes.Node:
        if len(self.text.split()) not in (3, 4):
            raise BookError("write {cell}`NAME ROW COLUMN`, and a UNIT if it has one")
        name, row, column, *unit = self.text.split()
        record = records.reference(page, name, None)
        number = printed_table.find(record.output[1], [column]).cell(row, column)
        # A program's own timings may be the CPU's.
        return measured(page, quoted(number, *unit), record, on_host=True)


def setup(app: Sphinx) -> None:
    app.add_directive("plot", Plot)
    app.add_role("cell", Cell())
