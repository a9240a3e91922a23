"""Chooses which requests the executor keeps, and prepares them for the viewer.

The executor works out every sector and bank. Here they are only passed on.
"""

import argparse
import json
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import excerpts, folders
from .errors import CourseError

Json = dict[str, Any]

DEFAULTS: Json = {"kernel": "", "block": 0, "warps": 32, "repeats": 16}
# Of a longer kernel, only the lines with a kept request are shown.
MOST_LINES = 300
LONGEST_LINE = 200
_RATES = ("sectors_per_load", "sectors_per_store", "conflicts_per_request")


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) < 2**63):
            raise argparse.ArgumentTypeError(f"give a whole number, {least} or more")
        return int(text)

    return number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what the page of --html keeps")
    group.add_argument(
        "--kernel", metavar="TEXT", help="only kernels with this in their name"
    )
    for name, least, meaning in (
        ("block", 0, "this block of each launch, or its last if it has fewer"),
        ("warps", 1, "this many of the block's warps"),
        ("repeats", 1, "this many of a warp's requests at each access"),
    ):
        explained = f"{meaning}; default: {DEFAULTS[name]}"
        group.add_argument(
            f"--{name}", type=_at_least(least), metavar="N", help=explained
        )


def chosen(args: argparse.Namespace) -> Json:
    """The options that were given."""
    return {k: v for k, v in vars(args).items() if k in DEFAULTS and v is not None}


def environment(choice: Json) -> dict[str, str]:
    return {"SUPERSTEP_TRACE": json.dumps(DEFAULTS | choice)}


def programs(chapter: Path) -> list[Path]:
    """Those whose traces the chapter's pages show."""
    return sorted(chapter.glob("traces/*.cu"))


def declared_options(program: Path) -> list[str]:
    """From the program's line `// [trace OPTIONS]`."""
    return shlex.split(folders.declared(program, "trace"))


def declared_choice(program: Path) -> Json:
    parser = argparse.ArgumentParser(prog=f"{program.name}: // [trace")
    add_arguments(parser)
    return chosen(parser.parse_args(declared_options(program)))


def _listings(launch: Json, places: list[Json], files: list[str]) -> list[Json]:
    """For each file with a kept request: lines to show, and the launch's averages."""
    kept: dict[int, set[int]] = {}
    for warp in launch["warps"]:
        for _, _, place, _, _ in warp["requests"]:
            kept.setdefault(places[place]["file"], set()).add(places[place]["line"])
    listings = []
    for file, lines in kept.items():
        every = launch["counts"]["lines"]
        counted = {each["line"]: each for each in every if each["file"] == files[file]}
        reached = excerpts.bridged(counted)
        shown = reached if len(reached) <= MOST_LINES else sorted(lines)
        rates = {
            str(line): {key: counted[line][key] for key in _RATES}
            for line in sorted(lines & counted.keys())
        }
        listings.append({"file": file, "lines": shown, "rates": rates})
    return listings


def condensed(trace: Json, choice: Json) -> Json:
    """The executor's trace with only what the viewer shows. Paths go in "files"."""
    if not trace["launches"]:
        if trace["launch_count"]:
            raise CourseError(f"no kernel has '{choice['kernel']}' in its name")
        raise CourseError("the program launched no kernel, so there is nothing to show")
    files = list(dict.fromkeys(place["file"] for place in trace["places"]))
    places = [each | {"file": files.index(each["file"])} for each in trace["places"]]
    for array in trace["arrays"]:
        if "file" in array:
            array["file"] = Path(array["file"]).name
    for launch in trace["launches"]:
        launch["listings"] = _listings(launch, places, files)
        launch["kernel"] = launch.pop("counts")["kernel"]
    return trace | {"places": places, "files": files}


def _clipped(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "…"


def for_viewer(trace: Json, locate: Callable[[str], Path] = Path) -> str:
    """JSON that is safe inside <script>, with a name and lines in place of a path."""
    listings = [each for launch in trace["launches"] for each in launch["listings"]]
    files = []
    for index, path in enumerate(trace["files"]):
        text = excerpts.lines_of(locate(path))
        shown = {n for each in listings if each["file"] == index for n in each["lines"]}
        lines = {n: _clipped(text[n]) for n in sorted(shown & text.keys())}
        files.append({"name": Path(path).name, "lines": lines})
    data = json.dumps(trace | {"files": files}, separators=(",", ":"))
    return data.replace("<", "\\u003c")
