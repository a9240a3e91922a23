"""Draws line charts, in which each card has its own dashes and marker."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from . import units
from .metrics import METRICS, Metric
from .plot_svg import placeholder

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Size = TypeVar("Size", int, float)
DASHES = ((), (4, 2), (1, 2), (4, 2, 1, 2))
# For each card: matplotlib's marker, and the same shape for a legend.
_MARKERS = (
    ("o", "M9 4a3 3 0 1 0 6 0a3 3 0 1 0-6 0"),
    ("s", "M9 1h6v6h-6z"),
    ("^", "M12 0.5l4 7h-8z"),
    ("D", "M12 0l4 4l-4 4l-4-4z"),
)


@dataclass(frozen=True)
class Line:
    points: tuple[tuple[float, float], ...]
    colour: str
    dashes: int
    dots: bool = True
    card: int = 0  # Its place among the cards of a chart, which picks its marker.


def key(line: Line) -> str:
    """A short piece of the line, for the legend."""
    dashes = " ".join(str(2 * n) for n in DASHES[line.dashes % len(DASHES)]) or "none"
    style = f"stroke:var(--{line.colour});stroke-dasharray:{dashes}"
    return f'<svg viewBox="0 0 24 8"><path d="M0 4H24" style="{style}"/></svg>'


def card_key(card: int) -> str:
    """The line and the marker of one card among several."""
    fill = "pst-color-background" if card else "ink"
    style = f"stroke:var(--ink);stroke-width:1;fill:var(--{fill})"
    marker = f'<path d="{_MARKERS[card % len(_MARKERS)][1]}" style="{style}"/>'
    line = key(Line((), "ink", card)).replace("<svg", '<svg class="thin"')
    return line.replace("</svg>", f"{marker}</svg>")


def card_style(card: int, colour: str) -> dict[str, Any]:
    """The reference card is drawn solid and on top; the others are thin and hollow."""
    return {
        "color": placeholder(colour),
        "marker": _MARKERS[card % len(_MARKERS)][0],
        "markerfacecolor": "none" if card else placeholder(colour),
        "markeredgewidth": 0.7 if card else 1,
        "linewidth": 0.9 if card else 1.5,
        "zorder": 2 if card else 2.1,
    }


def _spaced(marks: Mapping[Size, str], log: bool = True) -> dict[Size, str]:
    """The marks that have room for their labels, taking the short labels first."""
    places = {x: math.log(x) if log else x for x in marks if x or not log}
    width = (max(places.values()) - min(places.values())) / 44  # Of one character.
    kept: dict[Size, str] = {}
    for x in sorted(places, key=lambda x: (len(marks[x]), x)):
        if all(
            abs(places[x] - places[other]) > width * (len(marks[x] + text) + 2) / 2
            for other, text in kept.items()
        ):
            kept[x] = marks[x]
    return kept


def mark_values(axes: "Axes", metric: Metric) -> None:
    axes.yaxis.set_major_formatter(
        lambda value, _: units.without_zeros(metric.text(value)) if value else "0"
    )


def _draw_lines(axes: "Axes", lines: list[Line], log_x: bool, log_y: bool) -> None:
    axes.set(xscale="log" if log_x else "linear", yscale="log" if log_y else "linear")
    for line in lines:
        axes.plot(
            *zip(*line.points, strict=True),
            **card_style(line.card, line.colour),
            dashes=DASHES[line.dashes % len(DASHES)],
            markersize=4,
            markevery=None if line.dots else [],
        )
    if not log_y:
        axes.set_ylim(1.06 * min(axes.dataLim.ymin, 0), 1.06 * axes.dataLim.ymax or 1)
        axes.locator_params(axis="y", nbins=6)


def _plain(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:g}"


def columns(axes: "Axes", lines: list[Line], log_x: bool, log_y: bool) -> None:
    """Plain numbers on both axes; x is marked where there are points."""
    from matplotlib.ticker import LogLocator

    _draw_lines(axes, lines, log_x, log_y)
    across = {x for line in lines for x, _ in line.points}
    labels = {
        x: units.case_label(f"{x:.0f}") if x.is_integer() else _plain(x) for x in across
    }
    marks = _spaced(labels, log_x)
    axes.set_xticks(list(marks), list(marks.values()))
    if log_y and axes.dataLim.ymax < 300 * axes.dataLim.ymin:
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=12))
    axes.yaxis.set_major_formatter(lambda value, _: _plain(value))


def sweep(
    axes: "Axes", lines: list[Line], marks: dict[int, str], metric_name: str, log: bool
) -> None:
    _draw_lines(axes, lines, True, log)
    if metric_name == "speedup":
        axes.axhline(1, color=placeholder("grey"), linewidth=1, zorder=1.9)
    marks = _spaced(marks)
    axes.set_xticks(list(marks), list(marks.values()))
    mark_values(axes, METRICS[metric_name])
