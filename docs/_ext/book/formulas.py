"""Formulas are drawn in the browser by a copy of the installed KaTeX."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError
from sphinx.util.math import get_node_equation_number
from sphinx.util.osutil import copyfile
from sphinx.writers.html5 import HTML5Translator

from course_cli import site_katex

from .assets import load_on_demand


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


def _needs(pagename: str, body: str) -> list[str]:
    files = ["katex/katex.min.css", "katex/katex.min.js", "formulas.js"]
    return files if 'class="tex"' in body else []


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("katex", (_inline, None), (_display, None))
    app.connect("config-inited", _choose_renderer)
    app.connect("builder-inited", _copy_katex)
    load_on_demand(app, _needs)
