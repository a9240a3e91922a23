"""The lock holds a fingerprint of each section as it was when the twins last agreed.

Every difference from the lock is a problem, an edit to both languages included. If
that passed, the lock would fall behind and miss the next one-sided edit.
"""

import hashlib
from collections.abc import Iterator

from .outline import Section, anchors, read
from .pair import LANGUAGES, Pair, Problem

_HEADER = "# section, Chinese, English. Written by ./course site --confirm PAGE\n"


def _fingerprint(section: Section) -> str:
    """White space does not count, so that lines can be wrapped afresh."""
    return hashlib.sha256("".join(section.source.split()).encode()).hexdigest()[:12]


def _sections(pair: Pair) -> dict[str, tuple[Section, ...]]:
    twins = zip(*(read(pair.page(language)) for language in LANGUAGES), strict=True)
    return dict(zip(anchors(read(pair.page("en"))), twins, strict=True))


def confirm(pair: Pair) -> None:
    lines = (
        " ".join([name, *map(_fingerprint, twins)]) + "\n"
        for name, twins in _sections(pair).items()
    )
    pair.lock.write_text(_HEADER + "".join(lines), encoding="utf-8")


def unconfirmed(pair: Pair, name: str) -> Iterator[Problem]:
    """What changed since the pair, which is called `name`, was last confirmed."""
    command = f"run ./course site --confirm {name}"
    if not pair.lock.exists():
        yield Problem(pair.page("en"), 1, f"new page: once the twins agree, {command}")
        return
    rows = map(str.split, pair.lock.read_text(encoding="utf-8").splitlines())
    locked = {row[0]: row[1:] for row in rows if len(row) == 3}
    sections = _sections(pair)
    for anchor, twins in sections.items():
        before = locked.get(anchor, ["", ""])
        changed = [
            (language, section)
            for language, section, old in zip(LANGUAGES, twins, before, strict=True)
            if _fingerprint(section) != old
        ]
        if changed:
            language, section = changed[-1]
            how = f"changed in {LANGUAGES[language]} only"
            how = how if len(changed) == 1 else "is new or changed in both languages"
            message = f"section '{anchor}' {how}: once the twins agree, {command}"
            yield Problem(pair.page(language), section.heading.line, message)
    for anchor in sorted(locked.keys() - sections.keys()):
        yield Problem(pair.lock, 1, f"section '{anchor}' is gone: {command}")
