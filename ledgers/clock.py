"""Days and nights. A day begins at sunrise."""

_DUSK, _DAWN = 13 / 24, 23 / 24
"""When Minecraft's night begins and ends."""
_SUNSET = 12 / 24
SUMMARY_FRACTION = 0.9
"""The time of night at which each villager sums up its day."""


def is_night(day_fraction: float) -> bool:
    return _DUSK <= day_fraction < _DAWN


def is_bedtime(day_fraction: float) -> bool:
    """From sunset, a little before it is dark, to the end of the night."""
    return _SUNSET <= day_fraction < _DAWN


def until_dawn(day_fraction: float) -> float:
    """As a fraction of a day."""
    return (_DAWN - day_fraction) % 1


def until_dusk_or_dawn(day_fraction: float) -> float:
    """As a fraction of a day."""
    return until_dawn(day_fraction) if is_night(day_fraction) else (_DUSK - day_fraction) % 1


def day_number(t: float, day_seconds: float) -> int:
    return int(t // day_seconds) + 1


def date(t: float, day_seconds: float) -> int:
    """The day's number as villagers count it: from first light, when they wake, a little before sunrise."""
    return day_number(t + (1 - _DAWN) * day_seconds, day_seconds)


def seconds_of_light_or_dark(t: float, day_seconds: float) -> float:
    """How long it is until night falls, or by night until it ends."""
    fraction = t / day_seconds % 1
    return ((_DAWN if is_night(fraction) else _DUSK) - fraction) % 1 * day_seconds


_PARTS = ((4, "morning"), (8, "midday"), (11.5, "afternoon"), (13, "dusk"), (23, "night"), (24, "dawn"))
"""Each part of the day, after the twenty-fourth at which it ends."""
_MEETING_TIMES = {"morning": 2, "noon": 6, "dusk": 12, "night": 15}
MEETING_DAYS = 0.075
"""How long after its time a meeting lasts, as a fraction of a day."""


def part_of_day(t: float, day_seconds: float) -> str:
    return next(part for end, part in _PARTS if t / day_seconds % 1 * 24 < end)


def meeting_times(after: float, day_seconds: float, count: int) -> list[float]:
    """The next times that a meeting can be set for."""
    today = int(after // day_seconds)
    hours = (24 * day + hour for day in range(today, today + count) for hour in _MEETING_TIMES.values())
    return [t for hour in hours if (t := round(hour * day_seconds / 24, 3)) > after][:count]


def name_of_time(t: float, day_seconds: float) -> str:
    """The nearest of the times that a meeting can be set for."""
    hour = t / day_seconds % 1 * 24
    return min(_MEETING_TIMES, key=lambda name: abs(_MEETING_TIMES[name] - hour))
