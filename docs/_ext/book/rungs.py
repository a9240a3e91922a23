"""A rung is the file rungs/NN_name.cu, and NN is its place on the ladder."""

from pathlib import Path

from .page import BookError, Page

RUNGS = "**/rungs/[0-9]*_*.cu"


def name(rung: Path) -> str:
    return rung.stem.partition("_")[2]


def under(page: Page, folder: Path) -> list[Path]:
    """The rungs of a chapter or ladder, in order."""
    rungs = page.glob(folder, RUNGS)
    # A shorter number is a smaller one, so that 100 follows 90.
    return sorted(rungs, key=lambda r: (r.parent, r.name.index("_"), r.name))


def previous(page: Page, rung: Path) -> Path:
    ladder = [r for r in under(page, rung.parents[1]) if r.parent == rung.parent]
    if rung not in ladder[1:]:
        raise BookError(f"no rung comes before {rung.name}; write :diff: FILE")
    return ladder[ladder.index(rung) - 1]
