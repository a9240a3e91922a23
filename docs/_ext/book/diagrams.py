"""Inlines a hand-drawn SVG, keeping the labels of the page's language."""

import re
from collections import Counter
from xml.etree import ElementTree

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from .page import BookError, Directive, Page, raw

_ARROWHEAD = """<marker id="arrowhead" viewBox="0 0 10 10" refX="9" refY="5"
  markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="9"
  orient="auto-start-reverse"><path class="arrowhead" d="M0 1L10 5L0 9z"/></marker>"""


def _parse(text: str) -> ElementTree.Element:
    """The drawing without XML namespaces, which HTML does not use."""
    try:
        svg = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise BookError(f"is not well-formed: {error}") from error
    for element in svg.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {k.rpartition("}")[2]: v for k, v in element.attrib.items()}
    return svg


def _check(svg: ElementTree.Element) -> None:
    if len(svg.get("viewBox", "").split()) != 4:
        raise BookError('needs a viewBox, such as "0 0 640 240"')
    for element in svg.iter():
        if element.tag in ("style", "script", "image"):
            raise BookError(f"may not hold a <{element.tag}>")
        paints = {element.get(key, "none") for key in ("fill", "stroke")}
        if paints != {"none"} or "style" in element.attrib:
            raise BookError(f"colours a <{element.tag}> by hand; use the classes")
    labels = Counter(element.get("lang") for element in svg.iter())
    if labels["zh"] != labels["en"]:
        raise BookError(f"has {labels['zh']} Chinese and {labels['en']} English labels")


def _keep_language(svg: ElementTree.Element, language: str) -> None:
    for parent in list(svg.iter()):
        for child in [c for c in parent if c.get("lang", language) != language]:
            index = list(parent).index(child)
            if index:
                parent[index - 1].tail = (parent[index - 1].tail or "") + (
                    child.tail or ""
                )
            else:
                parent.text = (parent.text or "") + (child.tail or "")
            parent.remove(child)


def _add_arrowheads(svg: ElementTree.Element) -> None:
    for element in svg.iter():
        if "arrow" in element.get("class", "").split():
            element.set("marker-end", "url(#arrowhead)")
    svg.append(ElementTree.fromstring(_ARROWHEAD))


def with_own_ids(svg: str, prefix: str) -> str:
    """Keeps the ids of one inlined drawing apart from those of the next."""
    return re.sub(r'(\sid="|url\(#|href="#)', rf"\g<1>{prefix}-", svg)


class Diagram(Directive):
    required_arguments = 1
    option_spec = {  # noqa: RUF012
        "alt": directives.unchanged_required,
        "name": directives.unchanged,
    }

    def build(self, page: Page) -> list[nodes.Node]:
        written = self.arguments[0]
        folder, name = (
            page.chapter(written) if ":" in written else (page.folder, written)
        )
        file = folder / "figures" / f"{name}.svg"
        text = page.read(file)
        if "alt" not in self.options or not "".join(self.content).strip():
            raise BookError("a {diagram} needs :alt: and a caption")
        try:
            svg = _parse(text)
            _check(svg)
        except BookError as error:
            raise BookError(f"{page.name(file)} {error}") from error
        _keep_language(svg, page.language)
        _add_arrowheads(svg)
        svg.attrib.pop("height", None)
        width = svg.attrib["viewBox"].split()[2]
        svg.attrib.update({"width": width, "style": f"--width:{width}"})
        svg.attrib.update({"role": "img", "aria-label": self.options["alt"]})
        html = ElementTree.tostring(svg, encoding="unicode")
        html = with_own_ids(html, f"diagram{self.env.new_serialno('diagram')}")
        return [self.figure("diagram", raw(f'<div class="scrolls">{html}</div>'))]


def setup(app: Sphinx) -> None:
    app.add_directive("diagram", Diagram)
