"""Draws a roofline."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .metrics import METRICS
from .plot import DASHES, card_style, mark_values
from .plot_svg import placeholder

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Point:
    intensity: float
    flops: float
    colour: str
    number: int
    card: int = 0


@dataclass(frozen=True)
class Roof:
    flops: float
    bandwidth: float
    card: int = 0


def _is_crowded(point: Point, points: list[Point]) -> bool:
    """Whether another point, or its number, lies just to the right of this one."""
    return any(
        (other.intensity, other.flops) > (point.intensity, point.flops)
        and other.intensity < 1.5 * point.intensity
        and 0.75 < other.flops / point.flops < 1.33
        for other in points
    )


def _is_apart(point: Point, numbered: list[Point]) -> bool:
    """Whether no card's point for the same rung, close by, has the number already."""
    return not any(
        other.number == point.number
        and 0.7 < other.intensity / point.intensity < 1.43
        and 0.6 < other.flops / point.flops < 1.67
        for other in numbered
    )


def _height(points: list[Point], roofs: list[Roof]) -> float:
    """In inches: enough to keep apart two points whose rates differ by a fifth."""
    rates = [point.flops for point in points] + [roof.flops for roof in roofs]
    return min(max(2.3 * math.log10(max(rates) / min(rates)), 3.1), 4.8)


def roofline(axes: "Axes", points: list[Point], roofs: list[Roof]) -> None:
    """The numbered points, under roofs whose ridges are always in view."""
    from matplotlib.ticker import LogLocator

    axes.figure.figure.set_figheight(_height(points, roofs))
    across = [roof.flops / roof.bandwidth for roof in roofs]
    across += [point.intensity for point in points]
    left, right = min(across) / 2, max(across) * 2
    axes.set(xscale="log", yscale="log", xlim=(left, right))
    for roof in roofs:
        axes.plot(
            (left, roof.flops / roof.bandwidth, right),
            (left * roof.bandwidth, roof.flops, roof.flops),
            **card_style(roof.card, "ink"),
            markersize=0,
            dashes=DASHES[roof.card % len(DASHES)],
        )
    numbered: list[Point] = []
    for point in points:
        place = (point.intensity, point.flops)
        size = 6 if point.card else 5
        axes.plot(*place, **card_style(point.card, point.colour), markersize=size)
        numbered += [point] * _is_apart(point, numbered)
    for point in numbered:
        axes.annotate(
            str(point.number),
            (point.intensity, point.flops),
            (-8 if _is_crowded(point, numbered) else 8, -3),
            textcoords="offset points",
            ha="center",
            color=placeholder(point.colour),
        )
    for axis in (axes.xaxis, axes.yaxis):
        low, high = axis.get_data_interval()
        marks = (1, 2, 5) if high < 1000 * low else (1,)
        axis.set_major_locator(LogLocator(subs=marks, numticks=12))
    axes.xaxis.set_major_formatter(lambda value, _: f"{value:,g}")
    mark_values(axes, METRICS["flops"])
