"""The executor against what a GPU did; hardware/record.sh makes the recordings."""

import csv
import json
import subprocess
from pathlib import Path

import pytest

from course_cli.paths import ROOT

HARDWARE = Path(__file__).parent / "hardware"


def profile(*arguments):
    command = [ROOT / "course", "profile", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_error_codes_and_intrinsics_match(run_on_cpu):
    done = run_on_cpu(HARDWARE / "answers.cu")
    recorded = (HARDWARE / "recorded" / "answers.txt").read_text()
    assert done.stdout.splitlines() == recorded.splitlines()
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("name", ["global_traffic", "shared_traffic"])
def test_counters_match_nsight_compute(name):
    done = profile(HARDWARE / f"{name}.cu", "--json")
    assert done.returncode == 0, done.stderr
    counted = []
    labels = [line for line in done.stderr.splitlines() if "course:" not in line]
    for label, launch in zip(labels, json.loads(done.stdout), strict=True):
        del launch["kernel"]
        counted.append({"case": label} | {key: str(n) for key, n in launch.items()})
    with (HARDWARE / "recorded" / f"{name}.csv").open() as file:
        assert counted == list(csv.DictReader(file))


def test_the_listing_puts_each_count_beside_its_line():
    text = profile(HARDWARE / "global_traffic.cu").stdout

    def cells(kernel, code):
        section = text[text.index(f"\n{kernel} (") :]
        row = next(line for line in section.splitlines() if code in line)
        return [row[i : i + 10].strip() for i in range(0, 40, 10)]

    assert cells("flip_staged<32>", "= from[") == ["4.0", "", "0.0", "32.0"]
    assert cells("flip_staged<32>", "= stage[") == ["", "4.0", "31.0", "32.0"]
    assert cells("flip_staged<33>", "= stage[") == ["", "4.0", "0.0", "32.0"]
    assert cells("odd_and_even", "even[i] = 2.0") == ["", "8.0", "", "16.0"]
    assert cells("take_turns", "= 1.0f") == ["", "4.0", "", "8.0"]
    assert "gather<float> (5 launches)" in text
    assert "not nvcc's optimised code" in text


def test_a_report_stops_the_profile():
    done = profile(HARDWARE.parent / "faulty" / "races.cu", "--json", "--", "one_byte")
    assert (done.returncode, done.stdout) == (1, "")
    assert ": race: " in done.stderr
    assert "no profile" in done.stderr
