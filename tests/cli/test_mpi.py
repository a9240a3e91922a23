"""How the ranks of an OpenSHMEM program are started."""

import subprocess
from pathlib import Path

import pytest
from stand_ins import stand_in

from course_cli import mpi

PROGRAM = Path("rule90_shmem")


def test_every_start_has_the_same_addresses():
    if subprocess.run(["setarch", "-R", "true"], check=False).returncode:
        pytest.skip("this system forbids turning address randomisation off")
    words = mpi.command(PROGRAM, 8)
    # As with oshrun, it is a child of the launcher that matters.
    child = [*words[: words.index("oshrun")], "sh", "-c", "cat /proc/self/maps; true"]
    assert subprocess.check_output(child) == subprocess.check_output(child)


@pytest.mark.parametrize("setarch", ["missing", "refused"])
def test_oshrun_starts_alone_without_setarch(setarch, tmp_path, monkeypatch):
    if setarch == "refused":
        stand_in(tmp_path / "setarch", "exit 1")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert mpi.command(PROGRAM, 8)[0] == "oshrun"
