import pytest

from book import units


@pytest.mark.parametrize(
    ("seconds", "text"),
    [
        (1.2e-6, "1.20 µs"),
        (999.4e-6, "999 µs"),
        (999.6e-6, "1.00 ms"),
        (9.996e-3, "10.0 ms"),
        (5e-10, "0.500 ns"),
        (1234.0, "1,230 s"),
    ],
)
def test_three_digits_in_the_unit_that_suits(seconds, text):
    assert units.with_unit(seconds, units.SECONDS) == text.replace(" ", "\xa0")


@pytest.mark.parametrize(
    ("written", "label"),
    [("2^20", "2²⁰"), ("1048577", "1,048,577"), ("256", "256"), ("2^3x20", "8×20")],
)
def test_cases(written, label):
    assert units.case_label(units.parse_case(written)) == label


def test_axis_marks_lose_only_zeros_that_say_nothing():
    assert units.without_zeros("1,000 1.00 1.50 0.0200 1.05") == "1,000 1 1.5 0.02 1.05"
