"""Formulas are drawn in the browser by a copy of the installed KaTeX."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.math import get_node_equation_number
from sphinx.util.osutil import copyfile
from sphinx.writers.html5 import HTML5Translator

from course_cli import site_katex


def _inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(f'<span class="tex">{writer.encode(node.astext())}</span>')
    raise nodes.SkipNode


def _display(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", CLASS="equation"))
    writer.body.append(f'<div class="tex">{writer.encode(node.astext())}</div>')
    if node.get("number"):
        writer.body.append(f"<span>({get_node_equation_number(writer, node)})</span>")
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def _choose_renderer(app: Sphinx, config: Config) -> None:
    config.html_math_renderer = "katex"


def _copy_katex(app: Sphinx) -> None:
    script = site_katex.script()
    if not script.exists():
        raise ConfigError("install libjs-katex from Debian, or katex from conda-forge")
    target = Path(app.outdir) / "_static" / "katex"
    (target / "fonts").mkdir(parents=True, exist_ok=True)
    for file in (script, script.with_suffix(".css"), *script.parent.glob("fonts/*2")):
        copyfile(file, target / file.relative_to(script.parent), force=True)


def _load_katex(
    app: Sphinx,
    pagename: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    if 'class="tex"' in context.get("body", ""):
        app.add_css_file("katex/katex.min.css")
        app.add_js_file("katex/katex.min.js", loading_method="defer")
        app.add_js_file("formulas.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("katex", (_inline, None), (_display, None))
    app.connect("config-inited", _choose_renderer)
    app.connect("builder-inited", _copy_katex)
    app.connect("html-page-context", _load_katex)
