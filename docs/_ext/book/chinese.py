"""Mends what Markdown, Breathe and the theme get wrong in Chinese."""

import re
from gettext import NullTranslations

from docutils import nodes
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from sphinx.application import Sphinx
from sphinx.locale import get_translator

from . import edits
from .page import language_of
from .words import API_HEADINGS, THEME_LABELS

HAN = r"\u3400-\u9fff"
_MARKS = r"\u3001-\u303f\uff00-\uffef"
_WIDE = re.compile(f"[{HAN}{_MARKS}“”]")
_GAP = re.compile(
    rf"(?<=[{HAN}“”])[ \n](?=[{HAN}“”])|(?<=[{_MARKS}])[ \n]|[ \n](?=[{_MARKS}])"
)
_scan_delimiters = StateInline.scanDelims


def _scan_beside_chinese(self: StateInline, start: int, canSplitWord: bool) -> Scanned:
    """Lets `**注意：**这里` be bold. CommonMark wants a space after the asterisks."""
    scanned = _scan_delimiters(self, start, canSplitWord)
    end = start + scanned.length
    before, after = self.src[max(start - 1, 0) : start], self.src[end : end + 1]
    if self.src[start] == "*" and _WIDE.search(before + after):
        return Scanned(bool(after.strip()), bool(before.strip()), scanned.length)
    return scanned


def _close_gaps(app: Sphinx, doctree: nodes.document) -> None:
    """A line break in Chinese text is not a space. Doxygen's become spaces early."""
    for block in doctree.findall(
        lambda n: isinstance(n, nodes.paragraph | nodes.caption)
    ):
        pieces = list(block.findall(nodes.Text))
        gaps = {match.start() for match in _GAP.finditer("".join(pieces))}
        start = 0
        for piece in pieces if gaps else []:
            kept = "".join(c for i, c in enumerate(piece, start) if i not in gaps)
            start += len(piece)
            if kept != piece and not isinstance(piece.parent, nodes.literal):
                edits.replace(piece, nodes.Text(kept))


def _translate_api_headings(app: Sphinx, doctree: nodes.document) -> None:
    if language_of(app.config) != "zh":
        return
    kinds = nodes.rubric | nodes.field_name | nodes.term | nodes.emphasis
    for heading in doctree.findall(nodes.TextElement):
        if isinstance(heading, kinds) and heading.astext() in API_HEADINGS:
            heading[:] = [nodes.Text(API_HEADINGS[heading.astext()])]


class ThemeLabels(NullTranslations):
    def gettext(self, message: str) -> str:
        return THEME_LABELS.get(message) or super().gettext(message)


def _translate_theme(app: Sphinx) -> None:
    if language_of(app.config) == "zh":
        get_translator().add_fallback(ThemeLabels())


def setup(app: Sphinx) -> None:
    StateInline.scanDelims = _scan_beside_chinese  # type: ignore[method-assign]
    app.connect("builder-inited", _translate_theme)
    app.connect("doctree-read", _close_gaps)
    app.connect("doctree-read", _translate_api_headings)
