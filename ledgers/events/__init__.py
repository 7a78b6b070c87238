"""The event vocabulary. `KINDS` has every kind, those of scenarios included."""

from ledgers.events import notes, parts, percepts, records
from ledgers.events.base import KINDS, Data, Event, Note, Percept, Record

__all__ = ["KINDS", "Data", "Event", "Note", "Percept", "Record", "notes", "parts", "percepts", "records"]
