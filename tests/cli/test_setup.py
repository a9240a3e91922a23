import shutil
import subprocess

import pytest

from course_cli import cmake, programs, setup
from course_cli.errors import CourseError
from course_cli.paths import ROOT

THERE = setup.Need("dash", program="sh")
MISSING = setup.Need("libmissing-dev", header="missing/missing.h")


@pytest.fixture
def steps(monkeypatch):
    """The commands that set-up would run."""
    commands = []
    monkeypatch.setattr(setup, "step", lambda command, _: commands.append(command))
    monkeypatch.setattr(setup, "can_install", lambda: True)
    return commands


def test_installs_only_what_is_missing_and_names_it(steps, capsys):
    setup.require(THERE, MISSING)
    assert "libmissing-dev" in capsys.readouterr().err
    assert "libmissing-dev" in steps[-1]
    assert "dash" not in steps[-1]


def test_installs_nothing_that_conda_provides(steps, monkeypatch, tmp_path):
    (tmp_path / "include/missing").mkdir(parents=True)
    (tmp_path / "include/missing/missing.h").touch()
    monkeypatch.setenv("CONDA_PREFIX", str(tmp_path))
    setup.require(THERE, MISSING)
    assert steps == []


def script(file, text):
    file.write_text(f"#!/bin/sh\n{text}\n")
    file.chmod(0o755)


@pytest.fixture
def tools(monkeypatch, tmp_path):
    """The only folder on PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CXX", raising=False)
    return tmp_path


def test_refuses_old_tools_before_installing_anything(steps, tools, monkeypatch):
    script(tools / "c++", "echo 9.5.0")
    script(tools / "cmake", "echo cmake version 4.3.2")
    said = r"GCC 16 .* 9\.5\.0.*\n.*CMake 4\.4 .* 4\.3.*\n.*conda activate superstep"
    with pytest.raises(CourseError, match=said):
        setup.require(MISSING, *setup.TOOLS)
    assert steps == []
    script(tools / "g++-16", "echo 16.1.0")
    script(tools / "cmake", "echo cmake version 4.10.0")
    monkeypatch.setenv("CXX", "g++-16")
    setup.require(MISSING, *setup.TOOLS)
    assert steps[-1][-1] == "libmissing-dev"


def test_installs_gcc_only_if_apts_is_new_enough(steps, tools, monkeypatch):
    def offer(version):
        script(
            tools / "apt-cache", f"printf 'Package: g++\\nVersion: 4:{version}-3\\n'"
        )

    def step(command, _):
        steps.append(command)
        offer("12.2.0")  # Until the update, apt knew no packages.

    monkeypatch.setattr(setup, "step", step)
    for _ in range(2):
        with pytest.raises(CourseError, match=r"apt has only 12\.2\.0"):
            setup.require(MISSING, setup.TOOLS[0])
        assert [command[-1] for command in steps] == ["update"]
    monkeypatch.setattr(setup, "step", lambda command, _: steps.append(command))
    offer("16.1.0")
    setup.require(setup.TOOLS[0])
    assert steps[-1][-1] == "g++"


@pytest.mark.parametrize(
    ("python", "reason"),
    [(None, "apt could not install it"), ("3.10.12", "this is Python 3.10.12")],
)
def test_without_a_new_python_points_to_conda(tmp_path, python, reason):
    for name in ("dirname", "readlink", "id"):
        (tmp_path / name).symlink_to(shutil.which(name))
    if python:
        script(tmp_path / "python3", f'[ "$1" = -V ] && echo Python {python}')
    done = subprocess.run(
        [ROOT / "course", "doctor"], env={"PATH": tmp_path}, capture_output=True
    )
    assert done.returncode == 1
    assert f"but {reason}.\n  Conda provides it" in done.stderr.decode()


def test_asks_for_the_versions_that_cmake_does():
    gcc, newest_cmake = (tool.oldest for tool in setup.TOOLS)
    assert f"LESS {gcc})" in (ROOT / "src/cmake/Toolchain.cmake").read_text()
    assert f"(VERSION {newest_cmake})" in (ROOT / "CMakeLists.txt").read_text()


def test_cmake_says_when_the_compilers_programs_do_not_start(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 4.4)\nproject(empty CXX)\n"
        f'include("{ROOT}/src/cmake/Toolchain.cmake")\n'
    )

    def configure(link_flags):
        command = ["cmake", "-GNinja", "-Bb", f"-DCMAKE_EXE_LINKER_FLAGS={link_flags}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert "LD_LIBRARY_PATH" in configure("-Wl,--dynamic-linker=/missing").stderr
    assert configure("").returncode == 0  # The failure is not remembered.


def test_only_a_program_that_uses_mpi_needs_it():
    needs = {
        name: {need.package for need in cmake.needs_of(program)}
        for name, program in programs.of_several_files().items()
    }
    assert "libpng-dev" in needs["heat"]
    assert needs["heat_mpi"] - needs["heat"] == {"libopenmpi-dev", "openmpi-bin"}


def test_without_root_says_what_to_do(steps, monkeypatch):
    monkeypatch.setattr(setup, "can_install", lambda: False)
    with pytest.raises(CourseError, match=r"libmissing-dev.*environment\.yml"):
        setup.require(MISSING)
    assert steps == []
