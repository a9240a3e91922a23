"""A chapter's prose holds no pasted code and no typed measurement."""

import re
from collections.abc import Iterator
from pathlib import Path

from .outline import read
from .pair import Problem

# A block that names no language may be anything, so it counts as code.
_PASTED = {"", "c", "c++", "cc", "cpp", "cu", "cuda", "cuh", "cxx", "h", "hpp"}
_MEASUREMENT = re.compile(
    r"""(?<![A-Za-z_\d.]) \d[\d,]*(\.\d+)? (
          [\s-]* ( [nµμum]s | (nano|micro|milli)?seconds?(?!-level)
                 | [kKMGT]i?B(/s|ps) | [GTP](FLOP|[Ff]lop)(S|s|/s)
                 | [MG]cells?/s ) (?![A-Za-z])
        | \s+ s (?![A-Za-z])
        | \s* [纳微毫]?秒
        | \s* [kKMGT]i?B/秒
    )""",
    re.VERBOSE,
)


def violations(page: Path) -> Iterator[Problem]:
    for section in read(page):
        for block in section.code:
            if block.text.lower().partition(" ")[0] in _PASTED:
                advice = "use {listing}, or mark a block that is not C++ as sh or text"
                yield Problem(page, block.line, f"pasted code: {advice}")
        for prose in section.prose:
            for match in _MEASUREMENT.finditer(prose.text):
                line = prose.line + prose.text.count("\n", 0, match.start())
                typed = " ".join(match[0].split())
                advice = "use a role such as {time}, or {given} if it was not measured"
                yield Problem(page, line, f"typed measurement '{typed}': {advice}")
