"""Loads recorded results. The reference card's must exist; other cards' may."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_cli import folders, reports, sources

from .page import BookError, Page, Unrecorded

REFERENCE_CARD = "h100"
_SECONDS_PER = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
_WORK = ("bytes", "flops", "updates")  # What one call does.
_NOT_THE_MODEL = re.compile(r"\b(GeForce|Tesla) |[ -](GPU|\d+GB|HBM\w*|SXM\d*)\b")

Json = dict[str, Any]
Key = tuple[str, str]  # A rung and a case.
Row = dict[str, float]


@dataclass(frozen=True)
class Record:
    """One file: the results of one workload or program on one card."""

    name: str
    gpu: str
    context: Json
    rows: dict[Key, Row]
    is_current: bool
    output: tuple[str, str, int] = ("", "", 0)  # Command, what it printed, status.
    # What was timed in place of each case that did not fit in the card's memory.
    smaller: dict[str, str] = field(default_factory=dict)

    @property
    def is_readers(self) -> bool:
        return self.name.startswith("my/")

    @property
    def card(self) -> str:
        """`H100`, for `H100 80GB HBM3`."""
        return _NOT_THE_MODEL.sub("", self.gpu)

    def find(self, rung: str, case: str) -> Row | None:
        """The row of this case, or of the smaller one that stands in for it."""
        return self.rows.get((rung, self.smaller.get(case, case)))

    def row(self, rung: str, case: str) -> Row:
        if (rung, case) not in self.rows:
            cases = [c for r, c in self.rows if r == rung]
            known = ", ".join(cases or dict.fromkeys(r for r, _ in self.rows))
            raise BookError(f"{self.name} has no result {rung}/{case} (has: {known})")
        return self.rows[rung, case]


def _key(name: str) -> Key:
    _, rung, case, *_ = name.split("/")
    return rung, case


def timings(data: Json) -> Iterator[tuple[Key, Row]]:
    for run in data["benchmarks"]:
        if run.get("aggregate_name") == "median" and not run.get("error_occurred"):
            seconds = run["real_time"] * _SECONDS_PER[run["time_unit"]]
            if not seconds > 0:
                raise ValueError(f"{run['run_name']} took no time")
            peak = float(data["context"]["peak_bytes_per_second"])
            work = {key: float(run.get(key, 0)) for key in _WORK}
            yield _key(run["run_name"]), {"seconds": seconds, "peak": peak, **work}


def counters(data: Json) -> Iterator[tuple[Key, Row]]:
    for launch in data["counters"]:
        metrics = {key: float(value) for key, value in launch["metrics"].items()}
        yield _key(launch["name"]), metrics


Reader = Callable[[Json], Iterator[tuple[Key, Row]]]


def load(page: Page, file: Path, reader: Reader | None) -> Record:
    text, name = page.read(file), page.name(file)
    try:
        data = json.loads(text)
        gpu = str(data["context"]["gpu"]).removeprefix("NVIDIA ")
        rows = dict(reader(data)) if reader else {}
        halved = (run for run in data.get("benchmarks", ()) if "instead_of" in run)
        smaller = {str(run["instead_of"]): _key(run["run_name"])[1] for run in halved}
        output = (
            ("", "", 0) if reader else (data["command"], data["stdout"], data["status"])
        )
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise BookError(f"{name} is not a recorded result: {error!r}") from error
    gpu = page.say("yours", gpu=gpu) if name.startswith("my/") else gpu
    is_current = page.ask(sources.is_current, file)
    return Record(name, gpu, data["context"], rows, is_current, output, smaller)


def _within_card(name: str, reader: Reader | None) -> str:
    places: dict[object, str] = {timings: "", counters: "counters/", None: "output/"}
    return f"{places[reader]}{name}.json"


def awaits_recording(page: Page, chapter: Path) -> bool:
    """Whether it has the mark `results/unrecorded`, and indeed no results."""
    results = chapter / "results"
    has_mark = bool(page.glob(results, "unrecorded"))
    return has_mark and not page.glob(results, REFERENCE_CARD)


def names(page: Page, chapter: Path, reader: Reader | None) -> list[str]:
    """All that the chapter has recorded of one kind, each as `CHAPTER:NAME`."""
    cards = [REFERENCE_CARD] if reader else [REFERENCE_CARD, reports.EXECUTOR]
    patterns = (f"{card}/{_within_card('*', reader)}" for card in cards)
    files = (file for each in patterns for file in page.glob(chapter / "results", each))
    return sorted({f"{chapter.name}:{file.stem}" for file in files})


def _command(chapter: Path, name: str) -> str:
    commands = {each.name: each.command for each in folders.recordings(chapter)}
    commands |= {each.name: each.command for each in reports.declared(chapter)}
    return commands.get(name, f"./course run {name}")


def reference(page: Page, written: str, reader: Reader | None) -> Record:
    """The reference card's `[CHAPTER:]NAME`. With no reader, a program's output."""
    chapter, name = page.chapter(written)
    if awaits_recording(page, chapter):
        raise Unrecorded if reader else Unrecorded(page.ask(_command, chapter, name))
    file = chapter / "results" / REFERENCE_CARD / _within_card(name, reader)
    return load(page, file, reader)


def all_cards(page: Page, written: str, reader: Reader | None) -> list[Record]:
    """The reference card's record, then the other cards', then the reader's own."""
    first = reference(page, written, reader)
    chapter, name = page.chapter(written)
    places = (chapter / "results", page.root / "my" / "results" / chapter.name)
    files = (f for d in places for f in page.glob(d, f"*/{_within_card(name, reader)}"))
    return [
        first,
        *(load(page, f, reader) for f in files if page.name(f) != first.name),
    ]
