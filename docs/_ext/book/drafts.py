"""Warns the reader of a chapter that has not been recorded yet."""

from docutils import nodes
from sphinx.application import Sphinx

from . import edits, records
from .page import Page


def _warn(app: Sphinx, doctree: nodes.document) -> None:
    page = Page(app.env)
    title = doctree.next_node(nodes.title)
    if title and records.awaits_recording(page, page.folder):
        warning = nodes.warning("", nodes.paragraph("", page.say("draft")))
        edits.insert_after(title, warning)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _warn)
