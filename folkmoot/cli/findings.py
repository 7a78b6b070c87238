"""The `hearsay` command."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from folkmoot.cli import options
from folkmoot.cli.options import option
from folkmoot.cli.terminal import show, show_json, tell
from ledgers.errors import SetupError

if TYPE_CHECKING:
    from analysis.hearsay.summary import HearsaySummary

_TABLE_OF = {"trees": "hearsay_contacts", "tellings": "tellings"}


def hearsay(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run's or an experiment's folder.", show_default=False)],
    kind: Annotated[
        str | None, option("--kind", "KIND", "Only one kind: place, news, free_news, rule or labelled.")
    ] = None,
    item: Annotated[
        str | None, option("--item", "X", "Draw the tree of one place name, piece of news, rule or label.")
    ] = None,
    out: Annotated[
        str | None,
        option(
            "--out",
            "FILE",
            "NAME.graphml or NAME.csv gets the trees, and NAME-tellings beside it every telling. "
            "NAME.svg gets the picture of --item.",
        ),
    ] = None,
    until: options.Until = None,
    as_json: options.AsJson = False,
) -> None:
    """Show how news, place names and rules spread. For each, a tree says who first heard it from whom."""
    from analysis.experiments.folder import is_experiment
    from analysis.report.pages import save
    from folkmoot.api.reading import hearsay_of
    from folkmoot.cli.hearsay import hearsay_lines
    from folkmoot.cli.saving import new_file

    if is_experiment(run):
        _of_an_experiment(run, kind, item, out, until, as_json)
        return
    files = {} if out is None else _files_for(new_file(out, ".graphml", ".csv", ".svg"), item)
    summary = hearsay_of(run, kind, item, until)
    for what, path in files.items():
        save(_content(summary, what, path.suffix.lower()), path)
        tell(f"Wrote the {what} to {path}.")
    if as_json:
        show_json(summary.summary())
    else:
        show(*hearsay_lines(summary, run))


def _of_an_experiment(
    folder: str, kind: str | None, item: str | None, out: str | None, until: str | None, as_json: bool
) -> None:
    from analysis.experiments.folder import Experiment
    from analysis.hearsay.across_runs import ExperimentHearsay
    from analysis.report.pages import save
    from folkmoot.api.reading import seconds
    from folkmoot.cli.hearsay import experiment_lines
    from folkmoot.cli.saving import new_file

    files = {} if out is None else _files_for(new_file(out, ".csv"), item)
    found = ExperimentHearsay(Experiment(folder), kind, item, None if until is None else seconds(until))
    for what, path in files.items():
        save(found.table(_TABLE_OF[what]).csv(), path)
        tell(f"Wrote the {what} to {path}.")
    if as_json:
        show_json(found.summary())
    else:
        show(*experiment_lines(found.summary()))


def _files_for(path: Path, item: str | None) -> dict[str, Path]:
    from folkmoot.cli.saving import new_file

    if path.suffix.lower() != ".svg":
        return {"trees": path, "tellings": new_file(path.with_stem(f"{path.stem}-tellings"), path.suffix.lower())}
    if item is None:
        raise SetupError("A picture shows one item's tree. Name the item with --item.")
    return {"picture": path}


def _content(summary: "HearsaySummary", what: str, suffix: str) -> str:
    if suffix == ".csv":
        return summary.tables[_TABLE_OF[what]].csv()
    if suffix == ".graphml":
        from analysis.hearsay.graphs import graphml

        return graphml(summary.graph(what))
    from analysis.report.trees import tree_svg

    return tree_svg(summary.trees[0], summary.names)


COMMANDS: tuple[Callable[..., None], ...] = (hearsay,)
