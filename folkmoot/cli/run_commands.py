"""The commands that make a run go."""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

import folkmoot
from folkmoot.api.endings import Needs, announce_run, announced, as_flags
from folkmoot.api.folders import folder_for
from folkmoot.cli import options
from folkmoot.cli.options import option
from folkmoot.cli.terminal import Exit, command, counted, json_line, show, show_json, tell
from folkmoot.engine.progress import Progress
from folkmoot.notify import Notifier
from folkmoot.viewer.serving import ViewerProcess
from ledgers.errors import RunPaused
from world_configs.durations import format_duration
from world_configs.loading import DEFAULT_PRESET, Override, load_settings
from world_configs.settings import Settings, settings_model
from world_configs.stored import with_changes, with_studies_from

_OnProgress: TypeAlias = Callable[[Progress], None]
_Go: TypeAlias = Callable[[_OnProgress], None]
_Watch = Annotated[bool, typer.Option("--watch", help="Show the run in your browser while it goes on.")]


def run(
    preset: Annotated[str, typer.Argument(metavar="PRESET|FILE", help="A preset or a TOML file.")] = DEFAULT_PRESET,
    out: options.Out = None,
    seed: Annotated[str | None, option("--seed", "N", "Decides the land, the people and all chance.")] = None,
    villagers: Annotated[str | None, option("--villagers", "N", "The number of villagers at the start.")] = None,
    duration: options.Duration = None,
    sets: options.Sets = None,
    model: options.Model = None,
    strong_model: options.StrongModel = None,
    budget: options.Budget = None,
    world: options.World = None,
    server: options.Server = None,
    minds: options.Minds = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only estimate the calls, tokens, cost and time.")] = False,
    watch: _Watch = False,
    notify: options.Notify = None,
    plugins: options.Plugins = None,
) -> None:
    """Run a village or a game. At the end, audit it and print a summary."""
    changes = options.overrides(
        sets,
        seed=seed,
        villagers=villagers,
        duration=duration,
        model=model,
        strong_model=strong_model,
        budget=budget,
        world=world,
        server=server,
        minds=minds,
    )
    settings, folder = load_settings(preset, changes), folder_for(out, preset)
    from folkmoot.engine import launch

    if dry_run:
        from folkmoot.cli.tables import estimate_table

        tell("Estimating from a short trial run without a model, which takes some seconds.")
        show(f"An estimate for {_plan(settings)}:", *estimate_table(launch.estimate(settings), settings))
    else:
        _live(folder, _plan(settings), partial(launch.launch, settings, folder), watch, notify)


def resume(
    run: options.RunFolder,
    budget: options.Budget = None,
    duration: options.Duration = None,
    model: options.Model = None,
    strong_model: options.StrongModel = None,
    minds: options.Minds = None,
    sets: Annotated[list[str] | None, option("--set", "KEY=VALUE", "Change a models.* or gateway.* setting.")] = None,
    watch: _Watch = False,
    notify: options.Notify = None,
    plugins: options.Plugins = None,
) -> None:
    """Continue a paused run, or lengthen a finished one. No recorded answer is paid for again."""
    from folkmoot.engine import launch

    flags = {"budget": budget, "duration": duration, "model": model, "strong_model": strong_model, "minds": minds}
    folder, settings = _taken_up(run, options.overrides(sets, **flags))
    _live(folder, f"Resuming {_plan(settings)}", partial(launch.resume, folder, settings), watch, notify)


def fork(
    run: options.RunFolder,
    at: Annotated[str, option("--at", "T", "The simulated time at which to branch off.")],
    add: Annotated[str | None, option("--add", "FILE", "A TOML file of interventions and interviews to add.")] = None,
    out: options.Out = None,
    sets: options.Sets = None,
    duration: options.Duration = None,
    model: options.Model = None,
    strong_model: options.StrongModel = None,
    budget: options.Budget = None,
    minds: options.Minds = None,
    watch: _Watch = False,
    notify: options.Notify = None,
    plugins: options.Plugins = None,
) -> None:
    """Branch off a run, with other settings from then on. The original is not changed."""
    from folkmoot.api.reading import seconds
    from folkmoot.engine import launch

    flags = {"budget": budget, "duration": duration, "model": model, "strong_model": strong_model, "minds": minds}
    parent, settings = _taken_up(run, options.overrides(sets, **flags))
    settings = settings if add is None else with_studies_from(add, settings)
    t, folder = seconds(at), folder_for(out, "fork")
    opening = f"Forking at {format_duration(t)}: {_plan(settings)}"
    _live(folder, opening, partial(launch.fork, parent, t, settings, folder), watch, notify)


def replay(run: options.RunFolder, as_json: options.AsJson = False, plugins: options.Plugins = None) -> None:
    """Repeat a run from its recorded answers. No model is asked. Exits with 1 if the two logs differ."""
    from folkmoot.cli.progress import ProgressDisplay

    with ProgressDisplay(f"Replaying {run} with no model.") as watch:
        found = folkmoot.replay(run, on_progress=watch, plugins=plugins)
    matched = counted(found["events"], "event")
    if as_json:
        show_json(found)
    elif found["identical"]:
        show(f"The replay is identical to the log: {matched}.")
    else:
        show(f"The replay differs from the log after {matched}. {found['why']}")
        show(*(f"  {side}: {json_line(found[side])}" for side in ("recorded", "replayed") if found[side]))
    raise typer.Exit(0 if found["identical"] else Exit.CHECK_FAILED)


def _plan(settings: Settings) -> str:
    from folkmoot.cli.tables import models_in

    seats = {number: seat.model for number, seat in settings.seats.items() if seat.model}
    told = {"model": settings.model, "strong_model": settings.strong_model or settings.model, "seat_models": seats}
    return f"{counted(settings.villagers, 'villager')} for {format_duration(settings.duration)} with {models_in(told)}"


def _taken_up(run: str, changes: list[Override]) -> tuple[Path, Settings]:
    opened = folkmoot.open_run(run)
    return opened.folder, with_changes(settings_model().model_validate(opened.settings), changes)


def _live(folder: Path, opening: str, go: _Go, watch: bool, notify: list[str] | None) -> None:
    notifier = Notifier(notify or None, folder)
    if not watch:
        raise typer.Exit(_live_and_sum_up(folder, opening, go, notifier))
    with ViewerProcess(folder) as onlooker:
        try:
            status = _live_and_sum_up(folder, opening, partial(_go_watched, go, onlooker), notifier)
        except RunPaused as pause:
            tell(*str(pause).split("\n"))
            status = Exit.PAUSED
        # Nobody is there to stop a script, so that ends with its run.
        if onlooker.address and _is_at_a_terminal():
            tell(f"The viewer stays at {onlooker.address} until Ctrl-C.")
            onlooker.wait()
    raise typer.Exit(status)


def _is_at_a_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


def _go_watched(go: _Go, onlooker: ViewerProcess, on_progress: _OnProgress) -> None:
    from folkmoot.engine.session import Stopped

    try:
        go(_watched(onlooker, on_progress))
    except Stopped:  # Ctrl-C, or a signal to end, is meant for the whole command
        onlooker.close()
        raise


def _watched(onlooker: ViewerProcess, onward: _OnProgress) -> _OnProgress:
    """The viewer starts at the first report, when there is a run to show."""

    def on_progress(progress: Progress) -> None:
        if not onlooker.was_started:
            onlooker.start()
            news = f"Watch it at {onlooker.address}" if onlooker.address else "The viewer could not be started."
            progress = replace(progress, notable=(news, *progress.notable))
        onward(progress)

    return on_progress


def _live_and_sum_up(folder: Path, opening: str, go: _Go, notifier: Notifier) -> int:
    from folkmoot.api.background_review import BackgroundReview
    from folkmoot.cli.progress import ProgressDisplay
    from folkmoot.cli.summary import summary

    def spell(needs: Needs, is_absolute: bool) -> str:
        return command("resume", folder, *options.plugin_flags(), *as_flags(needs), is_absolute=is_absolute)

    began, watch = time.monotonic(), ProgressDisplay(f"{opening}, in {folder}. Ctrl-C pauses the run.")
    with notifier:
        with BackgroundReview(folder, notifier.listening(watch)) as follower:
            try:
                with watch:
                    go(follower.on_progress)
            except RunPaused as pause:
                raise announced(pause, spell, notifier) from None
            tell("Auditing the log ...")
            review = follower.review()
        announce_run(review, notifier)
        show(*summary(folder, review, time.monotonic() - began))
    return 0 if review.passed else Exit.CHECK_FAILED
