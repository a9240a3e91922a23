"""Changes a page's tree of nodes."""

from docutils import nodes


def _place(node: nodes.Node) -> int:
    """Texts that say the same are equal, so `index` and `replace` may take another."""
    return next(i for i, each in enumerate(node.parent.children) if each is node)


def replace(old: nodes.Node, new: nodes.Node) -> None:
    old.parent[_place(old)] = new


def insert_after(old: nodes.Node, new: nodes.Node) -> None:
    old.parent.insert(_place(old) + 1, new)
