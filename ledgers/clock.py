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


def seconds_of_light_or_dark(t: float, day_seconds: float) -> float:
    """How long it is until night falls, or by night until it ends."""
    fraction = t / day_seconds % 1
    return ((_DAWN if is_night(fraction) else _DUSK) - fraction) % 1 * day_seconds
