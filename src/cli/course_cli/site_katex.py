"""Finds the installed KaTeX, which the site copies so that it needs no other host."""

import sys
from pathlib import Path

DEBIAN = Path("/usr/share/javascript/katex")
CONDA = Path(sys.base_prefix) / "lib" / "node_modules" / "katex" / "dist"


def script() -> Path:
    """Where katex.min.js is, or will be once Debian's libjs-katex is installed."""
    return (CONDA if CONDA.is_dir() else DEBIAN) / "katex.min.js"
