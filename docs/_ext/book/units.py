"""Writes numbers to three significant digits, in the unit that suits them."""

import math
import re

_SPACE = "\N{NO-BREAK SPACE}"
SECONDS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1.0}
BYTES_PER_SECOND = {"MB/s": 1e6, "GB/s": 1e9}
FLOPS = {"MFLOP/s": 1e6, "GFLOP/s": 1e9, "TFLOP/s": 1e12}
UPDATES_PER_SECOND = {"Gcell/s": 1e9}
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _rounded(value: float) -> float:
    return float(f"{value:.3g}")


def digits(value: float) -> str:
    """1,230 or 12.3 or 1.20 or 0.00123."""
    if value == 0:
        return "0"
    places = 2 - math.floor(math.log10(abs(_rounded(value))))
    return f"{_rounded(value):,.{max(places, 0)}f}"


def with_unit(value: float, units: dict[str, float]) -> str:
    fitting = [unit for unit, size in units.items() if _rounded(value) >= size]
    unit = fitting[-1] if fitting else next(iter(units))
    return f"{digits(value / units[unit])}{_SPACE}{unit}"


def count(value: float) -> str:
    """A whole number exactly; any other to three digits."""
    return f"{value:,.0f}" if value == round(value) else digits(value)


def without_zeros(text: str) -> str:
    """For the marks on an axis, which are exact: 1.00 ms becomes 1 ms."""
    return re.sub(r"\.0+(?!\d)|(\.\d*[1-9])0+(?!\d)", r"\1", text)


def parse_case(written: str) -> str:
    """`2^20` is the case 1048576."""
    return re.sub(r"(\d+)\^(\d+)", lambda m: str(int(m[1]) ** int(m[2])), written)


def size_of(case: str) -> int:
    return math.prod(int(number) for number in re.findall(r"\d+", case))


def case_label(case: str) -> str:
    if not case.isdecimal():
        return re.sub(r"(?<=\d)x(?=\d)", "×", case)
    size = int(case)
    if size >= 1024 and size.bit_count() == 1:
        return "2" + str(size.bit_length() - 1).translate(_SUPERSCRIPT)
    return f"{size:,}"
