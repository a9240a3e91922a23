"""Makes an incremental build show, and fail on, all that a full build would.

Sphinx alone reports a problem once and then trusts its cache. It also leaves a page
alone when the target of one of its links goes, or when a file that it lacked appears.
"""

import hashlib
import logging
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import is_suppressed_warning

from .page import answer, notes


class Ledger(logging.Handler):
    """Hears every warning of one build."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.app = app
        self.failed = False
        # Exists only after a build that ran to its end with all its links sound.
        self.record = Path(app.doctreedir) / "link-targets"
        self.links_are_sound = True
        self.writing = False
        self.targets: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        kind, subkind = getattr(record, "type", ""), getattr(record, "subtype", "")
        if is_suppressed_warning(kind, subkind, self.app.config.suppress_warnings):
            return
        self.failed = True
        if self.writing:
            self.links_are_sound = False
        elif (env := getattr(self.app, "env", None)) and env.docname:
            env.note_reread()

    def pages_to_write_again(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        self.targets = _link_targets(env)
        known = self.record.exists()
        before = (
            set(self.record.read_text(encoding="utf-8").split()) if known else set()
        )
        self.record.unlink(missing_ok=True)
        return [] if known and before <= self.targets else sorted(env.found_docs)

    def start_writing(self, app: Sphinx, builder: object) -> None:
        self.writing = True

    def finish(self, app: Sphinx, exception: Exception | None) -> None:
        logging.getLogger("sphinx").removeHandler(self)
        if self.failed:
            app.statuscode = 1
        if self.links_are_sound and exception is None:
            self.record.write_text("\n".join(self.targets), encoding="utf-8")


def _link_targets(env: BuildEnvironment) -> set[str]:
    """One digest for each thing that a page may show of another, or link to."""
    titles = sorted((name, title.astext()) for name, title in env.titles.items())
    targets: list[object] = [(titles, sorted(env.toctree_includes.items()))]
    targets += [
        each for domain in env.domains.sorted() for each in domain.get_objects()
    ]
    targets += env.domains.math_domain.equations.items()
    for name, metadata in env.metadata.items():
        targets += [(name, slug) for slug in metadata.get("myst_slugs", ())]
    return {hashlib.sha256(repr(each).encode()).hexdigest()[:16] for each in targets}


def _outdated(
    app: Sphinx,
    env: BuildEnvironment,
    added: set[str],
    changed: set[str],
    removed: set[str],
) -> list[str]:
    for docname in removed:
        (Path(app.outdir) / f"{docname}.html").unlink(missing_ok=True)
    return [
        docname
        for docname, page in notes(env).items()
        if any(answer(question) != value for question, value in page.answers.items())
    ]


def _forget(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    notes(env).pop(docname, None)


def setup(app: Sphinx) -> None:
    answer.cache_clear()
    ledger = Ledger(app)
    logging.getLogger("sphinx").addHandler(ledger)
    app.connect("env-get-outdated", _outdated)
    app.connect("env-purge-doc", _forget)
    app.connect("env-updated", ledger.pages_to_write_again)
    app.connect("write-started", ledger.start_writing)
    app.connect("build-finished", ledger.finish, priority=900)
