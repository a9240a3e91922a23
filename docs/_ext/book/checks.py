"""The checks on the book as a whole. They run in every build, whatever changed."""

from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from twins import lock, prose, structure
from twins.pair import PAGE_FOLDERS, Problem, pairs

from .page import language_of, logger, notes
from .rungs import RUNGS


def _problems(env: BuildEnvironment) -> Iterator[Problem]:
    root = Path(env.srcdir)
    for pair in pairs(*(folder for each in PAGE_FOLDERS for folder in root.glob(each))):
        name = pair.stem.relative_to(root).as_posix()
        yield from structure.differences(pair) or lock.unconfirmed(pair, name)
        page = pair.page(language_of(env.config))
        if name.startswith("chapters/") and page.exists():
            yield from prose.violations(page)
    listed = {file for page in notes(env).values() for file in page.listed}
    for rung in sorted(set(root.glob(f"chapters/{RUNGS}")) - listed):
        yield Problem(rung, 1, "no page shows this rung in a {listing}")


def _check(app: Sphinx, env: BuildEnvironment) -> None:
    for problem in _problems(env):
        logger.error("%s", problem.message, location=f"{problem.file}:{problem.line}")


def setup(app: Sphinx) -> None:
    app.connect("env-updated", _check)
