"""Builds the chapters' programs, and offers them on each device that is here."""

import os
from functools import cache
from pathlib import Path

import pytest
from runner import Runner

from course_cli import cmake, gpu
from course_cli.process import is_on

# Folders of programs that were built elsewhere, by preset. With one, nothing is built.
PREBUILT = {
    preset: Path(folder).absolute()
    for preset in ("gpu", "cpu")
    if (folder := os.environ.get(f"SUPERSTEP_PREBUILT_{preset.upper()}"))
}


@cache
def built(preset: str) -> Path:
    if PREBUILT:
        return PREBUILT.get(preset) or pytest.skip(f"no prebuilt {preset} programs")
    names = [each.name for each in cmake.programs_of(preset)]
    return (
        cmake.build(cmake.nvcc_preset() if preset == "gpu" else preset, *names) / "bin"
    )


def has_nvcc_build() -> bool:
    return "gpu" in PREBUILT if PREBUILT else gpu.why_no_toolkit() is None


@pytest.fixture
def on_cpu(tmp_path):
    return Runner(built("gpu" if has_nvcc_build() else "cpu"), "cpu", tmp_path)


@pytest.fixture
def on_executor(tmp_path):
    return Runner(built("cpu"), "gpu", tmp_path)


@pytest.fixture
def on_gpu(tmp_path):
    if reason := gpu.why_no_gpu():
        required = is_on("SUPERSTEP_REQUIRE_GPU")
        (pytest.fail if required else pytest.skip)(f"no GPU: {reason.split(';')[0]}")
    return Runner(built("gpu"), "gpu", tmp_path)


@pytest.fixture
def gpu_hidden(tmp_path, monkeypatch):
    """Programs built with nvcc, left to choose their device, where they see no GPU."""
    if not has_nvcc_build():
        pytest.skip("needs nvcc")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "-1")
    return Runner(built("gpu"), "auto", tmp_path)


@pytest.fixture(params=["on_executor", "on_gpu"])
def on_device(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["on_cpu", "on_executor", "on_gpu"])
def anywhere(request):
    return request.getfixturevalue(request.param)
