"""Commands that make many runs and compare them."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import TYPE_CHECKING, Annotated

import typer

from folkmoot.api.endings import Needs, announce_experiment, announced, as_flags
from folkmoot.cli import options
from folkmoot.cli.options import option
from folkmoot.cli.terminal import Exit, command, counted, show, tell
from folkmoot.notify import VARIABLE, Notifier
from ledgers.errors import RunPaused, SetupError

if TYPE_CHECKING:
    from folkmoot.experiments.planning import Proposal

_Out = Annotated[str | None, option("--out", "DIR", "A new or empty folder. Give an earlier one to continue it.")]
_Seeds = Annotated[str | None, option("--seeds", "N", "How many seeds. Each condition or entrant runs on all.")]
_Seed = Annotated[str | None, option("--seed", "N", "The first seed.")]
_Budget = Annotated[str | None, option("--budget", "USD", "A hard cap on what all the runs spend together.")]
_Engine = Annotated[str, option("--engine", "local|ray", "Run on this machine, or with Ray (at RAY_ADDRESS if set).")]
_Jobs = Annotated[str | None, option("--jobs", "N", "How many runs to do in parallel.")]
_DryRun = Annotated[bool, typer.Option("--dry-run", help="Only estimate the calls, tokens, cost and time.")]


def experiment(
    preset: Annotated[
        str, typer.Argument(metavar="PRESET|FILE|DIR", help="A preset, a TOML file, or a folder to continue.")
    ],
    out: _Out = None,
    seeds: _Seeds = None,
    seed: _Seed = None,
    villagers: Annotated[str | None, option("--villagers", "N", "The number of villagers at the start.")] = None,
    duration: options.Duration = None,
    sets: options.Sets = None,
    model: options.Model = None,
    strong_model: options.StrongModel = None,
    budget: _Budget = None,
    world: options.World = None,
    server: options.Server = None,
    minds: options.Minds = None,
    engine: _Engine = "local",
    jobs: _Jobs = None,
    dry_run: _DryRun = False,
    notify: options.Notify = None,
    plugins: options.Plugins = None,
) -> None:
    """Compare conditions with a control over many seeds. Exits with 1 if a run fails."""
    from folkmoot.experiments.options import ExperimentOptions
    from folkmoot.experiments.planning import propose_experiment

    sizes = {"seed": seed, "villagers": villagers, "duration": duration, "budget": budget}
    places = {"world": world, "server": server, "minds": minds}
    changes = options.overrides(sets, model=model, strong_model=strong_model, **sizes, **places)
    _conduct(propose_experiment(preset, out, ExperimentOptions.of(changes, seeds)), engine, jobs, dry_run, notify)


def arena(
    entrants: Annotated[
        list[str],
        typer.Argument(metavar="ENTRANT...|DIR", help="Each is MODEL or MODEL+STRATEGY. Or a folder to continue."),
    ],
    out: _Out = None,
    scenarios: Annotated[
        list[str] | None, option("--scenario", "PRESET|FILE", "Play only this. Repeat it for more.")
    ] = None,
    seeds: _Seeds = None,
    seed: _Seed = None,
    sets: options.Sets = None,
    budget: _Budget = None,
    minds: options.Minds = None,
    engine: _Engine = "local",
    jobs: _Jobs = None,
    dry_run: _DryRun = False,
    notify: options.Notify = None,
    plugins: options.Plugins = None,
) -> None:
    """Rank models and strategies on the scored games. Exits with 1 if a run fails."""
    from folkmoot.experiments.options import ExperimentOptions
    from folkmoot.experiments.planning import propose_arena

    given = ExperimentOptions.of(options.overrides(sets, seed=seed, budget=budget, minds=minds), seeds)
    _conduct(propose_arena(entrants, scenarios or [], out, given), engine, jobs, dry_run, notify)


def _conduct(proposal: "Proposal", engine: str, jobs: str | None, dry_run: bool, notify: list[str] | None) -> None:
    from analysis.experiments.folder import is_experiment
    from folkmoot.cli import experiment_display
    from folkmoot.experiments.session import conduct

    plan, folder = proposal.plan, proposal.folder
    runs = f"{counted(len(plan.seeds) * len(plan.conditions), 'run')} on {counted(len(plan.seeds), 'seed')}"
    if dry_run:
        tell(f"Estimating {counted(len(plan.conditions), 'condition')} from trial runs, which can take a minute.")
        show(f"An estimate for {runs}:", *experiment_display.estimate_table(proposal, jobs))
        return
    if notify and engine == "ray":
        raise SetupError(f"Ray keeps the command line in its records. Put the URL in {VARIABLE}, not in --notify.")

    def spell(needs: Needs, is_absolute: bool) -> str:
        same = [*(("--engine", engine) if engine != "local" else ()), *(("--jobs", jobs) if jobs else ())]
        return command(plan.kind, folder, *same, *options.plugin_flags(), *as_flags(needs), is_absolute=is_absolute)

    opening = f"{plan.name}: {runs}, in {folder}. Ctrl-C pauses it."
    with Notifier(notify or None, folder) as notifier:
        try:
            with (
                experiment_display.ExperimentDisplay(opening) as lookout,
                redirect_stdout(sys.stderr),
            ):  # Ray prints its troubles
                results, unfinished = conduct(proposal, engine, jobs, notifier.listening(lookout))
            if unfinished:
                raise unfinished
        except RunPaused as pause:
            raise (announced(pause, spell, notifier) if is_experiment(folder) else pause) from None
        announce_experiment(results, notifier)
        show(*experiment_display.results_table(plan, results))
    raise typer.Exit(0 if results.is_sound else Exit.CHECK_FAILED)


COMMANDS: tuple[Callable[..., None], ...] = (experiment, arena)
