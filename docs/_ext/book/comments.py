r"""Keeps one language of a source file's `\~english` and `\~chinese` comments."""

import re

from twins.pair import LANGUAGES

from .regions import Line

_COMMENT = re.compile(r"(.*?)(///<?)(.*)")
# As in Doxygen, a bare `\~` returns to text that is for both languages.
_SWITCH = re.compile(r"\\~([a-z]*) ?")


def in_language(lines: list[Line], language: str) -> list[Line]:
    """Drops the lines that are wholly in the other language; the rest keep numbers."""
    wanted = ("", LANGUAGES[language].lower())
    kept, current = [], ""
    for line in lines:
        comment = _COMMENT.match(line.text)
        code, slashes, text = comment.groups() if comment else (line.text, "", "")
        if code.strip() or not comment:
            current = ""
        first, *rest = _SWITCH.split(text)
        parts = [(current, first), *zip(rest[::2], rest[1::2], strict=True)]
        current = parts[-1][0]
        shown = "".join(part for of, part in parts if of in wanted).rstrip()
        if not rest and current in wanted:
            kept.append(line)
        elif shown:
            space = "" if shown.startswith(" ") else " "
            kept.append(Line(line.number, f"{code}{slashes}{space}{shown}"))
        elif code.strip():
            kept.append(Line(line.number, code.rstrip()))
    return kept
