"""The commands that read a run. They work while it is being written."""

import contextlib
import dataclasses
from pathlib import Path
from typing import Annotated, NoReturn

import typer

import folkmoot
from folkmoot.api.endings import as_flags, how_to_go_on
from folkmoot.cli import options
from folkmoot.cli.options import option
from folkmoot.cli.terminal import Exit, command, counted, json_line, show, show_json, tell
from ledgers.errors import SetupError


def status(run: options.RunFolder, as_json: options.AsJson = False) -> None:
    """Show a run's state, progress and cost. Exits with 3 if it is paused."""
    from folkmoot.cli.tables import status_table
    from ledgers.runfile.reader import RunReader

    opened = folkmoot.open_run(run)
    state = opened.status()
    paused = state["state"] == "paused"
    if as_json:
        show_json(state)
    else:
        show(*status_table(state))
        if paused:
            meta = RunReader(opened.folder).meta
            needs = meta.get("needs", {}) if meta["status"] == "paused" else {}
            show(*how_to_go_on(needs, command("resume", opened.folder, *as_flags(needs))))
    raise typer.Exit(Exit.PAUSED if paused else 0)


def events(
    run: options.RunFolder,
    villager: Annotated[
        list[str] | None, option("--villager", "ID|NAME", "Only this villager's events. Repeat it for more.")
    ] = None,
    kind: Annotated[list[str] | None, option("--kind", "KIND", "Events of these kinds, with commas between.")] = None,
    since: options.Since = None,
    until: options.Until = None,
    text: Annotated[str | None, option("--text", "TEXT", "Events whose data holds this text, in any case.")] = None,
) -> None:
    """Print a run's events as JSON Lines."""
    kinds = _split_commas(kind)
    found = folkmoot.open_run(run).events(villager=villager or (), kind=kinds, since=since, until=until, text=text)
    with contextlib.suppress(BrokenPipeError):  # `| head` has seen enough, which is no failure
        for event in found:
            show(json_line(event))


def stats(
    run: options.RunFolder,
    as_json: options.AsJson = False,
    since: options.Since = None,
    until: options.Until = None,
    table: Annotated[
        list[str] | None, option("--table", "NAME", "Print whole tables instead: names with commas, findings or all.")
    ] = None,
    out: Annotated[str | None, option("--out", "FILE", "Write the one --table to a new CSV file.")] = None,
) -> None:
    """Print a run's figures and findings. They include how often each option was offered and chosen."""
    from analysis.metrics.count import TABLES
    from folkmoot.api.reading import metrics_of
    from folkmoot.cli.sheets import titled_table_lines
    from folkmoot.cli.tables import figures_table, findings_tables, no_result

    groups = {"all": list(TABLES), "findings": [name for name, layout in TABLES.items() if layout.finding]}
    names = [name for given in _split_commas(table) for name in groups.get(given, [given])]
    if out is not None:
        _save_table(run, since, until, names, out)
    elif names and as_json:
        show_json(folkmoot.open_run(run).tables(*names, since=since, until=until))
    elif names:
        found = metrics_of(run, since, until, names, with_figures=False)
        for each in found.tables().values():
            show(*titled_table_lines(each))
        show(*no_result(found.failure))
    elif as_json:
        show_json(folkmoot.open_run(run).stats(since=since, until=until))
    else:
        found = metrics_of(run, since, until, groups["findings"], with_figures=True)
        warning = no_result(found.failure)  # at both ends, since the figures fill several screens
        show(*warning, *figures_table(found), *findings_tables(found), *warning)


def _save_table(run: str, since: str | None, until: str | None, names: list[str], out: str) -> None:
    from analysis.report.pages import save
    from folkmoot.api.reading import metrics_of
    from folkmoot.cli.saving import new_file
    from folkmoot.cli.tables import no_result

    if len(names) != 1:
        raise SetupError("--out writes one table. Name just one with --table, or use `folkmoot export` for all.")
    path = new_file(out, ".csv")
    found = metrics_of(run, since, until, names, with_figures=False)
    table = found.tables()[names[0]]
    if not table.told:
        raise SetupError(
            f"This run has no table {table.name}. Its settings, scenario or imported logs do not record it."
        )
    save(table.csv(), path)
    tell(f"Wrote {counted(len(table.rows), 'row')} to {path}.", *no_result(found.failure))


def _split_commas(given: list[str] | None) -> list[str]:
    return [each.strip() for several in given or () for each in several.split(",")]


def audit(run: options.RunFolder, as_json: options.AsJson = False) -> None:
    """Check a run for faults of the simulator itself. There are fourteen rules. Exits with 1 if one is broken."""
    from folkmoot.api.comparing import runs_of_experiment
    from folkmoot.cli.tables import audit_table

    if runs := runs_of_experiment(run):
        _audit_each(runs, as_json)
    verdicts = folkmoot.open_run(run).audit()
    if as_json:
        show_json(dataclasses.asdict(verdicts))
    else:
        show(*audit_table(verdicts))
    raise typer.Exit(0 if verdicts.passed else Exit.CHECK_FAILED)


def _audit_each(runs: dict[str, Path], as_json: bool) -> NoReturn:
    from folkmoot.cli.tables import audit_in_brief

    audits = {}
    for name, folder in runs.items():
        audits[name] = folkmoot.open_run(folder).audit()
        (tell if as_json else show)(f"{name}: {audit_in_brief(audits[name])}.")
    passed = all(each.passed for each in audits.values())
    if as_json:
        show_json({"passed": passed, "runs": {name: dataclasses.asdict(each) for name, each in audits.items()}})
    raise typer.Exit(0 if passed else Exit.CHECK_FAILED)
