"""The checks on the book as a whole. They run in every build, whatever changed."""

from collections.abc import Iterator
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from twins import lock, prose, structure
from twins.pair import PAGE_FOLDERS, Problem, pairs

from . import rungs
from .page import language_of, logger, notes


def _problems(env: BuildEnvironment) -> Iterator[Problem]:
    root = Path(env.srcdir)
    for pair in pairs(*(folder for each in PAGE_FOLDERS for folder in root.glob(each))):
        name = pair.stem.relative_to(root).as_posix()
        yield from structure.differences(pair) or lock.unconfirmed(pair, name)
        page = pair.page(language_of(env.config))
        if name.startswith("chapters/") and page.exists():
            yield from prose.violations(page)
    listed = {file for page in notes(env).values() for file in page.listed}
    for rung in sorted(set(rungs.find(root / "chapters")) - listed):
        yield Problem(rung, 1, "no page shows this rung in a {listing}")
    reached = {doc for docs in env.toctree_includes.values() for doc in docs}
    for doc in sorted(env.found_docs - reached - {env.config.root_doc}):
        yield Problem(Path(env.doc2path(doc)), 1, "no {toctree} lists this page")


def _check(app: Sphinx, env: BuildEnvironment) -> None:
    for problem in _problems(env):
        logger.error("%s", problem.message, location=f"{problem.file}:{problem.line}")


def setup(app: Sphinx) -> None:
    app.connect("env-updated", _check)
