import json
import re

import pytest

from course_cli.paths import CHAPTERS, ROOT

HEADLINES = [
    (f"sum_f32{timing}", str(2**power), "vendor")
    for timing in ("", "_graph", "_alone")
    for power in (16, 20, 28)
] + [
    (f"heat{test}_{real}", f"{side}x{side}", "copy")
    for test in ("", "_stop")
    for real, side in (("f32", 1024), ("f32", 8192), ("f64", 8192))
]


def speedup(workload, case, baseline):
    (file,) = CHAPTERS.glob(f"*/results/h100/{workload}.json")
    medians = {
        tuple(row["run_name"].split("/")[1:3]): row["real_time"]
        for row in json.loads(file.read_bytes())["benchmarks"]
        if row["aggregate_name"] == "median"
    }
    return f"{medians[baseline, case] / medians['library', case]:.2f}×"


@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_the_headline_figures_are_the_recorded_ones(name):
    printed = re.findall(r"\d+\.\d+×", (ROOT / name).read_text(encoding="utf-8"))
    assert printed == [speedup(*headline) for headline in HEADLINES]


@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_every_link_leads_to_a_file(name):
    links = re.findall(r"\]\(([^)]+)\)", (ROOT / name).read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []
