"""Gives each row of the glossary an anchor, and links a chapter's first use to it."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri
from sphinx.writers.html5 import HTML5Translator

from . import edits, terms
from .page import BookError, Page, logger
from .terms import Term

GLOSSARY = "docs/glossary"
_RUNNING_TEXT = (
    nodes.document,
    nodes.section,
    nodes.admonition,
    nodes.bullet_list,
    nodes.enumerated_list,
    nodes.list_item,
    nodes.block_quote,
    nodes.paragraph,
    nodes.strong,
    nodes.emphasis,
)


class Linked(nodes.Inline, nodes.TextElement):
    """A text with links. It stays whole, as Chinese search needs, until written."""


def _pieces(node: nodes.Node) -> Iterator[tuple[str, nodes.Text | None]]:
    """The running text, piece by piece. Whatever else lies in it leaves a mark."""
    if isinstance(node, nodes.Text):
        yield node.astext(), node
    elif isinstance(node, _RUNNING_TEXT):
        if isinstance(node, nodes.paragraph):
            yield "\n\n", None
        for child in node.children:
            yield from _pieces(child)
    else:
        yield node.astext() if isinstance(node, nodes.Inline) else "\n\n", None


def link_first_uses(
    doctree: nodes.document, page: str, known: tuple[Term, ...]
) -> None:
    pieces = list(_pieces(doctree))
    uses = terms.find(known, "".join(text for text, _ in pieces))
    waiting = {term for term in known if term.is_linked_on(page)}
    use, offset = next(uses, None), 0
    for text, node in pieces:
        links = []
        while use and use[0] < offset + len(text):
            start, end, term = use
            if node and term in waiting and end <= offset + len(text):
                waiting.remove(term)
                links.append((start - offset, end - offset, term.anchor, term.meaning))
            use = next(uses, None)
        offset += len(text)
        if node and links:
            edits.replace(node, Linked("", text, links=links))


def _write(writer: HTML5Translator, node: Linked) -> None:
    page = relative_uri(f"{writer.builder.current_docname}.html", f"{GLOSSARY}.html")
    text, done = node.astext(), 0
    for start, end, anchor, meaning in node["links"]:
        writer.body.append(
            f'{escape(text[done:start])}<a class="term" href="{page}#{anchor}"'
            f' title="{escape(meaning)}">{escape(text[start:end])}</a>'
        )
        done = end
    writer.body.append(escape(text[done:]))
    raise nodes.SkipNode


def _anchor_rows(doctree: nodes.document, language: str) -> None:
    for body in doctree.findall(nodes.tbody):
        for row in body.findall(nodes.row):
            row["ids"].append(terms.anchor(row[int(language == "zh")].astext()))


def _terms_or_problem(docs: Path, language: str) -> tuple[Term, ...] | str:
    try:
        return terms.read(docs, language)
    except BookError as error:
        return str(error)


def _link(app: Sphinx, doctree: nodes.document) -> None:
    name = app.env.docname
    if name != GLOSSARY and not name.startswith("chapters/"):
        return
    page = Page(app.env)
    known = page.ask(_terms_or_problem, page.root / "docs", page.language)
    if name == GLOSSARY:
        _anchor_rows(doctree, page.language)
        if isinstance(known, str):
            logger.error("%s", known, location=(name, 1))
    elif not isinstance(known, str):
        link_first_uses(doctree, name, known)


def setup(app: Sphinx) -> None:
    app.add_node(Linked, html=(_write, None))
    app.connect("doctree-read", _link, priority=600)  # After search.py joins texts.
