"""Draws lines with matplotlib, as SVG that takes its colours from the page's theme."""

import hashlib
import io
import math
import re
from dataclasses import dataclass
from pathlib import Path

from . import units
from .metrics import Metric

_COLOURS = ("blue", "orange", "green", "purple", "red", "grey", "ink", "rule")
_DASHES = ((), (4, 2), (1, 2), (4, 2, 1, 2))


@dataclass(frozen=True)
class Line:
    points: tuple[tuple[int, float], ...]
    colour: str
    dashes: int


def key(line: Line) -> str:
    """A short piece of the line, for the legend."""
    dashes = " ".join(str(2 * n) for n in _DASHES[line.dashes % len(_DASHES)]) or "none"
    style = f"stroke:var(--{line.colour});stroke-dasharray:{dashes}"
    return f'<svg viewBox="0 0 24 8"><path d="M0 4H24" style="{style}"/></svg>'


def _placeholder(colour: str) -> str:
    return f"#0101{_COLOURS.index(colour):02x}"


def _spaced(marks: dict[int, str]) -> dict[int, str]:
    """The marks that have room for their labels, taking the short labels first."""
    width = math.log(max(marks) / max(min(marks), 1)) / 45  # Of one character.
    kept: dict[int, str] = {}
    for size, label in sorted(marks.items(), key=lambda m: (len(m[1]), m[0])):
        if size and all(
            abs(math.log(size / other)) > width * (len(label) + len(text) + 2) / 2
            for other, text in kept.items()
        ):
            kept[size] = label
    return kept


def _svg(lines: list[Line], marks: dict[int, str], metric: Metric, log: bool) -> str:
    # Imported here because that takes a second, and most builds draw nothing.
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.1))
    axes = figure.add_axes((0.17, 0.11, 0.78, 0.86), frameon=False)
    axes.set(xscale="log", yscale="log" if log else "linear")
    for line in lines:
        colour = _placeholder(line.colour)
        dashes = _DASHES[line.dashes % len(_DASHES)]
        sizes, values = zip(*line.points, strict=True)
        axes.plot(sizes, values, color=colour, dashes=dashes, marker="o", markersize=4)
    if not log:
        axes.set_ylim(0, 1.06 * axes.dataLim.ymax)
        axes.locator_params(axis="y", nbins=6)
    if metric.name == "speedup":
        axes.axhline(1, color=_placeholder("grey"), linewidth=1, zorder=1.9)
    marks = _spaced(marks)
    axes.set_xticks(list(marks), list(marks.values()))
    axes.yaxis.set_major_formatter(
        lambda value, _: units.without_zeros(metric.text(value)) if value else "0"
    )
    axes.minorticks_off()
    axes.tick_params(length=0, pad=6, labelcolor=_placeholder("ink"))
    axes.grid(color=_placeholder("rule"), linewidth=0.7)
    file = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "superstep"}):
        figure.savefig(file, format="svg", transparent=True)
    svg = file.getvalue()
    # Its style sheet would apply to the whole page, and its font is not the page's.
    unwanted = (
        r"\A.*?(?=<svg)|<metadata>.*?</metadata>|<style.*?</style>|font[\w-]*:[^;\"]*;?"
    )
    svg = re.sub(unwanted, "", svg, flags=re.DOTALL)
    for name in _COLOURS:
        svg = svg.replace(_placeholder(name), f"var(--{name})")
    return svg


def cached_svg(
    cache: Path, lines: list[Line], marks: dict[int, str], metric: Metric, log: bool
) -> str:
    code = b"".join(
        file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))
    )
    digest = hashlib.sha256(code + repr((lines, marks, metric.name, log)).encode())
    file = cache / f"{digest.hexdigest()[:24]}.svg"
    if not file.exists():
        cache.mkdir(exist_ok=True)
        file.write_text(_svg(lines, marks, metric, log), encoding="utf-8")
    return file.read_text(encoding="utf-8")
