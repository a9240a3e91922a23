"""Shows what a program printed when it was recorded."""

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx

from . import provenance, records
from .listings import title_bar
from .page import Directive, Page


class Output(Directive):
    required_arguments = 1
    option_spec = {"name": directives.unchanged}  # noqa: RUF012

    def build(self, page: Page) -> list[nodes.Node]:
        record = records.reference(page, self.arguments[0], None)
        command, printed, status = record.output
        bar = title_bar(nodes.literal("", f"$ {command}"))
        if status:
            bar += nodes.inline("", page.say("status", status=status))
        text = nodes.literal_block(printed, printed, language="text")
        return [provenance.add_to(self.figure("output", bar, text), page, [record])]


def setup(app: Sphinx) -> None:
    app.add_directive("output", Output)
