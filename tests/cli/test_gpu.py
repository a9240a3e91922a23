from pathlib import Path

import pytest

from course_cli import counters, gpu
from course_cli.__main__ import main

LAPTOP = gpu.Gpu("NVIDIA GeForce RTX 3060 Laptop GPU", 86, 6 << 30)


@pytest.fixture
def machine(monkeypatch):
    def pretend(driver, toolkit):
        tools = toolkit and gpu.Toolkit(Path("nvcc"), toolkit)
        monkeypatch.setattr(gpu, "driver", lambda: driver)
        monkeypatch.setattr(gpu, "toolkit", lambda: tools)

    return pretend


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("NVIDIA H100 80GB HBM3", "h100"),
        ("Tesla T4", "t4"),
        (LAPTOP.name, "rtx-3060-laptop"),
    ],
)
def test_names_a_cards_folder(name, card):
    assert gpu.Gpu(name, 90, 0).card == card


@pytest.mark.parametrize(
    ("driver", "toolkit", "words"),
    [
        (None, (13, 0), ["no NVIDIA driver"]),
        (gpu.Driver((13, 0), None, "error 100"), (13, 0), ["error 100"]),
        (gpu.Driver((12, 4), LAPTOP), (13, 0), ["12.4", "13.0", "update the driver"]),
        (gpu.Driver((13, 0), LAPTOP), None, ["nvcc was not found"]),
        (gpu.Driver((13, 0), LAPTOP), (11, 8), ["11.8"]),
        (gpu.Driver((13, 0), gpu.Gpu("GTX 1060", 61, 0)), (12, 4), ["6.1", "7.5"]),
    ],
)
def test_doctor_and_bench_name_the_obstacle(machine, capsys, driver, toolkit, words):
    machine(driver, toolkit)
    assert main(["doctor"]) == 0
    report = capsys.readouterr().out
    assert main(["bench"]) == 1
    error = capsys.readouterr().err
    assert "./course run    on the CPU executor" in report
    assert all(word in report and word in error for word in words)


def test_doctor_finds_a_working_gpu(machine, capsys):
    machine(gpu.Driver((13, 0), LAPTOP), (12, 8))
    assert main(["doctor"]) == 0
    report = capsys.readouterr().out
    assert "compute capability 8.6, 6 GiB" in report
    assert "./course run    on the GPU" in report


def test_counters_come_from_the_first_kernel_of_each_call():
    report = """==PROF== Connected
"ID","Range","m.sum"
"","","inst"
"0","7  ""<default domain>:w/a/8:none:none""  ","1,024"
"1","7  ""<default domain>:w/a/8:none:none""  ","5"
"2","","6"
"""
    assert counters.parse(report, {"count": "m.sum"}) == [
        {"name": "w/a/8", "metrics": {"count": 1024}}
    ]
