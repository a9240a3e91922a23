"""Puts rungs on a roofline: their recorded rates against the bytes that they moved."""

import re
from collections.abc import Iterator
from html import escape

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from . import provenance, records, units
from .charts import PEER_COLOURS, drawing, legend_of
from .metrics import METRICS
from .page import BookError, Directive, Page, raw
from .plot_roofline import Point, Roof, roofline
from .records import Record, Row
from .selection import Selection


def _rate(written: str, known: dict[str, float]) -> float:
    match = re.fullmatch(r"(\d+(?:\.\d+)?) (\S+)", written)
    if not (match and float(match[1]) and match[2] in known):
        raise BookError(f"'{written}' is not a rate in {' or '.join(known)}")
    return float(match[1]) * known[match[2]]


def bytes_moved(terms: str, row: Row) -> float:
    """The sum of terms such as `dram_bytes` or `32*load_sectors`."""
    total = 0.0
    for term in terms.split():
        match = re.fullmatch(r"(?:(\d+)\*)?(\w+)", term)
        if not (match and match[2] in row):
            raise BookError(f"there is no counter {term} (has: {', '.join(row)})")
        total += int(match[1] or 1) * row[match[2]]
    if not total:
        raise BookError(f"a rung with no {terms} has no place on a roofline")
    return total


def own_roof(record: Record, level: str) -> tuple[float, float] | None:
    """The FP32 rate and the bandwidth of `l1` or `dram`, if the card reported them."""
    slope = "l1_bytes_per_second" if level == "l1" else "peak_bytes_per_second"
    flops, bandwidth = (float(record.context.get(k, 0)) for k in ("peak_flops", slope))
    return (flops, bandwidth) if flops and bandwidth else None


class Roofline(Directive):
    """The options give the reference card's roof. Other cards report their own."""

    required_arguments = 1
    option_spec = dict.fromkeys(
        ("rungs", "cases", "vendor", "name", "bytes", "flops", "bandwidth"),
        directives.unchanged_required,
    )

    def _roof(self, peak: float) -> tuple[float, float]:
        flops = _rate(self.options["flops"], units.FLOPS)
        if "bandwidth" in self.options:
            return flops, _rate(self.options["bandwidth"], units.BYTES_PER_SECOND)
        if not peak:
            raise BookError("this result records no peak bandwidth; give :bandwidth:")
        return flops, peak

    def _roofs(self, cards: list[Record], peak: float) -> list[Roof]:
        level = "l1" if "bandwidth" in self.options else "dram"
        roofs = [self._roof(peak), *(own_roof(card, level) for card in cards[1:])]
        return [Roof(*roof, card) for card, roof in enumerate(roofs) if roof]

    def _points(
        self, chosen: Selection, timed: Record, counted: Record, card: int
    ) -> Iterator[Point]:
        for number, rung in enumerate(chosen.rungs, 1):
            key = (rung, chosen.cases[0])
            if card == 0 or key in timed.rows:
                row, colour = timed.row(*key), PEER_COLOURS.get(rung, "blue")
                moved = bytes_moved(self.options["bytes"], counted.row(*key))
                rate = METRICS["flops"].value(row, row)
                yield Point(row["flops"] / moved, rate, colour, number, card)

    def _title(self, chosen: Selection, roof: Roof, whose: str) -> str:
        page, slope = chosen.page, METRICS["bandwidth"].text(roof.bandwidth)
        flat = METRICS["flops"].text(roof.flops)
        remarks = (
            f"{page.say('case')} {escape(units.case_label(chosen.cases[0]))}",
            page.say("roof", card=escape(whose), bandwidth=slope, flops=flat),
            page.say("log"),
        )
        title = f"<b>{page.say('flops')}</b> {' · '.join(remarks)}"
        return f'<p class="chart-title">{title}</p>'

    def build(self, page: Page) -> list[nodes.Node]:
        if not {"bytes", "flops"} <= self.options.keys():
            raise BookError("a {roofline} needs :bytes: and :flops:")
        chosen = Selection(page, self.arguments[0], self.options, records.counters)
        if len(chosen.cases) != 1:
            cases = " ".join(chosen.cases)
            raise BookError(f"{{roofline}} needs one of :cases: {cases}")
        keys = {(rung, chosen.cases[0]) for rung in chosen.rungs}
        first, *others = records.all_cards(page, self.arguments[0], records.timings)
        cards = [first, *(card for card in others if keys & card.rows.keys())]
        counters = {c.gpu: c for c in chosen.cards if keys <= c.rows.keys()}
        points: list[Point] = []
        shown, notes = [], []
        for index, card in enumerate(cards):
            counted = counters.get(card.gpu, chosen.cards[0])
            points += self._points(chosen, card, counted, index)
            is_borrowed = index and counted is chosen.cards[0]
            notes += [page.say("borrowed bytes", card=first.card)] * bool(is_borrowed)
            # Stale counters must not hide behind current times.
            is_hidden = card.is_current and not (is_borrowed or counted.is_current)
            shown += [card, counted] if is_hidden else [card]
        roofs = self._roofs(cards, first.row(*min(keys))["peak"])
        legend = [
            (f'<b style="color:var(--{p.colour})">{p.number}</b> ', chosen.rung_html(r))
            for p, r in zip(points, chosen.rungs, strict=False)
        ]
        html = self._title(chosen, roofs[0], first.card)
        html += legend_of(legend, cards)
        html += drawing(self, "roofline", roofline, points, roofs)
        html += f'<p class="chart-axis">{page.say("intensity")}</p>'
        figure = self.figure("chart", raw(html))
        return [provenance.add_to(figure, page, shown, notes[:1])]


def setup(app: Sphinx) -> None:
    app.add_directive("roofline", Roofline)
