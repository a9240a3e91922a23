"""The figures that can be derived from a timing."""

from collections.abc import Callable
from dataclasses import dataclass

from . import units
from .page import BookError
from .records import Row


@dataclass(frozen=True)
class Metric:
    name: str
    value: Callable[[Row, Row], float]  # Of a timing and its baseline.
    text: Callable[[float], str]


def _rate(row: Row, work: str) -> float:
    if not row[work]:
        raise BookError(f"this workload records no {work}")
    return row[work] / row["seconds"]


def _share(row: Row) -> float:
    if not row["peak"]:
        raise BookError("this result records no peak bandwidth")
    return _rate(row, "bytes") / row["peak"]


_METRICS = (
    Metric(
        "time",
        lambda row, _: row["seconds"],
        lambda value: units.with_unit(value, units.SECONDS),
    ),
    Metric(
        "bandwidth",
        lambda row, _: _rate(row, "bytes"),
        lambda value: units.with_unit(value, units.BYTES_PER_SECOND),
    ),
    Metric(
        "flops",
        lambda row, _: _rate(row, "flops"),
        lambda value: units.with_unit(value, units.FLOPS),
    ),
    Metric(
        "updates",
        lambda row, _: _rate(row, "updates"),
        lambda value: units.with_unit(value, units.UPDATES_PER_SECOND),
    ),
    Metric(
        "share",
        lambda row, _: _share(row),
        lambda value: f"{units.digits(100 * value)}%",
    ),
    Metric(
        "speedup",
        lambda row, baseline: baseline["seconds"] / row["seconds"],
        lambda value: f"{units.digits(value)}×",
    ),
)
METRICS = {metric.name: metric for metric in _METRICS}
