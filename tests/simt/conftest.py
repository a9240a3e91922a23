import functools
import os
import subprocess
from pathlib import Path

import pytest

from course_cli import executor


@pytest.fixture(scope="session")
def run_on_cpu():
    """Runs a .cu file on the executor, building each file once."""
    build = functools.cache(executor.build)

    def run(source: Path, *arguments, **environment):
        return subprocess.run(
            [build(source), *arguments],
            env={**os.environ, **environment},
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


@pytest.fixture
def write_cu(tmp_path):
    def write(text, name="program.cu"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write
