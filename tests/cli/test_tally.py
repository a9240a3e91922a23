import pytest

from course_cli.tally import Tally

PASS = '<testcase name="a"/>'
FAIL = '<testcase name="b"><failure/></testcase>'
PYTEST_SKIP = '<testcase name="c"><skipped message="no browser"/></testcase>'
CTEST_SKIP = """<testcase name="d"><skipped message="SKIP_RETURN_CODE=77"/>
<system-out>x.cpp:1: Skipped\nno GPU\n</system-out></testcase>"""
CTEST_MISSING = '<testcase name="e"><skipped message="Unable to find"/></testcase>'


def summary(tmp_path, status, *cases):
    junit = tmp_path / "report.xml"
    if cases:
        junit.write_text(f"<testsuite>{''.join(cases)}</testsuite>")
    tally = Tally()
    tally.add_run("part", status, junit)
    return tally.summary().splitlines()


def test_counts_each_skip_with_its_reason(tmp_path):
    assert summary(tmp_path, 1, PASS, FAIL, PYTEST_SKIP, CTEST_SKIP, CTEST_SKIP) == [
        "skipped 2: no GPU",
        "skipped 1: no browser",
        "FAILED part: b",
        "1 passed, 1 failed, 3 skipped",
    ]


@pytest.mark.parametrize(
    ("status", "cases"), [(0, []), (139, []), (8, [PASS, CTEST_MISSING])]
)
def test_a_runner_that_broke_or_ran_nothing_is_a_failure(tmp_path, status, cases):
    assert " 1 failed" in summary(tmp_path, status, *cases)[-1]
