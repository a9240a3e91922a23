"""Runs matplotlib, for SVG that takes its colours from the page's theme."""

import hashlib
import io
import re
from collections.abc import Callable
from pathlib import Path

_COLOURS = ("blue", "orange", "green", "purple", "red", "grey", "ink", "rule")


def placeholder(colour: str) -> str:
    """What matplotlib draws with, until the theme's colour takes its place."""
    return f"#0101{_COLOURS.index(colour):02x}"


def _svg(draw: Callable[..., None], data: tuple[object, ...]) -> str:
    # Imported here because that takes a second, and most builds draw nothing.
    import matplotlib
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.1))
    axes = figure.add_axes((0.17, 0.11, 0.78, 0.86), frameon=False)
    draw(axes, *data)
    axes.minorticks_off()
    axes.tick_params(length=0, pad=6, labelcolor=placeholder("ink"))
    axes.grid(color=placeholder("rule"), linewidth=0.7)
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
        svg = svg.replace(placeholder(name), f"var(--{name})")
    return svg


def cached_svg(cache: Path, draw: Callable[..., None], *data: object) -> str:
    """What `draw(axes, *data)` draws. The data's `repr` must identify it."""
    code = b"".join(
        file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))
    )
    digest = hashlib.sha256(code + repr((draw.__name__, data)).encode())
    file = cache / f"{digest.hexdigest()[:24]}.svg"
    if not file.exists():
        cache.mkdir(exist_ok=True)
        file.write_text(_svg(draw, data), encoding="utf-8")
    return file.read_text(encoding="utf-8")
