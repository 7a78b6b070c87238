"""Lengths of time as people write them."""

import math
import re
from datetime import timedelta

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_PART = re.compile(r"(\d+(?:\.\d+)?)\s*([dhms])\s*")


def parse_duration(value: object) -> float:
    """Seconds, from a number or from text such as `6h`, `90m` or `1h30m`."""
    if isinstance(value, float) or (type(value) is int and abs(value) < 2**63):
        return float(value)
    if isinstance(value, timedelta):
        return value.total_seconds()
    text = str(value).strip().lower()
    if re.fullmatch(r"\d+(\.\d+)?", text):
        return float(text)
    if not 0 < len(text) < 100 or _PART.sub("", text):
        raise ValueError(f'"{str(value)[:60]}" is not a length of time. Write it like 6h, 90m, 1h30m or 45s')
    return math.fsum(float(number) * _UNITS[unit] for number, unit in _PART.findall(text))


def format_duration(seconds: float) -> str:
    """The other way round, to the second: `6h`, `1h30m`, `45s`."""
    minutes, second = divmod(round(seconds), 60)
    parts = zip((*divmod(minutes, 60), second), "hms", strict=True)
    return "".join(f"{count}{unit}" for count, unit in parts if count) or "0s"
