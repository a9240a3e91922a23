"""The course's Sphinx extension. docs/authoring.en.md describes its use."""

import zlib
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

MODULES = (
    "languages",
    "incremental",
    "checks",
    "links",
    "chinese",
    "search",
    "formulas",
    "boxes",
    "diagrams",
    "listings",
    "source_pages",
    "doxygen",
    "api",
    "numbers",
    "tables",
    "charts",
    "roofline",
    "outputs",
    "printed",
    "drafts",
    "scoreboard",
    "all_results",
    "glossary",
    "interactive",
    "messages",
    "traces",
    "downloads",
)


def setup(app: Sphinx) -> ExtensionMetadata:
    for module in MODULES:
        app.setup_extension(f"{__name__}.{module}")
    # Pages cached by another version of this code are read again.
    code = sorted(Path(__file__).parents[1].glob("*/*.py"))
    return {"env_version": zlib.crc32(b"".join(file.read_bytes() for file in code))}
