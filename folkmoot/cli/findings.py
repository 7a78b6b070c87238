"""The `hearsay` command."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from folkmoot.cli import options
from folkmoot.cli.options import option
from folkmoot.cli.terminal import show, show_json, tell
from ledgers.errors import SetupError

if TYPE_CHECKING:
    from analysis.hearsay.summary import HearsaySummary

_TABLE_OF = {"trees": "hearsay_contacts", "tellings": "tellings"}


def hearsay(
    run: options.RunFolder,
    kind: Annotated[str | None, option("--kind", "KIND", "Only one kind: place, news, free_news or rule.")] = None,
    item: Annotated[
        str | None, option("--item", "X", "Draw the tree of one place name, piece of news or rule.")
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
    """Tell who first had each place name, piece of news and rule from whom."""
    from analysis.report.pages import save
    from folkmoot.api.reading import hearsay_of
    from folkmoot.cli.hearsay import hearsay_lines
    from folkmoot.cli.saving import new_file

    files = {} if out is None else _files_for(new_file(out, ".graphml", ".csv", ".svg"), item)
    summary = hearsay_of(run, kind, item, until)
    for what, path in files.items():
        save(_content(summary, what, path.suffix.lower()), path)
        tell(f"Wrote the {what} to {path}.")
    if as_json:
        show_json(summary.summary())
    else:
        show(*hearsay_lines(summary, run))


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
