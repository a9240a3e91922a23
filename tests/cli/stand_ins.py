"""Shell scripts that take the place of built programs and of tools."""

from pathlib import Path


def stand_in(file: Path, script: str = "") -> Path:
    file.write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o755)
    return file
