"""Shares, with their intervals."""

import math
from statistics import NormalDist

from analysis.metrics.tables.table import Columns, number

_Z = NormalDist().inv_cdf(0.975)


def share_columns(words: str) -> Columns:
    return {
        "share": number(words),
        "low": number("The low end of its 95% Wilson interval, which takes the cases to be independent."),
        "high": number("The high end of that 95% interval."),
    }


def share(part: float, cases: float) -> float | None:
    return round(part / cases, 6) if cases else None


def share_and_interval(part: int, cases: int) -> tuple[float | None, float | None, float | None]:
    if not cases:
        return None, None, None
    middle, width = part + _Z**2 / 2, _Z * math.sqrt(part * (cases - part) / cases + _Z**2 / 4)
    return share(part, cases), share(max(0.0, middle - width), cases + _Z**2), share(middle + width, cases + _Z**2)
