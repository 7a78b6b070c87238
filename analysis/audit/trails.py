"""Where a villager lately was, and whether awake, as far as its logged walks and sleeps show."""

import math
from collections import deque
from typing import NamedTuple

from analysis.audit.geometry import FASTEST_M_PER_SECOND, distance_m
from analysis.audit.outcomes import ROUNDING_SECONDS
from ledgers.space import Position


class Leg(NamedTuple):
    began: float
    ended: float
    start: Position
    end: Position


class Trail:
    """A walk is logged only when it ends, so ask about a moment only once any walk then under way is over."""

    def __init__(self, t: float, at: Position) -> None:
        self._legs: deque[Leg] = deque()
        self._at = at
        self._absences: deque[list[float]] = deque([[-math.inf, t]])
        """When each sleep began and ended. The times before its birth and after its death count too."""
        self._lost_from = math.inf

    def add(self, leg: Leg, forget_before: float) -> None:
        self._legs.append(leg)
        self._at, self._lost_from = leg.end, math.inf
        while self._legs[0].ended < forget_before:
            self._legs.popleft()
        while self._absences and self._absences[0][1] < forget_before:
            self._absences.popleft()

    def jump(self, t: float, to: Position) -> None:
        self.add(Leg(t, t, self._at, to), -math.inf)

    def lose_track(self, t: float) -> None:
        """From this time on it may be on a walk or voyage that is not yet logged, or never will be."""
        self._lost_from = t

    def lose_consciousness(self, t: float) -> None:
        self._absences.append([t, math.inf])

    def wake(self, t: float) -> None:
        if self._absences:
            self._absences[-1][1] = min(t, self._absences[-1][1])

    def ever_stood_near(self, spot: Position, range_m: float) -> bool:
        return any(distance_m(at, spot) <= range_m for at in (self._at, *(leg.start for leg in self._legs)))

    def was_near(self, spot: Position, range_m: float, t: float, slack_m: float) -> bool | None:
        """Whether it was awake and this near the spot at that time. None if the log leaves it open."""
        least_m, most_m = self._distance_at(t, spot)
        margins = [min(t - began, ended - t) for began, ended in self._absences]
        asleep_by = max(margins, default=-math.inf)
        if least_m > range_m + slack_m or asleep_by > ROUNDING_SECONDS:
            return False
        return True if most_m <= range_m - slack_m and asleep_by < -ROUNDING_SECONDS else None

    def _distance_at(self, t: float, spot: Position) -> tuple[float, float]:
        """The least and the most that it can have been."""
        leg = next((leg for leg in self._legs if t <= leg.ended), None)
        if leg is None and t >= self._lost_from:
            return 0, math.inf
        if leg is None or t < leg.began:
            metres = distance_m(leg.start if leg else self._at, spot)
            return metres, metres
        ends = ((leg.start, t - leg.began), (leg.end, leg.ended - t))
        least_m = max(distance_m(at, spot) - seconds * FASTEST_M_PER_SECOND for at, seconds in ends)
        return least_m, math.inf
