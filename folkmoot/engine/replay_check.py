"""Running a run again from its recorded answers, with no model, and comparing the two logs."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from brain.models.gateway import Gateway, MissingAnswer
from folkmoot.engine.builder import EngineBuilder
from folkmoot.engine.history import relive, require_embedded, settings_of, why_not_relived
from folkmoot.engine.progress import Progress
from folkmoot.engine.session import OnProgress, sparing_collection
from ledgers.clock import day_number
from ledgers.errors import SetupError
from ledgers.events import Event
from ledgers.events.records import Restored
from ledgers.runfile.reader import RunReader

_REPORT_SECONDS = 0.25


@dataclass(frozen=True)
class Replay:
    events: int
    """How many matched."""
    why: str | None = None
    """What differs, or None if nothing does."""
    recorded: Event | None = None
    replayed: Event | None = None


class _Decided(Exception):
    pass


class _Comparison:
    def __init__(self, run: RunReader, last_seq: int, finished: bool) -> None:
        self._recorded, self._last_seq, self._finished = run.events(), last_seq, finished
        self.matched = 0
        self.verdict: Replay | None = None

    def take(self, replayed: Event) -> None:
        recorded = next(self._recorded, None) if self.matched < self._last_seq else None
        if recorded == replayed:
            self.matched += 1
            return
        if recorded or self._finished:  # the log of an unfinished run may stop anywhere
            why = f"Event {replayed.seq} differs." if recorded else "The replay goes on where the log ends."
            self.verdict = Replay(self.matched, why, recorded, replayed)
        raise _Decided

    def conclude(self, stopped_by: str | None) -> Replay:
        recorded = next(self._recorded, None) if self.matched < self._last_seq else None
        if self.verdict is None and recorded:
            return Replay(self.matched, stopped_by or "The log goes on where the replay ends.", recorded)
        return self.verdict or Replay(self.matched)


def replay(folder: Path | str, on_progress: OnProgress = None) -> Replay:
    run = RunReader(folder)
    require_embedded(run, "replayed")
    meta, last = run.meta, run.last_event()
    if last is None:
        return Replay(0)
    if why := why_not_relived(run, 0, last.seq):
        is_mixed = Restored.kind in run.event_counts()
        fix = "No version can replay all of it" if is_mixed else "That version can replay it"
        raise SetupError(f"This run cannot be replayed here. {why} {fix}, and `folkmoot audit` checks it here.")
    settings, finished = settings_of(meta), meta["status"] == "finished"
    until, comparison, stopped_by = meta["t"] if finished else last.t, _Comparison(run, last.seq, finished), None
    report_due = 0.0

    def poll() -> None:
        nonlocal report_due
        if on_progress and time.monotonic() >= report_due:
            report_due, context = time.monotonic() + _REPORT_SECONDS, builder.engine.context
            day = day_number(context.now, settings.nature.day)
            on_progress(Progress(context.now, until, day, len(context.lives), gateway.calls, 0.0))

    with (
        Gateway(settings, None, run, ask=False) as gateway,
        EngineBuilder(run.folder, gateway, comparison.take) as builder,
        sparing_collection(),
    ):
        try:
            with suppress(_Decided):
                relive(run, builder, until, poll)
        except MissingAnswer as missing:
            stopped_by = str(missing)
        return comparison.conclude(stopped_by)
