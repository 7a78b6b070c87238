"""Walking back the causes of an event."""

from collections.abc import Callable
from typing import NamedTuple

from folkmoot.viewer.log_query import LogQuery, by, caused_by, of_kind
from ledgers.events import Event
from ledgers.events.notes import Decided, GrudgeFormed
from ledgers.events.records import NewsTold

MOST_STEPS = 60


class CauseStep(NamedTuple):
    event: Event
    effect: int | None
    """The `seq` of the step that this one led to."""
    more: bool
    """Whether it has causes that there was no room for."""


def walk_back(log: LogQuery, event: Event, is_shown: Callable[[Event], bool]) -> list[CauseStep]:
    """The causes of an event, depth first and each once. If there are too many, the nearest are kept."""
    causes: dict[int, list[Event]] = {}
    queue, seen = [event], {event.seq}
    for effect in queue:
        fresh = [each for each in _causes_of(log, effect) if each.seq not in seen and is_shown(each)]
        if len(queue) + len(fresh) <= MOST_STEPS:
            causes[effect.seq] = fresh
            seen.update(each.seq for each in fresh)
            queue += fresh

    def steps(of: Event, effect: int | None) -> list[CauseStep]:
        earlier = (step for cause in causes.get(of.seq, ()) for step in steps(cause, of.seq))
        return [CauseStep(of, effect, of.seq not in causes), *earlier]

    return steps(event, None)


def _causes_of(log: LogQuery, event: Event) -> list[Event]:
    seqs = list(event.cause)
    if event.kind == "said":
        told = log.event(event.seq + 1)
        if told and type(told.data) is NewsTold and told.data.source:
            seqs.append(told.data.source)
    causes = log.among(list(dict.fromkeys(seqs)))
    if type(event.data) is Decided:
        causes = [each if each.kind == "offered" else _note_on(log, each, event, "grudge") or each for each in causes]
    elif type(event.data) is GrudgeFormed and event.data.wrong == "broken_agreement":
        causes = [_note_on(log, each, event, "agreement_settled") or each for each in causes]
    return sorted(causes, key=lambda each: (each.kind != "offered", -each.seq))


def _note_on(log: LogQuery, percept: Event, effect: Event, kind: str) -> Event | None:
    """A decision names the percept behind a grudge. The grudge itself is a note on that percept, and is put between."""
    found = log.first(percept.seq, effect.seq, by(effect.actor or ""), of_kind(kind), caused_by(percept.seq), most=1)
    return found[0] if found else None
