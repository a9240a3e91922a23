"""Builds with the same CMake presets that work without the front end."""

import argparse
from pathlib import Path

from . import executor, folders, gpu, host_compiler, setup
from .errors import CourseError
from .locks import locked
from .paths import BUILD, CHAPTERS
from .process import Command, output, quiet_step, say, step

# The words of `// [uses ...]` for which the executor has no stand-in.
_NVIDIA_ONLY = {"cublas": "cuBLAS", "driver": "the driver API"}


def beyond_executor(program: folders.Program) -> str | None:
    """What the program calls that only a build with nvcc has, if anything."""
    uses = program.uses()
    return next((name for word, name in _NVIDIA_ONLY.items() if word in uses), None)


def programs_of(preset: str) -> list[folders.Program]:
    every = folders.programs(*CHAPTERS.iterdir())
    return [each for each in every if preset != "cpu" or not beyond_executor(each)]


def nvcc_preset() -> str:
    """Where no kernel can run, it is enough to check that each one compiles."""
    return "gpu" if gpu.driver() else "check"


def needs_of(*programs: folders.Program) -> list[setup.Need]:
    words = {word for program in programs for word in program.uses()}
    return [need for word in sorted(words) for need in setup.USED.get(word, ())]


def _configure(preset: str, folder: Path, *options: str) -> None:
    command: list[str | Path] = ["cmake", "--preset", preset, "-B", folder, *options]
    if not (folder / "build.ninja").exists():
        command.append("--fresh")
        if preset != "cpu" and (tools := gpu.toolkit()):
            host_compiler.require(tools)  # CMake finds it, but cannot install it.
            command.append(f"-DCMAKE_CUDA_COMPILER={tools.nvcc}")
    step(command, f"CMake could not configure the preset {preset}")


def _lacks(folder: Path, *targets: str) -> bool:
    """Whether to configure: a program is left out while its packages are missing."""
    query: Command = ["ninja", "-C", folder, "-t", "query"]
    return output([*query, "all", *targets]) is None


def build(preset: str, *targets: str) -> Path:
    """Sets up, configures once, and builds. Returns the build folder."""
    programs = [p for p in programs_of(preset) if not targets or p.name in targets]
    needs = executor.NEEDS if preset == "cpu" else (setup.BENCHMARK,)
    common = (*setup.CMAKE, setup.GTEST, setup.CLI11, setup.JSON)
    setup.require(*common, *needs, *needs_of(*programs))
    folder = BUILD / preset
    command = ["cmake", "--build", "--preset", preset]
    with locked(folder):
        if _lacks(folder, *(program.name for program in programs)):
            _configure(preset, folder)
        step(command + (["--target", *targets] if targets else []), "the build failed")
    return folder


def _build_alone(preset: str, target: str, spare: Path, *options: str) -> Path:
    """Builds one target with no set-up for tests or benchmarks; returns the folder.

    That is the preset's own folder if it has the target, or else `spare`.
    """
    setup.require(*(executor.NEEDS if preset == "cpu" else setup.CMAKE))
    folder = spare if _lacks(BUILD / preset, target) else BUILD / preset
    if preset == "cpu" and folder == spare:
        options += (f"BUILT_EXECUTOR={executor.built_alone()}",)
    with locked(folder):
        command: Command = ["cmake", "--build", folder, "--target", target]
        failure = f"{target} could not be built"
        if _lacks(folder, target):
            say(f"building {target}; this happens once")
            options += ("TESTS=OFF", "BENCHMARKS=OFF", "WERROR=OFF")
            _configure(preset, folder, *(f"-DSUPERSTEP_{each}" for each in options))
            step(command, failure)
        else:
            quiet_step(command, failure)
    return folder


def build_program(preset: str, program: folders.Program) -> Path:
    setup.require(*setup.TOOLS, *needs_of(program))
    chapter = program.chapter.name
    spare = BUILD / "programs" / f"{chapter}-{preset}"
    options = ("PROGRAMS=ON", f"CHAPTERS={chapter}")
    return _build_alone(preset, program.name, spare, *options) / "bin" / program.name


def build_grader(preset: str, exercise: str) -> Path:
    """The build folder in which all but the answer is ready to be linked."""
    spare = BUILD / "graders" / preset
    return _build_alone(preset, f"grader_{exercise}", spare, "EXERCISES=ON")


def add_prebuilt_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--prebuilt",
        type=Path,
        metavar="FOLDER",
        help="use programs built elsewhere from these sources (their build/gpu/bin)",
    )


def gpu_program(target: str, prebuilt: Path | None) -> Path:
    if prebuilt is None:
        return build("gpu", target) / "bin" / target
    if not (prebuilt / target).is_file():
        raise CourseError(f"there is no program {target} in {prebuilt}")
    return prebuilt.absolute() / target
