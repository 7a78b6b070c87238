"""The ways to set an engine going. Each raises `SetupError` before anything is spent or changed, or `RunPaused`."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from analysis.importers.source import refuse_imported
from brain.models.gateway import Gateway
from brain.models.preflight import preflight
from brain.models.provider import Provider
from folkmoot.engine import checkpoint as snapshot
from folkmoot.engine import history
from folkmoot.engine.builder import minds_mode
from folkmoot.engine.context import SharedPast, check_studies
from folkmoot.engine.dry_run import Estimate, estimate
from folkmoot.engine.forking import ForkPoint, fork_point
from folkmoot.engine.loop import Engine
from folkmoot.engine.mind_processes import MOST_PROCESSES
from folkmoot.engine.provenance import new_stretch
from folkmoot.engine.replay_check import Replay, replay
from folkmoot.engine.scenario import scenario_named
from folkmoot.engine.session import OnProgress, RunSession
from folkmoot.plugins.loading import activate_as_recorded, plugins_named
from ledgers import behaviour
from ledgers.errors import SetupError
from ledgers.events.percepts import Arrived
from ledgers.runfile.reader import RunReader
from ledgers.runfile.stretches import Stretch, stretches_in
from ledgers.runfile.writer import RunWriter
from world_configs.settings import FEATURE_SETTINGS, Settings

__all__ = ["Estimate", "Replay", "check", "estimate", "fork", "launch", "replay", "resume"]


class _Start(NamedTuple):
    """How a session gets its engine, and whose answers it may reuse. See `Gateway`."""

    engine: Callable[[RunSession], Engine]
    stretches: list[Stretch]
    """Those of the past that stands, and the one that begins."""
    recorded: RunReader | None = None
    shared_until: float = -math.inf


def launch(
    settings: Settings, folder: Path | str, on_progress: OnProgress = None, guest: Provider | None = None
) -> None:
    check_studies(settings)
    told = check(settings, guest)
    with RunWriter.create(folder, settings.model_dump(mode="json")) as writer:
        _sit(settings, writer, _from_the_start(settings, writer), on_progress, told, guest)


def resume(
    folder: Path | str, settings: Settings, on_progress: OnProgress = None, guest: Provider | None = None
) -> None:
    """Go on from the last checkpoint. What came after it is lived again, from answers already paid for."""
    run = RunReader(folder)
    refuse_imported(run.meta, "resumed")
    activate_as_recorded(settings, run.meta)
    with RunWriter.reopen(folder) as writer:
        meta, checkpoint, last = writer.meta, writer.last_checkpoint(), run.last_event()
        past = snapshot.unpack(checkpoint.state) if checkpoint else None
        lived = max(checkpoint.t if checkpoint else 0.0, last.t if last else 0.0)
        changes = history.differences(history.settings_of(meta), settings)
        _check_resumable(changes, settings, lived)
        told = check(settings, guest)
        if changes:
            writer.set_meta("earlier_settings", history.stored_settings(meta))
            writer.set_meta("settings", settings.model_dump(mode="json"))
        changed = history.changes_in_words(history.settings_of(meta), settings)
        writer.notice("resumed", f"Resumed with {changed}." if changed else "Resumed.", lived)
        if checkpoint is None or past is None:
            start = _from_the_start(settings, writer)
        else:
            earlier = [each for each in stretches_in(meta) if each.seq <= checkpoint.seq]
            behaviour_changed = earlier[-1].behaviour != behaviour.BEHAVIOUR
            if behaviour_changed or past.engine.misfits():
                if meta["status"] == "finished" and "duration" not in changes:
                    return  # nothing is left to live, so nothing is cut short
                writer.calls.set_aside_after(checkpoint.t, past.open_keys)
            stretches = [*earlier, new_stretch(settings, "resume", checkpoint.seq + 1, checkpoint.t)]
            start = _Start(lambda session: session.restore(past, behaviour_changed), stretches, _parent_of(meta))
            if any(map(history.is_of_the_models, changes)):  # the old model's answers so far stand
                start = start._replace(recorded=None, shared_until=lived)
        _sit(settings, writer, start, on_progress, told, guest)


def fork(parent: Path | str, at: float, settings: Settings, folder: Path | str, on_progress: OnProgress = None) -> None:
    """Share a run's past up to and at a time, and live on from there under these settings."""
    run = RunReader(parent)
    history.require_embedded(run, "forked")
    activate_as_recorded(settings, run.meta)
    meta = run.meta
    _check_forkable(history.differences(history.settings_of(meta), settings), settings, at, run)
    arrivals = run.events([Arrived.kind], until=at)
    names = {each.actor: each.data.persona.name for each in arrivals if each.actor and type(each.data) is Arrived}
    check_studies(settings, SharedPast(at, history.settings_of(meta), names))
    point, told = fork_point(run, at), check(settings)
    with RunWriter.create(folder, settings.model_dump(mode="json")) as writer:
        writer.set_meta("earlier_settings", history.stored_settings(meta))
        writer.set_meta("parent", {"folder": str(run.folder), "at": at})
        _sit(settings, writer, _from_the_parent(settings, writer, run, at, point), on_progress, told)


def _sit(
    settings: Settings,
    writer: RunWriter,
    start: _Start,
    on_progress: OnProgress,
    told: list[str],
    guest: Provider | None = None,
) -> None:
    with Gateway(settings, writer, start.recorded, shared_until=start.shared_until, guest=guest) as gateway:
        writer.set_stretches(start.stretches)
        session = RunSession(settings, writer, gateway, on_progress, told)
        session.hold(lambda: start.engine(session))


def _from_the_start(settings: Settings, writer: RunWriter) -> _Start:
    """Of time, which for a fork means through its parent's past."""
    meta = writer.meta
    behaviour_changed = meta.get("behaviour", 1) != behaviour.BEHAVIOUR
    if "parent" not in meta:
        if behaviour_changed:
            writer.calls.set_aside_after(-1, ())
        return _Start(lambda session: session.restore(None), [new_stretch(settings, "start", 1, 0)])
    if behaviour_changed:
        raise SetupError(
            "This fork stopped before its first checkpoint, under another behaviour. Fork its parent again."
        )
    parent, at = RunReader(meta["parent"]["folder"]), meta["parent"]["at"]
    return _from_the_parent(settings, writer, parent, at, fork_point(parent, at))


def _from_the_parent(settings: Settings, writer: RunWriter, parent: RunReader, at: float, point: ForkPoint) -> _Start:
    writer.truncate_after(0)
    if point.past:
        writer.copy_past(parent, point.past_t, point.past.engine.seq, point.past.open_keys)
    stretches = [*point.stretches, new_stretch(settings, "fork", point.seq + 1, at)]
    return _Start(lambda session: _branch_off(session, settings, parent, at, point), stretches, parent, at)


def _branch_off(session: RunSession, settings: Settings, parent: RunReader, at: float, point: ForkPoint) -> Engine:
    if point.is_relived:
        with session.following(parent.events(until=at, after_seq=point.past.engine.seq if point.past else 0)):
            history.relive(parent, session.builder, at, session.poll, point.past)
    else:
        before = history.settings_after(parent, point.seq)
        session.builder.start(before, point.past, behaviour_changed=point.behaviour_changed)
    changes = history.differences(session.builder.settings, settings).items()
    return session.builder.change(settings, {key: new for key, new in changes if history.is_a_rule(key)})


def _parent_of(meta: dict[str, Any]) -> RunReader | None:
    """A fork saves money by reusing its parent's answers for as long as the questions are the same."""
    try:
        return RunReader(meta["parent"]["folder"]) if "parent" in meta else None
    except SetupError:
        return None


def check(settings: Settings, guest: Provider | None = None) -> list[str]:
    """Whether a run could start. Returns what the user should be told."""
    plugins_named(settings.plugins)
    scenario_named(settings.scenario).check(settings)
    if minds_mode(settings) == "process" and settings.villagers > MOST_PROCESSES:
        raise SetupError(f"At most {MOST_PROCESSES} minds can each have a process. Add --minds inline.")
    return preflight(settings, guest)


def _check_resumable(changes: dict[str, Any], settings: Settings, lived: float) -> None:
    for key in changes:
        if history.is_a_rule(key):
            raise SetupError(f'"{key}" cannot change when a run is resumed. Use `folkmoot fork` to change it.')
    if settings.duration < lived:
        raise SetupError(f"The run has lived {lived:g} s. Give a longer --duration: it counts from the start.")


def require_same_start(changes: dict[str, Any]) -> None:
    for key in changes:
        if history.is_among(key, (*history.FIXED_AT_THE_START, *FEATURE_SETTINGS)):
            raise SetupError(f'"{key}" shaped the past, so a fork cannot change it. Start a new run instead.')


def _check_forkable(changes: dict[str, Any], settings: Settings, at: float, run: RunReader) -> None:
    require_same_start(changes)
    meta, last = run.meta, run.last_event()
    # A pause leaves a checkpoint that may be later than the last event.
    lived = meta["t"] if meta["status"] == "finished" else max([last.t if last else 0.0, *run.checkpoint_times()])
    if not 0 <= at <= lived:
        raise SetupError(f"The run has lived {lived:g} s, so it cannot be forked at {at:g} s. Give an earlier --at.")
    if settings.duration < at:
        raise SetupError(f"The fork would end before it begins. Give a --duration of more than {at:g} s.")
