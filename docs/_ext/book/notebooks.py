"""Writes a chapter's programs as a notebook, in the order in which they are taught."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from course_cli import folders, reports

from .examples import Example
from .notebook_text import SET_UP, WORDS

Cell = tuple[str, str]  # "markdown" or "code", and the source.


@dataclass(frozen=True)
class Use:
    """A section that shows an example, or the output of a recorded command."""

    name: str
    page: str
    section: str


def _either(condition: str, then: str, otherwise: str) -> Cell:
    return "code", f"if {condition}:\n    {then}\nelse:\n    {otherwise}"


def _example(
    example: Example, tools: list[reports.Report], words: dict[str, str]
) -> Iterator[Cell]:
    about = words["faulty" if example.is_faulty else "example"]
    yield "markdown", about.format(name=example.name)
    yield "code", f"%%writefile {example.file}\n{example.text.rstrip()}"
    # A hosted machine's driver may be too old for the PTX that nvcc embeds by default.
    options = dict.fromkeys(["-arch=native", *example.options])
    build = shlex.join(["nvcc", *options, example.file, "-o", example.name])
    run = shlex.join([f"./{example.name}", *example.arguments])
    refusal = f'print("{words["needs gpu"]}")'
    passed = ["--", *example.arguments] if example.arguments else []
    on_cpu = "!{course} run " + shlex.join([example.file, *passed])
    on_cpu = refusal if example.needs_gpu else on_cpu
    yield _either("ON_EXECUTOR", on_cpu, f"!{build} && {run}")
    for tool in tools:
        if tool.command != run:
            yield _either("HAS_GPU", f"!{tool.command}", refusal)


def _program(recording: folders.Recording, words: dict[str, str]) -> Cell:
    command = recording.command.replace("./course", "!{course}", 1)
    return _either("COURSE", command, f'print("{words["needs course"]}")')


def _lessons(
    chapter: Path, examples: list[Example], uses: list[Use], words: dict[str, str]
) -> Iterator[Cell]:
    waiting: dict[str, Example | folders.Recording] = {
        each.name: each for each in folders.recordings(chapter)
    }
    waiting |= {each.name: each for each in examples}
    tools = [each for each in reports.declared(chapter) if not each.on_executor]
    last, introduced = Use("", "", ""), set[str]()
    for use in [*uses, *(Use(each.name, words["more"], "") for each in examples)]:
        if (shown := waiting.pop(use.name, None)) is None:
            continue
        if use.page != last.page:
            yield "markdown", f"## {use.page}"
        if use.section and (use.page, use.section) != (last.page, last.section):
            yield "markdown", f"### {use.section}"
        last = use
        if isinstance(shown, Example):
            own = [t for t in tools if f"./{shown.name}" in t.command.split()]
            yield from _example(shown, own, words)
            continue
        if shown.program.name not in introduced:
            introduced.add(shown.program.name)
            yield "markdown", words["program"].format(name=shown.program.name)
        yield _program(shown, words)


def notebook(
    chapter: Path, title: str, examples: list[Example], uses: list[Use], language: str
) -> str:
    """The JSON of the notebook, in nbformat 4.5."""
    words = {key: both[language == "zh"] for key, both in WORDS.items()}
    gaps = {key.replace(" ", "_"): text for key, text in words.items()}
    opening = [f"# {title}", words["opening"], *[words["examples"]] * bool(examples)]
    cells = [("markdown", "\n\n".join(opening)), ("code", SET_UP.format(**gaps))]
    cells += _lessons(chapter, examples, uses, words)
    not_run: dict[str, object] = {"execution_count": None, "outputs": []}
    document = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "accelerator": "GPU",  # Asks Colab for one.
            "kernelspec": {"name": "python3", "display_name": "Python 3"},
            "language_info": {"name": "python"},
        },
        "cells": [
            {"id": f"cell-{number}", "cell_type": kind, "metadata": {}}
            | {"source": source.splitlines(keepends=True)}
            | (not_run if kind == "code" else {})
            for number, (kind, source) in enumerate(cells)
        ],
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"
