"""What `./course record` keeps of a program's commands."""

import pytest
from runner import skip_if_barred

from course_cli import folders, recorder
from course_cli.errors import CourseError
from course_cli.paths import CHAPTERS

RECORDINGS = {each.name: each for each in folders.recordings(CHAPTERS / "12-heat")}


def test_keeps_a_failure_that_was_declared(gpu_hidden):
    kept = recorder.transcript(
        RECORDINGS["heat_oscillating"], gpu_hidden.programs / "heat"
    )
    assert (kept["command"], kept["status"]) == ("./course run heat -- --edges free", 3)
    assert "oscillates" in kept["stdout"]


def test_refuses_a_failure_that_was_not(gpu_hidden):
    with pytest.raises(CourseError, match="exited with status 1"):
        recorder.transcript(RECORDINGS["heat_direct"], gpu_hidden.programs / "heat")


def test_starts_the_declared_ranks(on_cpu):
    skip_if_barred(["mpirun"])
    kept = recorder.transcript(RECORDINGS["mpi_depth_1"], on_cpu.programs / "heat_mpi")
    assert kept["command"].startswith("./course run heat_mpi --ranks 4 -- ")
    assert "as rank 0 of 4\nsettled after 153 steps, in 153 " in kept["stdout"]
