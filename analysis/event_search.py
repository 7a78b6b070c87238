"""Finding events by villager, kind, time and text."""

import unicodedata
from collections.abc import Collection, Iterator

from pydantic import BaseModel

from analysis.logbook import Logbook
from ledgers.errors import SetupError, quoted, suggestion
from ledgers.events import KINDS, Event
from ledgers.events.percepts import Arrived


def search_events(
    logbook: Logbook,
    villagers: Collection[str],
    kinds: Collection[str],
    since: float | None,
    until: float | None,
    text: str | None,
) -> Iterator[Event]:
    """The events that pass every filter.

    An unknown villager or kind is an error, so that a typo never looks like a finding.
    """
    for kind in kinds:
        if kind not in KINDS:
            hint = suggestion(kind, KINDS) or f" The kinds are: {', '.join(sorted(KINDS))}."
            raise SetupError(f"There is no kind of event called {quoted(kind)}.{hint}")
    actors, wanted = ids_of(logbook, villagers), folded(text or "")
    return (
        event
        for event in logbook.events(kinds or None, since, until)
        if not actors or event.actor in actors
        if not wanted or any(wanted in folded(each) for each in _texts(event.data))
    )


def ids_of(logbook: Logbook, villagers: Collection[str]) -> set[str]:
    """The ids of villagers who are given by id or by name."""
    known: dict[str, str] = {}
    for event in logbook.events(["arrived"]) if villagers else ():
        if isinstance(event.data, Arrived) and event.actor:
            known |= {event.actor: event.actor, folded(event.data.persona.name): event.actor}
    for villager in villagers:
        if folded(villager) not in known:
            hint = suggestion(villager, known) or " The `arrived` events give every id and name."
            raise SetupError(f"This run has no villager {quoted(villager)}.{hint}")
    return {known[folded(villager)] for villager in villagers}


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _texts(value: object) -> Iterator[str]:
    """Every string in an event's data, including dictionary keys such as item names, but not field names."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel):
        yield from _texts(list(vars(value).values()))
    elif isinstance(value, dict | list | tuple):
        for each in value.items() if isinstance(value, dict) else value:
            yield from _texts(each)
