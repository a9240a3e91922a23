"""A rung is the file rungs/NN_name.cu or .cpp, and NN is its place on the ladder."""

from pathlib import Path

from .page import BookError, Page

_PATTERNS = ("**/rungs/[0-9]*_*.cu", "**/rungs/[0-9]*_*.cpp")


def name(rung: Path) -> str:
    return rung.stem.partition("_")[2]


def find(folder: Path) -> list[Path]:
    """The rungs of the book, a chapter or a ladder, in order."""
    rungs = (rung for pattern in _PATTERNS for rung in folder.glob(pattern))
    # A shorter number is a smaller one, so that 100 follows 90.
    return sorted(rungs, key=lambda r: (r.parent, r.name.index("_"), r.name))


def previous(page: Page, rung: Path) -> Path:
    ladder = [r for r in page.ask(find, rung.parents[1]) if r.parent == rung.parent]
    if rung not in ladder[1:]:
        raise BookError(f"no rung comes before {rung.name}; write :diff: FILE")
    return ladder[ladder.index(rung) - 1]
