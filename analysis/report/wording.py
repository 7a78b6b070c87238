"""Numbers and times as a page shows them."""

import math
from collections.abc import Mapping

from world_configs.durations import format_duration

UNKNOWN = "–"


def number(value: float | None) -> str:
    """Counts in full, and anything else to three significant figures."""
    if value is None or not math.isfinite(value):
        return UNKNOWN
    if value == round(value) or abs(value) >= 100:
        return f"{round(value):,}"
    return f"{value:.{2 - math.floor(math.log10(abs(value)))}f}" if abs(value) >= 1e-4 else f"{value:.1e}"


def percent(share: float | None) -> str:
    """A share that is neither none nor all is never rounded to either."""
    if share is None or not math.isfinite(share):
        return UNKNOWN
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share:.1%}".replace(".0%", "%") if abs(share) < 0.1 or share > 0.99 else f"{share:.0%}"


def clock(seconds: float | None) -> str:
    """A length of time as the commands take it, such as `1h30m`."""
    return UNKNOWN if seconds is None else format_duration(seconds)


def moment(seconds: float | None) -> str:
    """A time in a run, such as `1:00:28`, which in a column is harder to misread than `1h28s`."""
    if seconds is None:
        return UNKNOWN
    minutes, second = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


def dollars(usd: float | None) -> str:
    if usd is None:
        return UNKNOWN
    return f"${usd:,.2f}" if usd >= 0.1 or not usd else f"${number(usd)}"


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def by_model(attempts: Mapping[str, Mapping[str, int]]) -> list[str]:
    """A line for each model's served versions or adaptations, with the number of attempts of each."""
    return [
        f"{model}: " + "; ".join(f"{what} ({counted(count, 'attempt')})" for what, count in sorted(own.items()))
        for model, own in sorted(attempts.items())
    ]


def spaced(key: str) -> str:
    return key.replace("_", " ")
