"""What interventions and interviews share: when each entry is due, whom it names, and the check of both."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from folkmoot.engine.arrivals import founders_of
from folkmoot.engine.context import SharedPast, SimulationContext, TimerKind
from folkmoot.engine.state import Timer
from ledgers.errors import SetupError, quoted, suggestion
from world_configs.durations import format_duration
from world_configs.mind import villager_of
from world_configs.settings import Settings
from world_configs.studies import EVERYONE, Scheduled

S = TypeVar("S", bound=Scheduled)
_TICK_SECONDS = 0.001
_NAMES_LISTED = 12


def _by_key(entries: Sequence[S]) -> dict[str, tuple[int, S]]:
    """Each with its place in the list, under a key that stays the same when a fork changes the list around it."""
    keyed, seen = {}, Counter[str]()
    for number, entry in enumerate(entries, 1):
        digest = hashlib.sha256(entry.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:16]
        seen[digest] += 1
        keyed[f"{digest}-{seen[digest]}"] = number, entry
    return keyed


@dataclass
class Schedule:
    tickets: dict[str, int] = field(default_factory=dict)
    """For each entry, that of its latest timer."""

    def update(self, context: SimulationContext, entries: Sequence[Scheduled], kind: TimerKind) -> None:
        """Set a timer for each entry that is new, and forget those that are gone."""
        known, self.tickets = self.tickets, {}
        for key, (_, entry) in _by_key(entries).items():
            self.tickets[key] = known[key] if key in known else _set_timer(context, entry, context.now, kind)

    def take(self, context: SimulationContext, entries: Sequence[S], timer: Timer) -> Iterator[tuple[int, S]]:
        """The entry that a timer is for, with its number, unless a fork has dropped it. Sets its next timer."""
        for key, (number, entry) in _by_key(entries).items():
            if self.tickets.get(key) == timer.ticket:
                later = round(timer.t + _TICK_SECONDS, 3)
                self.tickets[key] = _set_timer(context, entry, later, TimerKind(timer.kind))
                yield number, entry


def _set_timer(context: SimulationContext, entry: Scheduled, earliest: float, kind: TimerKind) -> int:
    due = entry.next_time(earliest)
    return 0 if due is None else context.set_timer(due - context.now, kind)


def people_meant(context: SimulationContext, names: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """The living whom these names, ids and groups mean. Also those who are named and not there, with why."""
    living: list[str] = []
    missed: dict[str, str] = {}
    for name in names:
        found = [who for who, them in context.residents.items() if name in (EVERYONE, who, them.name, them.group)]
        living += [who for who in found if who in context.lives]
        missed |= {who: "dead" for who in found if who not in context.lives and name != EVERYONE}
        missed |= {} if found else {name: "not here"}
    return list(dict.fromkeys(living)), missed


class ScheduleCheck:
    """Refuses an entry that names nobody, or whose time cannot come. A fork's inherited entries are not judged."""

    def __init__(self, settings: Settings, past: SharedPast | None, table: str) -> None:
        self._settings, self._past, self._table = settings, past, table
        inherited = _by_key(getattr(past.settings, table)) if past else {}
        self.new = [each for key, each in _by_key(getattr(settings, table)).items() if key not in inherited]
        founders = founders_of(settings) if self.new and not past else []
        self.names = past.names if past else {villager_of(n): each.name for n, (each, _) in enumerate(founders, 1)}
        """Of those who are there at the start, by id."""

    def refuse(self, number: int, words: str) -> SetupError:
        return SetupError(f"Number {number} of [[{self._table}]]: {words}")

    def require_time(self, number: int, entry: Scheduled) -> None:
        if self._settings.scenario != "village":
            raise self.refuse(number, f"{self._table} are for a village, not for {self._settings.scenario}. Remove it.")
        if (last := max(entry.at)) > self._settings.duration:
            times = (
                f"it is due at {format_duration(last)}, and the run ends at {format_duration(self._settings.duration)}"
            )
            raise self.refuse(number, f'{times}. Give an earlier "at", or a longer duration.')
        if self._past and (first := min(entry.at)) < self._past.until:
            times = f"it is due at {format_duration(first)}, and the past is shared up to {self._past.until:g} s"
            raise self.refuse(number, f'{times}. Give a later "at", or branch off earlier.')

    def require_people(self, number: int, entry: Scheduled, names: Iterable[str], *, one_each: bool = False) -> None:
        """With `one_each`, a group will not do."""
        settings = self._settings
        arrivals = {each.person.name: min(each.at) for each in settings.interventions if each.person}
        groups = [EVERYONE, *(person.group for person in (*settings.people, *settings.strangers))]
        known = [each for each in (*self.names.values(), *arrivals, *(() if one_each else groups)) if each]
        for name in names:
            if name not in (*known, *self.names):
                some = ", ".join(list(dict.fromkeys(known))[:_NAMES_LISTED])
                hint = suggestion(name, known) or f" Name a founder under [[people]], or use one such as: {some}."
                raise self.refuse(number, f"{quoted(name)} is no villager{'' if one_each else ' or group'}.{hint}")
            if name in arrivals and max(entry.at) < arrivals[name] and not entry.every:
                raise self.refuse(number, f'{name} arrives at {format_duration(arrivals[name])}. Give a later "at".')
