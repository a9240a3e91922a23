"""Roles that put one recorded number of the reference card into a sentence."""

from docutils import nodes
from sphinx.application import Sphinx

from . import edits, provenance, records, rungs, units
from .metrics import METRICS
from .page import BookError, Page, Role
from .records import Record


def measured(page: Page, text: str, *used: Record, on_host: bool = False) -> nodes.Node:
    """The text, with its origin as a tooltip. A CPU's time is not the card's."""
    number = nodes.abbreviation("", text, classes=["measured"])
    number["card"] = used[0].card
    number["tag"] = "measured beside" if on_host else "measured on"
    number["explanation"] = provenance.describe(page, used[0])
    if not all(record.is_current for record in used):
        number["classes"].append("stale")
        number["explanation"] += " · " + page.say("stale")
    return number


def _split(name: str) -> tuple[str, str, str]:
    if name.count("/") != 2:
        raise BookError(f"'{name}' is not WORKLOAD/RUNG/CASE")
    workload, rung, case = name.split("/")
    return workload, rung, units.parse_case(case)


def _runs_on_host(page: Page, workload: str, rung: str) -> bool:
    files = page.ask(rungs.find, page.chapter(workload)[0])
    return any(file.suffix == ".cpp" and rungs.name(file) == rung for file in files)


class Recorded(Role):
    def words(self, usage: str) -> list[str]:
        if len(self.text.split()) != len(usage.split()):
            raise BookError(f"write {{{self.name}}}`{usage}`")
        return self.text.split()


class Timing(Recorded):
    def build(self, page: Page) -> nodes.Node:
        assert self.name
        usage = "WORKLOAD/RUNG/CASE" + (" BASELINE" if self.name == "speedup" else "")
        names = self.words(usage)
        workload, _, case = _split(names[0])
        if "/" not in names[-1]:
            names[-1] = f"{workload}/{names[-1]}/{case}"
        used, rows, on_host = [], [], False
        for workload, rung, case in map(_split, names):
            used.append(records.reference(page, workload, records.timings))
            rows.append(used[-1].row(rung, case))
            on_host |= _runs_on_host(page, workload, rung)
        metric = METRICS[self.name]
        text = metric.text(metric.value(rows[0], rows[-1]))
        return measured(page, text, *used, on_host=on_host)


class Counter(Recorded):
    def build(self, page: Page) -> nodes.Node:
        name, metric = self.words("WORKLOAD/RUNG/CASE METRIC")
        workload, rung, case = _split(name)
        record = records.reference(page, workload, records.counters)
        if metric not in (row := record.row(rung, case)):
            raise BookError(f"{name} has no counter {metric} (has: {', '.join(row)})")
        return measured(page, units.count(row[metric]), record)


class Card(Recorded):
    """The card's name, or its peak bandwidth."""

    def build(self, page: Page) -> nodes.Node:
        record = records.reference(page, self.words("WORKLOAD")[0], records.timings)
        if self.name == "gpu":
            return nodes.Text(record.gpu)
        peak = float(record.context["peak_bytes_per_second"])
        return measured(page, METRICS["bandwidth"].text(peak), record)


class Given(Role):
    """A figure that nobody measured: a specification, or a supposition."""

    def build(self, page: Page) -> nodes.Node:
        return nodes.inline("", self.text, classes=["given"])


def _passage(number: nodes.Element) -> nodes.Element | None:
    """The table or else the paragraph around it; None if a legend names the card."""
    around: list[nodes.Element] = []
    while number.parent:
        around.append(number := number.parent)
    if any(isinstance(e, nodes.figure) and e.next_node(nodes.legend) for e in around):
        return None
    tables = (each for each in around if isinstance(each, nodes.table))
    return next(tables, next(e for e in around if not isinstance(e, nodes.Inline)))


def _name_cards(app: Sphinx, doctree: nodes.document) -> None:
    """Ends each passage that quotes a card's numbers with the card's name."""
    unnamed: dict[tuple[nodes.Element, str], str] = {}
    for number in doctree.findall(nodes.abbreviation):
        passage, card = _passage(number), number.get("card")
        if card and passage and card not in passage.astext():
            # The machine includes the card, so that tag is true of a mixed passage.
            is_settled = unnamed.get((passage, card)) == "measured beside"
            unnamed[passage, card] = "measured beside" if is_settled else number["tag"]
    for (passage, card), words in unnamed.items():
        text = Page(app.env).say(words, card=card)
        tag = nodes.inline("", text, classes=["card-tag"])
        if isinstance(passage, nodes.table):
            note = nodes.paragraph("", "", tag, classes=["table-note"])
            edits.insert_after(passage, note)
        else:
            passage += tag


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _name_cards)
    for name in METRICS:
        app.add_role(name, Timing())
    app.add_role("counter", Counter())
    app.add_role("gpu", Card())
    app.add_role("peak", Card())
    app.add_role("given", Given())
