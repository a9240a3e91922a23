import json
import re

import pytest

from course_cli.paths import CHAPTERS, ROOT


def speedups(workload):
    report = json.loads(
        (CHAPTERS / f"09-reduction/results/h100/{workload}.json").read_bytes()
    )
    medians = {
        tuple(row["run_name"].split("/")[1:3]): row["real_time"]
        for row in report["benchmarks"]
        if row["aggregate_name"] == "median"
    }
    cases = [str(2**power) for power in (16, 20, 28)]
    return [f"{medians['vendor', n] / medians['library', n]:.2f}×" for n in cases]


@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_the_headline_figures_are_the_recorded_ones(name):
    workloads = ("sum_f32", "sum_f32_graph", "sum_f32_alone")
    recorded = [figure for workload in workloads for figure in speedups(workload)]
    assert re.findall(r"[\d.]+×", (ROOT / name).read_text(encoding="utf-8")) == recorded


@pytest.mark.parametrize("name", ["README.md", "README.zh.md"])
def test_every_link_leads_to_a_file(name):
    links = re.findall(r"\]\(([^)]+)\)", (ROOT / name).read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []
