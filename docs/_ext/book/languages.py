"""Builds one language's pages under the paths and anchors that both languages share."""

import os
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.project import Project

from twins import outline
from twins.pair import PAGE_FOLDERS, Pair

from .page import Page, language_of, stamp
from .words import say


class Book(Project):
    """Publishes docs/index as the index.html of its language."""

    def path2doc(self, filename: str | os.PathLike[str]) -> str | None:
        docname = super().path2doc(filename)
        return "index" if docname == "docs/index" else docname


def _choose_sources(app: Sphinx, config: Config) -> None:
    language = language_of(config)
    config.source_suffix = {f".{language}.md": "markdown"}
    config.include_patterns = [f"{folder}/*.{language}.md" for folder in PAGE_FOLDERS]
    config.html_title = say(language, "title")
    config.html_theme_options["search_bar_text"] = say(language, "search")


def _use_book(app: Sphinx) -> None:
    book = Book(app.srcdir, app.config.source_suffix)
    book.restore(app.project)
    app.project = app.env.project = book


def _english_anchors(pair: Pair) -> list[str]:
    english = pair.page("en")
    return outline.anchors(outline.read(english)) if stamp(english) else []


def _share_anchors(app: Sphinx, doctree: nodes.document) -> None:
    source = Path(app.env.doc2path(app.env.docname))
    anchors = Page(app.env).ask(_english_anchors, Pair.of(source))
    lines = [section.heading.line for section in outline.read(source)]
    by_line = dict(zip(lines, anchors, strict=False))
    for section in doctree.findall(nodes.section):
        if section.line and (anchor := by_line.get(section.line)):
            # The first id is the one that permalinks and the page's contents use.
            section["ids"] = list(dict.fromkeys([anchor, *section["ids"]]))


def _link_twin(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    other = "en" if language_of(app.config) == "zh" else "zh"
    up = "../" * (pagename.count("/") + 1)
    context.update(twin_language=other, twin_url=f"{up}{other}/{pagename}.html")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _choose_sources)
    app.connect("builder-inited", _use_book, priority=100)
    app.connect("doctree-read", _share_anchors, priority=100)
    app.connect("html-page-context", _link_twin)
