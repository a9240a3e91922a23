"""Turns the grader's findings into the reader's language, with feedback.toml."""

import argparse
import os
from pathlib import Path

from .grading import Grade
from .messages import messages, words

_SHOWN_LINES, _SHOWN_COLUMNS = 20, 200


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    locale = next(filter(None, map(os.environ.get, names)), "")
    parser.add_argument(
        "--lang",
        choices=("en", "zh"),
        default="zh" if locale.startswith("zh") else "en",
        help="default: from the locale",
    )


def printable(text: str) -> str:
    """A name or an output, without what a terminal would take for a command."""
    return "".join(c if c.isprintable() or c.isspace() else "?" for c in text).replace(
        "\r", ""
    )


def file_name(answer: Path) -> str:
    """Bytes that are not UTF-8 are spelt out, so that two such names still differ."""
    return printable(os.fsencode(answer).decode(errors="backslashreplace"))


def explain(grade: Grade, language: str) -> str:
    """The verdict, with its case and what usually causes it."""
    found = dict(grade.findings)
    if "counter" in found:
        found["counter"] = words(found["counter"], language, "counters")
    doing, _, error = found.get("error", "").partition(": ")
    if doing in messages()["doing"]:
        found["error"] = words(doing, language, "doing", error=error)
    parts = [words(grade.verdict, language, "verdicts", **found)]
    if "case" in found and grade.verdict != "passed":
        parts.insert(0, words("case", language, **found))
    if "again" in found:
        parts.append(words("again", language))
    if found.get("place"):
        parts.append(words("place", language, **found))
    for table, key in (("faults", "fault"), ("advice", "counter")):
        if grade.findings.get(key) in messages()[table]:
            parts.append(words(grade.findings[key], language, table))
    if found.get("order") and not grade.verdict.endswith("exceeded"):
        parts.append(words("order", language))
    return printable(("" if language == "zh" else " ").join(parts))


def where(grades: list[Grade], language: str) -> str:
    """An answer that the executor refused was not checked by it."""
    judged = [each for each in grades[:-1] if each.verdict != "refused"] + grades[-1:]
    sides = (words("gpu" if each.on_gpu else "executor", language) for each in judged)
    return " + ".join(sides)


def summary(grades: list[Grade], language: str) -> str:
    """The explanation, and whether the faults and the budget went unchecked."""
    parts = [explain(grades[-1], language)]
    if grades[0].verdict == "refused" and grades[-1].verdict == "passed":
        parts.append(words("results only", language))
    return ("" if language == "zh" else " ").join(parts)


def evidence(grade: Grade) -> str:
    """The line of the executor or the compiler that says where the trouble is."""
    lines = grade.findings.get("report", "").splitlines()
    if grade.verdict in ("no compile", "refused"):
        lines = grade.output.splitlines()
        lines = [line for line in lines if "error" in line] or lines
    return printable(lines[0]) if lines else ""


def _excerpt(text: str) -> list[str]:
    lines = [line[:_SHOWN_COLUMNS] for line in text.strip("\n").splitlines()]
    if len(lines) > _SHOWN_LINES:
        lines[_SHOWN_LINES:] = ["..."]
    return [f"  | {printable(line)}" for line in lines]


def report(answer: Path, grades: list[Grade], language: str) -> str:
    last = grades[-1]
    outcome = words("pass" if last.verdict == "passed" else "fail", language)
    lines = [f"{outcome}  {file_name(answer)}  ({where(grades, language)})"]
    lines.append(f"  {summary(grades, language)}")
    lines += _excerpt(last.findings.get("report", "")) + _excerpt(last.output)
    for counter in messages()["counters"]:
        if spent := grades[0].findings.get(counter):
            name = words(counter, language, "counters")
            lines.append(f"  {words('spent', language, counter=name, spent=spent)}")
    if "seconds" in last.findings:
        time = f"{1e6 * float(last.findings['seconds']):,.1f}"
        lines.append(f"  {words('time', language, time=time, **last.findings)}")
    return "\n".join(lines)
