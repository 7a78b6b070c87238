"""A run file as it stood at one moment, so that analysis of a run still being written is consistent."""

import functools
import math
import threading
from collections.abc import Iterable, Iterator
from typing import get_args

from analysis.annotations import Annotations, Coding, LogEnd, read_annotations
from analysis.importers.source import source_in
from ledgers.events import Event
from ledgers.events.parts import Axis
from ledgers.runfile.reader import RunReader
from ledgers.runfile.stretches import stretches_in
from world_configs.stored import read_back

_POLL_SECONDS = 0.5


class Logbook:
    def __init__(self, reader: RunReader) -> None:
        self.reader = reader
        self._take_stock()

    def _take_stock(self) -> None:
        self.meta = meta = self.reader.meta  # read before the log, which a status never runs ahead of
        last = self.reader.last_event()
        self.last_seq, self.last_t = (last.seq, last.t) if last else (0, 0.0)
        self.finished = meta.get("status") == "finished"
        self.end: float = max(self.last_t, meta.get("t", 0.0) if self.finished else 0.0)
        """The simulated time that the log covers."""
        self.history = [read_back(each) for each in (*meta.get("earlier_settings", ()), meta.get("settings"))]
        """All the settings that have been in force, the oldest first."""
        self.settings = self.history[-1]
        self.imported = source_in(meta)
        """Whose logs it was made from, or None for a run that was lived here."""
        self.stretches = stretches_in(meta)
        """Which Folkmoot, behaviour, wording and plugins made each part of the log."""

    @functools.cached_property
    def annotations(self) -> Annotations:
        return read_annotations(self.reader, self.meta)

    def has_whole(self, coding: Coding, until: float = math.inf) -> bool:
        """Whether a coding is of this log, reaches this time or its end, and has answers for enough of its texts."""
        reaches = coding.end.seq == self.last_seq or until <= coding.end.t
        return reaches and coding.is_result and LogEnd.at(self.reader.event(coding.end.seq)) == coding.end

    def coded_labels(self, until: float = math.inf) -> dict[int, list[str]]:
        """The codes of each text that has any, by its `seq`."""
        labels: dict[int, list[str]] = {}
        for label, coding in self.annotations.leading().items():
            for seq in coding.hits if self.has_whole(coding, until) else ():
                labels.setdefault(seq, []).append(label)
        return labels

    @property
    def axes(self) -> list[str]:
        """The kinds of discontent, plugins' too, in the order in which events list them."""
        return self.stretches[-1].axes if self.stretches else [*get_args(Axis)]

    @property
    def models(self) -> list[str]:
        """Every model that has been in force."""
        return list(dict.fromkeys(spec for each in self.history for spec in each.specs))

    @property
    def seat_models(self) -> dict[str, str]:
        """For each seat that has had a model of its own, each model in turn, with commas between."""
        seats = {number for each in self.history for number, seat in each.seats.items() if seat.model}
        return {
            number: ", ".join(
                dict.fromkeys(
                    (number in each.seats and each.seats[number].model) or each.model for each in self.history
                )
            )
            for number in sorted(seats, key=int)
        }

    def events(
        self, kinds: Iterable[str] | None = None, since: float | None = None, until: float | None = None
    ) -> Iterator[Event]:
        return self.reader.events(kinds, since=since, until=self.last_instant(until), last_seq=self.last_seq)

    def follow(self, ended: threading.Event) -> Iterator[Event]:
        """Every event as it is committed, until the writer has `ended`. Then this logbook stands at the log's end."""
        seq, is_last_round = 0, False
        while not is_last_round:
            is_last_round = ended.wait(_POLL_SECONDS)
            for event in self.reader.events(after_seq=seq):
                seq = event.seq
                yield event
        self._take_stock()

    def last_instant(self, until: float | None) -> float | None:
        """A stretch stops short of `until`, so that consecutive ones add up. The last one takes in the log's end."""
        return None if until is None or until >= self.end else math.nextafter(until, -math.inf)
