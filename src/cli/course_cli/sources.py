"""Fingerprints the code behind a recorded result, so that a page can tell its age.

Comments and white space do not count, so rewording a comment keeps a result current.
A tool's report cites lines, so for it the code must also stay on the same ones.
"""

import hashlib
import json
import re
from pathlib import Path

from . import folders, reports, tracing
from .paths import ROOT

_TOKEN = re.compile(
    r"""//[^\n]* | /\*.*?\*/
    | ( "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])' | \w+ | \S )""",
    re.VERBOSE | re.DOTALL,
)
_INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)


def _with_includes(files: list[Path], root: Path) -> set[Path]:
    """The files and the project headers they reach. The harness is not measured."""
    found: set[Path] = set()
    pending = [file.resolve() for file in files]
    while pending:
        file = pending.pop()
        if file in found or file.is_relative_to(root / "src" / "harness"):
            continue
        found.add(file)
        for name in _INCLUDE.findall(file.read_text(encoding="utf-8")):
            folders = (file.parent, root / "src", root / "src" / "include")
            pending += [(f / name).resolve() for f in folders if (f / name).is_file()]
    return found


def _fingerprint(files: list[Path], root: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(_with_includes(files, root)):
        tokens = filter(None, _TOKEN.findall(file.read_text(encoding="utf-8")))
        digest.update(" ".join([file.name, *tokens, "\n"]).encode())
    return digest.hexdigest()[:16]


def ladder_name(folder: Path) -> str:
    """`chapters/09-reduction` holds the ladder `reduction`."""
    return re.sub(r"^\d+-", "", folder.name).replace("-", "_")


def ladders(chapter: Path) -> list[Path]:
    """The chapter's ladder folders: itself, or one subfolder for each."""
    return sorted(header.parent for header in chapter.glob("**/ladder.hpp"))


def ladder_hash(folder: Path, root: Path = ROOT) -> str:
    patterns = ("rungs/*.cu", "rungs/*.cpp", "*.cu", "*.cpp")
    return _fingerprint([file for p in patterns for file in folder.glob(p)], root)


def program_hash(source: Path, root: Path = ROOT) -> str:
    return _fingerprint([source], root)


def recording_hash(recording: folders.Recording, root: Path = ROOT) -> str:
    """Of the command, the program's sources, and the ladders that it uses."""
    program = recording.program
    used = (f for f in ladders(program.chapter) if ladder_name(f) in program.uses())
    parts = [recording.command, _fingerprint(program.sources(), root)]
    parts += [ladder_hash(folder, root) for folder in used]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


def _token_lines(file: Path) -> list[int]:
    text = file.read_text(encoding="utf-8")
    starts = (token.start() for token in _TOKEN.finditer(text) if token[1])
    return [text.count("\n", 0, start) for start in starts]


def report_hash(report: reports.Report, root: Path = ROOT) -> str:
    """Of the command, the example, and the line on which each token stands."""
    lines = _token_lines(report.source(root))
    parts = f"{report.command} {program_hash(report.source(root), root)} {lines}"
    return hashlib.sha256(parts.encode()).hexdigest()[:16]


def trace_hash(program: Path, root: Path = ROOT) -> str:
    """As for a report, but a trace also cites lines of the rungs that it includes."""
    lines = [_token_lines(file) for file in sorted(_with_includes([program], root))]
    parts = f"{tracing.declared_options(program)} {program_hash(program, root)} {lines}"
    return hashlib.sha256(parts.encode()).hexdigest()[:16]


def _chapter_of(result: Path) -> tuple[Path, Path]:
    """The chapter and checkout of a result under chapters/ or my/results/."""
    results = next(p for p in result.resolve().parents if p.name == "results")
    if results.parent.name != "my":
        return results.parent, results.parents[2]
    root = results.parents[1]
    return root / "chapters" / result.resolve().relative_to(results).parts[0], root


def _hashes_now(result: Path) -> list[str]:
    """Of whatever in the chapter could have produced the result."""
    chapter, root = _chapter_of(result)
    if result.parent.name == "output":
        source = chapter / "examples" / f"{result.stem}.cu"
        hashes = [program_hash(source, root)] if source.exists() else []
        recordings = (r for r in folders.recordings(chapter) if r.name == result.stem)
        hashes += [recording_hash(recording, root) for recording in recordings]
        named = (r for r in reports.declared(chapter) if r.name == result.stem)
        hashes += [report_hash(report, root) for report in named]
    elif result.parent.name == "traces":
        traced = (p for p in tracing.programs(chapter) if p.stem == result.stem)
        hashes = [trace_hash(program, root) for program in traced]
    else:
        hashes = [ladder_hash(folder, root) for folder in ladders(chapter)]
    return hashes


def is_current(result: Path) -> bool:
    """Whether a recorded result was measured on the sources as they are now.

    False for a result, or a source, that is missing or broken.
    """
    try:
        measured = json.loads(result.read_bytes())["context"]["sources"]
        return measured in _hashes_now(result)
    except (OSError, ValueError, LookupError, TypeError):
        return False
