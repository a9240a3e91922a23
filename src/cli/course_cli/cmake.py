"""Builds with the same CMake presets that work without the front end."""

import argparse
from pathlib import Path

from . import executor, gpu, setup
from .errors import CourseError
from .paths import BUILD
from .process import step


def build(preset: str, *targets: str) -> Path:
    """Sets up, configures once, and builds. Returns the build folder."""
    setup.require(*setup.CMAKE, setup.GTEST, setup.CLI11, setup.JSON)
    options = []
    if preset == "cpu":
        setup.require(*executor.NEEDS)
    else:
        setup.require(setup.BENCHMARK)
        if tools := gpu.toolkit():
            options = [f"-DCMAKE_CUDA_COMPILER={tools.nvcc}"]
    folder = BUILD / preset
    if not (folder / "build.ninja").exists():
        configure = ["cmake", "--preset", preset, "--fresh", *options]
        step(configure, f"CMake could not configure the preset {preset}")
    command = ["cmake", "--build", "--preset", preset]
    step(command + (["--target", *targets] if targets else []), "the build failed")
    return folder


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
