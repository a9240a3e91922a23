"""Lets the site's search, and a box on the page, find a message in the error index."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .assets import load_on_demand

INDEX = "docs/errors"


def _index_messages(app: Sphinx, doctree: nodes.document) -> None:
    """Search puts an index entry first, and leads to its anchor."""
    if app.env.docname != INDEX:
        return
    for term in list(doctree.findall(nodes.term)):
        if messages := [each.astext() for each in term.findall(nodes.literal)]:
            anchor = "-".join(re.findall(r"[a-z0-9]+", messages[0].lower()))
            term["ids"].append(anchor)
            entries = [("single", each, anchor, "main", None) for each in messages]
            term += addnodes.index(entries=entries)


def _write_again(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Search forgets the index entries of a page that a build does not write."""
    return [INDEX] if INDEX in env.found_docs else []


def _needs(pagename: str, body: str) -> list[str]:
    return ["messages.css", "messages.js"] if pagename == INDEX else []


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _index_messages)
    app.connect("env-updated", _write_again)
    load_on_demand(app, _needs)
