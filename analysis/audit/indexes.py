"""Look-ups of earlier events and of model calls, which keep little in memory however long the log is."""

import json
from collections.abc import Iterator
from itertools import repeat
from typing import Generic, NamedTuple, TypeVar

from ledgers.calls import CallKey, Json
from ledgers.events import Event
from ledgers.runfile.reader import RunReader
from ledgers.runfile.rows import CallRow, CallState

K = TypeVar("K")
V = TypeVar("V")


class RecentDict(Generic[K, V]):
    """A dictionary that keeps only its latest ten to twenty thousand entries, far more than any rule looks back on."""

    def __init__(self) -> None:
        self._new: dict[K, V] = {}
        self._old: dict[K, V] = {}

    def put(self, key: K, value: V) -> None:
        if len(self._new) >= 10_000:
            self._old, self._new = self._new, {}
        self._new[key] = value

    def get(self, key: K) -> V | None:
        return self._new[key] if key in self._new else self._old.get(key)

    def is_first(self, key: K, value: V) -> bool:
        """Store the value, and return whether the key was new."""
        first = self.get(key) is None
        self.put(key, value)
        return first


class RecordedCall(NamedTuple):
    """What the rules need to know of one model call."""

    t: float
    strong: bool
    state: CallState
    answer: Json

    @classmethod
    def of(cls, row: CallRow) -> "RecordedCall":
        try:
            answer = json.loads(row.answer or "null")
        except (ValueError, TypeError):  # an answer that cannot be read supports no event
            answer = None
        return cls(row.t, row.strong, row.state, answer if isinstance(answer, dict) else {})


class CallIndex:
    """The recorded model calls, read in step with the log. The `Auditor` advances it, and rules look calls up in it."""

    def __init__(self, reader: RunReader) -> None:
        self._reader = reader
        self._stream: Iterator[tuple[CallRow, bytes | None]] = iter(())
        self._next: tuple[CallRow, bytes | None] | None = None
        self._last_id = 0
        self._recent: RecentDict[CallKey, RecordedCall] = RecentDict()

    def asked_before(self, t: float) -> Iterator[tuple[CallKey, bytes]]:
        """The calls not yet handed out, each with all that its model was sent, in UTF-8."""
        while (found := self._peek()) and found[0].t < t:
            (row, sent), self._next = found, None
            key, self._last_id = CallKey(row.villager, row.purpose, row.ordinal), row.id
            if row.state != "pending":
                self._recent.put(key, RecordedCall.of(row))
            if sent is not None:
                yield key, sent

    def find(self, key: CallKey, event: Event) -> RecordedCall | None:
        """The call that an event names, if it is the actor's own and came first."""
        asked = self._recent.get(key) or self._look_up(key)
        return asked if asked and key.villager == event.actor and asked.t <= event.t else None

    def answer(self, key: CallKey, event: Event) -> Json:
        """The answer to that call. It is empty if there is no such call or no answer."""
        asked = self.find(key, event)
        return asked.answer if asked else {}

    def _peek(self) -> tuple[CallRow, bytes | None] | None:
        self._next = self._next or next(self._stream, None)
        if self._next is None:  # a run that is being written may have more by now
            reader, after = self._reader, self._last_id
            self._stream = reader.requests(after) if reader.has_prompts else zip(reader.call_rows(after), repeat(None))
            self._next = next(self._stream, None)
        return self._next

    def _look_up(self, key: CallKey) -> RecordedCall | None:
        asked = next((RecordedCall.of(row) for row, _ in self._reader.calls_under(key) if not row.replaced), None)
        if asked and asked.state != "pending":
            self._recent.put(key, asked)
        return asked


def describe(key: CallKey) -> str:
    """How a breach names a call."""
    return f"call {key.ordinal} of {key.villager} to {key.purpose}"
