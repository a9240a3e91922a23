"""Loads a script or a style sheet only on the pages that need it."""

from collections.abc import Callable, Sequence
from typing import Any

from sphinx.application import Sphinx

# Given a page's name and the HTML of its body, the files in _static that it needs.
Needs = Callable[[str, str], Sequence[str]]
_AFTER_THE_BOOKS_STYLES = 900


def load_on_demand(app: Sphinx, needs: Needs) -> None:
    def load(
        app: Sphinx, pagename: str, template: str, context: dict[str, Any], tree: object
    ) -> None:
        for file in needs(pagename, context.get("body", "")):
            if file.endswith(".css"):
                app.add_css_file(file, priority=_AFTER_THE_BOOKS_STYLES)
            else:
                app.add_js_file(file, loading_method="defer")

    app.connect("html-page-context", load)
