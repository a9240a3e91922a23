"""Embeds the request viewer of `./course profile --html`, with a recorded trace."""

import json

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from course_cli import sources, trace_page, tracing
from course_cli.reports import EXECUTOR

from . import provenance
from .assets import load_on_demand
from .page import BookError, Directive, Page, raw
from .records import Json, Record


class Trace(Directive):
    required_arguments = 1
    option_spec = {  # noqa: RUF012
        "name": directives.unchanged,
        "titles": directives.unchanged_required,
        "launch": directives.positive_int,
        "request": directives.positive_int,
    }

    def build(self, page: Page) -> list[nodes.Node]:
        chapter, name = page.chapter(self.arguments[0])
        file = chapter / "results" / EXECUTOR / "traces" / f"{name}.json"
        try:
            recorded = json.loads(page.read(file))
            context, trace = recorded["context"], recorded["trace"]
            for path in trace["files"]:
                page.require(page.path(f"/{path}"))
            trace |= self._settings(trace["launches"])
            record = Record(
                name, context["gpu"], context, {}, page.ask(sources.is_current, file)
            )
        except (ValueError, LookupError, TypeError) as error:
            raise BookError(f"{page.name(file)} is not a trace: {error!r}") from error
        viewer = raw(trace_page.viewer(tracing.for_viewer(trace, page.root.joinpath)))
        return [provenance.add_to(self.figure("trace", viewer), page, [record])]

    def _settings(self, launches: list[Json]) -> Json:
        """What the launches are called, and where the viewer opens."""
        launch, request = (self.options.get(key, 1) for key in ("launch", "request"))
        if launch > len(launches):
            raise BookError(f"the trace has only {len(launches)} launches")
        numbers = [each[0] for each in launches[launch - 1]["warps"][0]["requests"]]
        if request not in numbers:
            raise BookError(f"warp 0 has no request {request} (has: {numbers})")
        start = {"launchIndex": launch - 1, "step": numbers.index(request)}
        if "titles" not in self.options:
            return {"start": start}
        titles = [title.strip() for title in self.options["titles"].split("|")]
        if len(titles) != len(launches):
            raise BookError(f"give :titles: for each of the {len(launches)} launches")
        return {"start": start, "titles": titles}


def _needs(pagename: str, body: str) -> list[str]:
    files = [*trace_page.STYLES, *trace_page.SCRIPTS]
    return files if 'class="trace-viewer"' in body else []


def setup(app: Sphinx) -> None:
    app.add_directive("trace", Trace)
    load_on_demand(app, _needs)
