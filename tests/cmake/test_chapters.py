"""Plain CMake on a copy of the project, with chapters made to order."""

import json
import re
import shutil
import subprocess

import pytest

from course_cli import gpu
from course_cli.paths import ROOT

pytestmark = pytest.mark.skipif(bool(gpu.why_no_toolkit()), reason="needs nvcc")

KERNEL = "__global__ void kernel() {}\n"
VARIES = '#include "../ladder.hpp"\n'
FILES = {
    "01-good/ladder.hpp": "",
    "01-good/rungs/10_portable.cu": KERNEL,
    "01-good/rungs/20_hopper.cu": "// [needs sm_90a]\n" + KERNEL,
    "02-broken/ladder.hpp": "",
    "02-broken/rungs/10_broken.cu": "not C++",
    "03-empty/ladder.hpp": "",
    "04-misnamed/ladder.hpp": "",
    "04-misnamed/rungs/fast.cu": KERNEL,
    "05-needy/ladder.hpp": "",
    "05-needy/rungs/10_needy.cu": "// [needs magic]\n" + KERNEL,
    "07-tools/programs/tool/main.cpp": "// [uses parts]\nint f(); int main() { f(); }",
    "07-tools/programs/parts/f.cu": "int f() { return 0; }",
    "07-tools/programs/ranks/main.cpp": "// [uses mpi]\nnot C++",
    "08-unknown/programs/odd/main.cpp": "// [uses magic]\n",
    "09-varied/ladder.hpp": '#include "support/overlap.cuh"\n',
    "09-varied/rungs/10_sides.cu": "#ifdef __CUDA_ARCH__\n#endif\n",
    "09-varied/rungs/20_indirect.cu": VARIES,
    "09-varied/rungs/30_ampere.cu": "// [needs sm_80]\n" + VARIES,
    "09-varied/rungs/40_hopper.cu": "// [needs sm_90a]\n" + VARIES,
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    root = tmp_path_factory.mktemp("cmake") / "我的 课程"
    for folder in ("src", "tests"):
        shutil.copytree(ROOT / folder, root / folder)
    for name in ("CMakeLists.txt", "CMakePresets.json"):
        shutil.copy(ROOT / name, root)
    for name, text in FILES.items():
        (root / "chapters" / name).parent.mkdir(parents=True, exist_ok=True)
        (root / "chapters" / name).write_text(text)
    for chapter in (root / "chapters").iterdir():
        (chapter / "workload.cpp").touch()
    return root


def cmake(project, *args):
    return subprocess.run(["cmake", *args], cwd=project, capture_output=True, text=True)


def configure(project, chapters, *options, tests="OFF"):
    return cmake(
        project,
        "--preset=gpu",
        f"-DCMAKE_CUDA_COMPILER={gpu.toolkit().nvcc}",
        "-DCMAKE_CUDA_ARCHITECTURES=86",
        "-DSUPERSTEP_BENCHMARKS=OFF",
        f"-DSUPERSTEP_TESTS={tests}",
        f"-DSUPERSTEP_CHAPTERS={chapters}",
        f"-DSUPERSTEP_PROGRAMS={tests}",
        *options,
    )


def test_one_chapter_builds_beside_a_broken_one(project):
    assert configure(project, "01-good;02-broken").returncode == 0
    built = cmake(project, "--build", "build/gpu", "--target", "01-good")
    assert built.returncode == 0, built.stdout
    assert cmake(project, "--build", "build/gpu").returncode != 0


def test_honours_the_architectures_unless_a_rung_names_its_own(project):
    assert configure(project, "01-good").returncode == 0
    entries = json.loads((project / "build/gpu/compile_commands.json").read_bytes())
    commands = {entry["file"].split("/")[-1]: entry["command"] for entry in entries}
    assert "fast-compile" not in commands["10_portable.cu"]
    assert commands.keys() == {"10_portable.cu", "20_hopper.cu"}
    for file, architecture in (("10_portable.cu", "86"), ("20_hopper.cu", "90a")):
        assert commands[file].count("arch=compute_") == 1
        assert f"arch=compute_{architecture}," in commands[file]


def test_builds_a_program_and_leaves_out_one_whose_package_is_missing(project):
    options = ("-DSUPERSTEP_PROGRAMS=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON")
    done = configure(project, "07-tools", *options)
    assert "Leaving out programs/ranks, for want of mpi" in done.stdout
    built = cmake(project, "--build", "build/gpu", "--target", "07-tools")
    assert built.returncode == 0, built.stdout
    assert subprocess.run([project / "build/gpu/bin/tool"]).returncode == 0
    # With the libraries of nvcc's older GCC, newer C++ would not link.
    assert not re.search(r"-L\S*/gcc/", (project / "build/gpu/build.ninja").read_text())


@pytest.mark.parametrize(
    ("chapter", "words"),
    [
        ("03-empty", "the ladder has no rungs"),
        ("04-misnamed", "NN_launcher_name.cu"),
        ("05-needy", "unknown need 'magic'"),
        ("06-absent", "There is no chapter '06-absent'"),
        ("08-unknown", "unknown word 'magic'"),
    ],
)
def test_refuses_a_malformed_chapter(project, chapter, words):
    done = configure(project, chapter, tests="ON")
    assert done.returncode != 0
    assert words in " ".join(done.stderr.split())


def test_checking_adds_an_architecture_only_where_the_code_could_differ(project):
    options = ("-DSUPERSTEP_TESTS=OFF", "-DSUPERSTEP_BENCHMARKS=OFF")
    nvcc = f"-DCMAKE_CUDA_COMPILER={gpu.toolkit().nvcc}"
    chapter = "-DSUPERSTEP_CHAPTERS=09-varied"
    assert cmake(project, "--preset=check", nvcc, chapter, *options).stderr == ""
    entries = json.loads((project / "build/check/compile_commands.json").read_bytes())
    assert {
        entry["file"].split("/")[-1]: re.findall(
            r"arch=compute_(\w+)", entry["command"]
        )
        for entry in entries
    } == {
        "10_sides.cu": ["75"],
        "20_indirect.cu": ["75", "90"],
        "30_ampere.cu": ["80", "90"],
        "40_hopper.cu": ["90a"],
    }


def test_the_matrix_compiles_only_cuda_and_only_for_what_the_toolkit_has(project):
    nvcc = f"-DCMAKE_CUDA_COMPILER={gpu.toolkit().nvcc}"
    options = ("-DSUPERSTEP_CHAPTERS=01-good", "-DSUPERSTEP_MATRIX=12;75;86")
    done = cmake(project, "--preset=matrix", nvcc, *options)
    assert "Leaving out sm_12," in done.stdout
    listed = cmake(project, "--build", "--preset=matrix", "--", "-t", "commands")
    assert {
        line.split("/")[-1]: re.findall(r"arch=compute_(\w+)", line)
        for line in listed.stdout.splitlines()
    } == {
        "10_portable.cu.o": ["75", "86"],
        "20_hopper.cu.o": ["90a"],
        "doubling.cu.o": ["75", "86"],
        "evict.cu.o": ["75", "86"],
    }


def test_says_when_nvcc_has_no_host_compiler(project, tmp_path, monkeypatch):
    nvcc = tmp_path / "nvcc"
    nvcc.write_text("#!/bin/sh\necho 'gcc versions later than 5 are' >&2; exit 1")
    nvcc.chmod(0o755)
    for choice in ("CUDAHOSTCXX", "NVCC_CCBIN", "NVCC_PREPEND_FLAGS"):
        monkeypatch.delenv(choice, raising=False)
    done = cmake(project, "-B", tmp_path / "build", f"-DCMAKE_CUDA_COMPILER={nvcc}")
    assert done.returncode != 0
    assert "nvcc needs GCC 5 or older" in " ".join(done.stderr.split())
