"""Publishes each chapter's examples and notebook, and links to them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import cast

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.osutil import relative_uri

from twins import outline

from . import edits, examples, notebooks
from .page import BookError, Page, language_of, logger, raw
from .words import say

FOLDER = "downloads"
_SHOWS = re.compile(r"(?:\{listing\} examples/|\{output\} |\{plot\} )(\w+)")


@dataclass
class Offered:
    """What a page of a chapter adds to the chapter's downloads."""

    uses: list[notebooks.Use]
    files: list[examples.Example] = field(default_factory=list)


def _offered(env: BuildEnvironment) -> dict[str, Offered]:
    return cast(dict[str, Offered], vars(env).setdefault("book_downloads", {}))


def _link(pagename: str, chapter: str, file: str, text: str) -> str:
    uri = relative_uri(f"{pagename}.html", f"{FOLDER}/{chapter}/{file}")
    return f'<a class="take" href="{escape(uri)}" download>{escape(text)}</a>'


def example_link(pagename: str, file: Path, language: str) -> str:
    """HTML for a link from a page to the file's download, if it has one."""
    if not examples.is_example(file):
        return ""
    return _link(pagename, file.parents[1].name, file.name, say(language, "download"))


def _notebook_name(chapter: str, language: str) -> str:
    return f"superstep-{chapter}.{language}.ipynb"


def _uses(source: Path) -> Iterator[notebooks.Use]:
    sections = outline.read(source)
    for section in sections:
        heading = "" if section is sections[0] else section.heading.text
        for block in section.blocks:
            if found := _SHOWS.match(block.text):
                yield notebooks.Use(found[1], sections[0].heading.text, heading)


def _bar(page: Page, pagename: str, files: list[examples.Example]) -> nodes.raw:
    chapter = page.folder.name
    notebook = _notebook_name(chapter, page.language)
    html = _link(pagename, chapter, notebook, page.say("notebook"))
    if files:
        links = " ".join(_link(pagename, chapter, e.file, e.file) for e in files)
        html += f"<details><summary>{page.say('examples')}</summary>{links}</details>"
    return raw(f'<div class="downloads">{html}</div>')


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    page, name = Page(app.env), app.env.docname
    title = doctree.next_node(nodes.title)
    if title is None or page.folder.parent != page.root / "chapters":
        return
    offered = Offered(list(_uses(Path(app.env.doc2path(name)))))
    _offered(app.env)[name] = offered
    if name.endswith("/index"):
        for file in examples.of_chapter(page, page.folder):
            try:
                offered.files.append(examples.read(page, file))
            except BookError as error:
                logger.error("%s", error, location=f"{file}:1")
        edits.insert_after(title, _bar(page, name, offered.files))


def _texts(env: BuildEnvironment, index: str) -> dict[str, str]:
    """The downloads, by name, of the chapter that has this index page."""
    offered, language = _offered(env), language_of(env.config)
    chapter, files = Path(env.srcdir, index).parent, offered[index].files
    pages = [index, *env.toctree_includes.get(index, [])]
    uses = [use for name in pages if name in offered for use in offered[name].uses]
    title = env.titles[index].astext()
    notebook = notebooks.notebook(chapter, title, files, uses, language)
    texts = {each.file: each.text for each in files}
    return texts | {_notebook_name(chapter.name, language): notebook}


def _write(app: Sphinx, exception: Exception | None) -> None:
    if exception:
        return
    unwanted = set(Path(app.outdir, FOLDER).glob("*/*"))
    for index in (name for name in _offered(app.env) if name.endswith("/index")):
        folder = Path(app.outdir, FOLDER, Path(index).parent.name)
        folder.mkdir(parents=True, exist_ok=True)
        texts = _texts(app.env, index)
        texts["texts.js"] = f"var downloadTexts = {json.dumps(texts)};\n"
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")
            unwanted.discard(folder / name)
    for file in unwanted:
        file.unlink()


def _forget(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    _offered(env).pop(docname, None)


def setup(app: Sphinx) -> None:
    app.add_css_file("downloads.css")
    app.add_js_file("from-folder.js")  # It reads texts.js.
    app.connect("env-purge-doc", _forget)
    app.connect("doctree-read", _collect, priority=550)  # Above a draft's warning.
    app.connect("build-finished", _write)
