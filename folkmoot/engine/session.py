"""One session of a run, from its start or a checkpoint to its end or a pause."""

import gc
import itertools
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from brain.models.gateway import Gateway
from brain.models.routes import routes_of
from folkmoot.engine import checkpoint
from folkmoot.engine.builder import EngineBuilder
from folkmoot.engine.loop import Engine
from folkmoot.engine.progress import OutageNews, Progress
from folkmoot.engine.signals import on_stop_signals
from ledgers.clock import day_number
from ledgers.errors import RunPaused, SetupError
from ledgers.events import Event
from ledgers.runfile.stretches import stretches_in
from ledgers.runfile.writer import RunWriter
from world_configs.settings import Settings

OnProgress = Callable[[Progress], None] | None

_REPORT_SECONDS = 0.25
_FLUSH_SECONDS = 2.0
_CHECKPOINT_SECONDS = 10.0
_CHECKPOINT_SHARE = 0.02
"""Checkpoints are spaced so that they take no more of the time than this."""
_MOST_FORK_TIMES = 5
_NOTABLE = {
    "marriage": "{actor} married {victim}",
    "birth": "{actor} and {victim} had a child",
    "voyage": "{actor} sailed away",
    "burial": "{actor} raised a grave for {victim}",
    "death": "{actor} died",
}


class Stopped(RunPaused):
    def __init__(self, words: str = "Stopped by the user.") -> None:
        super().__init__(words)


class RunSession:
    def __init__(
        self, settings: Settings, writer: RunWriter, gateway: Gateway, on_progress: OnProgress, told: list[str]
    ) -> None:
        self._settings, self._writer, self._gateway, self._on_progress = settings, writer, gateway, on_progress
        self.builder = EngineBuilder(writer.folder, gateway, self._record, self._notice)
        self._notable = list(told)
        self._expected: Iterator[Event] | None = None
        self._game_day: int | None = None
        self._stop_signals = 0
        self._may_checkpoint = False
        self._report_due = self._flush_due = self._checkpoint_due = 0.0
        self._fork_times = fork_times(settings.duration) if settings.world == "embedded" else []
        stretches = itertools.pairwise(stretches_in(writer.meta))
        self._kept_times = [*self._fork_times, *(new.t for old, new in stretches if old.behaviour != new.behaviour)]

    def hold(self, start: Callable[[], Engine]) -> None:
        """Run to the end. Raises `RunPaused`, with all saved that could be, if something stops it sooner."""
        with self.builder, on_stop_signals(self._take_stop_signal), sparing_collection():
            try:
                self._report(None)
                self._writer.set_meta("status", "running")
                engine = start()
                self._may_checkpoint = True
                self._run_to_the_end(engine)
                self._finish(engine)
            except RunPaused as pause:
                self._pause(pause)
                raise
            except KeyboardInterrupt:
                self._may_checkpoint = False  # it may have come in the middle of anything
                self._pause(stopped := Stopped())
                raise stopped from None

    def restore(self, past: checkpoint.Snapshot | None, behaviour_changed: bool = False) -> Engine:
        self._writer.truncate_after(past.engine.seq if past else 0)
        return self.builder.start(self._settings, past, behaviour_changed=behaviour_changed)

    @contextmanager
    def following(self, past: Iterator[Event]) -> Iterator[None]:
        """Hold every new event to a recorded one, so that a fork cannot claim a past that it does not share."""
        self._expected = past
        yield
        self._expected = None

    def poll(self) -> None:
        if self._stop_signals:
            raise Stopped
        now = time.monotonic()
        if now < self._report_due:
            return
        engine, self._report_due = self.builder.engine, now + _REPORT_SECONDS
        if now >= self._checkpoint_due and self._may_checkpoint:
            self._checkpoint(engine)
        elif now >= self._flush_due:
            self._writer.flush()
            self._flush_due = now + _FLUSH_SECONDS
        self._report(engine)

    def _run_to_the_end(self, engine: Engine) -> None:
        for t in self._fork_times:
            if t > engine.context.now:
                engine.run_until(t, self.poll)
                if not engine.is_over:
                    self._checkpoint(engine)
        engine.run_until(self._settings.duration, self.poll)

    def _finish(self, engine: Engine) -> None:
        """Questions that are still open are billed and recorded, and take effect if the run is lengthened."""
        self._checkpoint(engine)
        for pending in engine.context.state.pending.values():
            while self._gateway.result(pending.request.key, _REPORT_SECONDS) is None:
                self.poll()
        self._writer.set_meta("status", "finished")
        with suppress(RunPaused):  # it is too late for a watcher to ask for one
            self._report(engine)

    def _pause(self, pause: RunPaused) -> None:
        with suppress(RunPaused):  # a full disk takes none of this, and the last checkpoint serves
            engine = self.builder.engine if self._may_checkpoint else None
            self._writer.notice("paused", str(pause), engine.context.now if engine else None)
            if pause.needs or "needs" in self._writer.meta:  # `status` prints the command that goes on, too
                self._writer.set_meta("needs", pause.needs)
            self._writer.set_meta("status", "paused")
            if engine and engine.at_rest:
                self._checkpoint(engine)
            self._report(engine)

    def _checkpoint(self, engine: Engine) -> None:
        context, began = engine.context, time.monotonic()
        self._writer.checkpoint(context.now, context.state.seq, checkpoint.pack(engine.snapshot()), self._kept_times)
        self._writer.set_meta("t", context.now)
        self._checkpoint_due = began + max(_CHECKPOINT_SECONDS, (time.monotonic() - began) / _CHECKPOINT_SHARE)

    def _record(self, event: Event) -> None:
        if self._expected and next(self._expected, event) != event:
            raise SetupError(
                f"The parent's past cannot be lived again: event {event.seq} differs. Fork it with the version of "
                "Folkmoot that made it, which `folkmoot status` shows."
            )
        self._writer.append(event)
        scenario = self.builder.engine.scenario
        if (day := scenario.day_after(event)) is not None:
            self._game_day = day
        elif wording := _NOTABLE.get(event.data.kind):
            residents, deed = self.builder.engine.context.residents, vars(event.data)
            names = {"actor": event.actor, "victim": deed["victim"], "by": deed.get("by")}
            wording = "{by} killed {actor}" if names["by"] else scenario.deaths.get(deed.get("how", ""), wording)
            line = wording.format(**{role: residents[who].name for role, who in names.items() if who})
            self._notable.append(f"Day {self._day_at(event.t)}: {line}.")

    def _day_at(self, t: float) -> int:
        """A game counts its own."""
        return day_number(t, self._settings.nature.day) if self._game_day is None else self._game_day

    def _notice(self, text: str) -> None:
        self._writer.notice("world", text)
        self._notable.append(text)
        self._report(self.builder.engine if self._may_checkpoint else None)

    def _report(self, engine: Engine | None) -> None:
        notices = self._gateway.notices()
        notable, self._notable = (*self._notable, *(each.text for each in notices)), []
        if self._on_progress:
            settings, gateway = self._settings, self._gateway
            t, living = (engine.context.now, len(engine.context.lives)) if engine else (0.0, settings.villagers)
            day = self._day_at(min(t, settings.duration - 0.001))
            outages = tuple(
                OutageNews(self._model_named_in(each.text), each.kind == "recovered", each.text)
                for each in notices
                if each.kind in ("long_outage", "recovered")
            )
            spent = gateway.calls, gateway.cost_usd
            self._on_progress(Progress(t, settings.duration, day, living, *spent, notable, outages))

    def _model_named_in(self, text: str) -> str:
        """The longest of the run's models, since one's name may begin with another's."""
        specs = (route.spec for route in routes_of(self._settings).values())
        return max((spec for spec in specs if spec in text), key=len, default="")

    def _take_stop_signal(self, *_: object) -> None:
        """Ctrl-C or a request to terminate pauses the run at its next rest. A second does so at once."""
        self._stop_signals += 1
        if self._stop_signals == 2:
            raise KeyboardInterrupt


def fork_times(duration: float) -> list[float]:
    """The round times within a run at which a checkpoint is kept, so that a later behaviour can fork it there.

    Each step is a multiple of the one before, so a run that is lengthened keeps some of those that it had.
    """
    steps = itertools.chain((60, 300, 900), (1800 * 2**doublings for doublings in itertools.count()))
    step = next(step for step in steps if duration <= step * (_MOST_FORK_TIMES + 1))
    return [float(t) for t in range(step, math.ceil(duration), step)]


@contextmanager
def sparing_collection() -> Iterator[None]:
    """A run holds millions of long-lived objects and makes almost no cycles, so looking for them often is waste."""
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
