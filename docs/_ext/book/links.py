"""Gives each link its own line, so that the report of a broken one can name it."""

from collections import Counter
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx


def _block_start(node: nodes.Element) -> int:
    """MyST knows only where a paragraph or a table starts."""
    while not node.line and node.parent:
        node = node.parent
    return node.line or 1


def _locate(app: Sphinx, doctree: nodes.document) -> None:
    source = Path(app.env.doc2path(app.env.docname))
    lines = source.read_text(encoding="utf-8").split("\n")
    seen: Counter[tuple[int, str]] = Counter()
    for link in doctree.findall(addnodes.pending_xref):
        start, target = _block_start(link), link["reftarget"]
        forms = (f"(#{target})", f"({target})", f"}}`{target}`", f"<{target}>`")
        places = [
            number
            for number, line in enumerate(lines[start - 1 :], start)
            for _ in range(sum(map(line.count, forms)))
        ]
        link.source = str(source)
        link.line = next(iter(places[seen[start, target] :]), start)
        seen[start, target] += 1


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _locate)
