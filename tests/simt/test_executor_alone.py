"""The executor built on its own, as for a reader's first `./course run --cpu`.

The other tests use the one that the preset `cpu` has built from the same files.
"""

import re
import subprocess
from pathlib import Path

import pytest

from course_cli import cmake, executor, programs


def test_it_configures_alone_and_plans_its_driver_where_it_is_sought(tmp_path):
    executor.configure(tmp_path)
    command = ["ninja", "-C", tmp_path, "-t", "commands", "simtcc", "simt_runtime"]
    plan = subprocess.check_output(command, text=True)
    assert " -o simtcc " in plan
    assert "libsimt_runtime.a" in plan

    # Boost's folder may be the system's, with a libstdc++ older than the compiler's.
    toolchain = (tmp_path / "generated" / "toolchain.hpp").read_text("utf-8")
    paths = dict(re.findall(r'(k\w+) =\s+R"path\((.*)\)path"', toolchain))
    ask = [paths["kLinker"], "-print-file-name=libstdc++.so.6"]
    own = subprocess.check_output(ask, text=True).strip()
    assert Path(paths["kRpath"].split(":")[0], "libstdc++.so.6").samefile(own)


def test_a_grader_links_the_shared_executor_and_compiles_none(tmp_path, monkeypatch):
    shared = tmp_path / "simt"
    executor.configure(shared)
    monkeypatch.setattr(executor, "built_alone", lambda: shared)
    monkeypatch.setattr(cmake, "BUILD", tmp_path)
    run = cmake.step
    monkeypatch.setattr(cmake, "step", lambda c, why: "--build" in c or run(c, why))

    folder = cmake.build_grader("cpu", "first_squares")
    link = (folder / "exercises" / "first_squares.link").read_text("utf-8")
    assert str(shared / "libsimt_runtime.a") in link.split("\n")
    compiled = (folder / "compile_commands.json").read_text("utf-8")
    assert "first_squares/trial.cpp" in compiled
    assert "src/simt/runtime" not in compiled


@pytest.mark.exhaustive
def test_it_builds_alone_and_runs_an_example(tmp_path, monkeypatch):
    monkeypatch.setattr(executor, "BUILD", tmp_path)
    monkeypatch.setattr(executor, "FOLDER", tmp_path / "simt")
    for name in ("compiler", "built_alone"):
        monkeypatch.setattr(executor, name, getattr(executor, name).__wrapped__)
    program = executor.build(programs.find("sum_of_cubes"))
    assert (tmp_path / "simt" / "simtcc").exists()
    assert "GPU: 211974106\n" in subprocess.check_output([program], text=True)
