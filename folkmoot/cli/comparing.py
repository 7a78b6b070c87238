"""The commands that read several runs."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

import typer

import folkmoot
from folkmoot.cli import options
from folkmoot.cli.terminal import columns, json_line, plain, show, show_json

_WIDEST_CELL = 40


def runs(
    folder: Annotated[str, typer.Argument(metavar="DIR", help="The default is runs.", show_default=False)] = "runs",
    as_json: options.AsJson = False,
) -> None:
    """List a folder's runs. It looks below it too, and gives each one's state, model, length and cost."""
    found = folkmoot.list_runs(folder)
    if as_json:
        show_json(found)
    elif found:
        rows = [("Run", "State", "Scenario", "Model", "Length", "Cost"), *map(_run_row, found)]
        show(*columns([[*map(plain, row)] for row in rows], "<<<<>>", indent=0))
        show(*(each["reason"] for each in found if each["state"] == "unreadable"))
    else:
        show(f"There is no run in {folder}.")


def _run_row(run: dict[str, Any]) -> tuple[str, ...]:
    from analysis.report.wording import clock, dollars

    if run["t"] is None:
        return run["run"], run["state"], "", "", "", ""
    state = run["state"] + ", not a result" * (run["is_result"] is False)
    length = clock(round(run["t"])) + f" of {clock(run['duration'])}" * (run["state"] != "finished")
    if run["source"]:
        return run["run"], "imported", run["scenario"], "", length, ""
    models = " and ".join(dict.fromkeys((run["model"], run["strong_model"])))
    return run["run"], state, run["scenario"], models, length, dollars(run["spent_usd"])


def compare(
    folders: Annotated[list[str], typer.Argument(metavar="RUN RUN...", help="Their folders.", show_default=False)],
    as_json: options.AsJson = False,
) -> None:
    """Set runs side by side. It shows the settings that differ, and then the figures."""
    from analysis.setting_words import setting_in_words

    found = folkmoot.compare(folders)
    if as_json:
        show_json(found)
        return
    heads = [f"Run {number}" for number in range(1, len(folders) + 1)]
    worded = {key: [setting_in_words(key, each) for each in values] for key, values in found["settings"].items()}
    settings = [(key, *map(_cut, values)) for key, values in worded.items()]
    in_full = [
        f"{key}, in {head.lower()}: {value}"
        for key, values in worded.items()
        for head, value in zip(heads, values, strict=True)
        if value != _cut(value)
    ]
    show(*(f"{head}: {folder}" for head, folder in zip(heads, folders, strict=True)), "")
    show(*(_table("Settings that differ", heads, settings) if settings else ["No setting differs."]), *in_full, "")
    show(
        *_table("Figures", heads, [*_figure_rows(found["figures"])]),
        "",
        "- means that a run cannot tell a figure, or has no such part of it.",
    )
    show(*found["cautions"])


def _table(title: str, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    return columns([[*map(plain, row)] for row in ((title, *heads), *rows)], "<" + ">" * len(heads), indent=0)


def _cut(text: str) -> str:
    return text if len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 3]}..."


def _figure_rows(figures: dict[str, list[Any]]) -> Iterator[tuple[str, ...]]:
    """A figure with parts takes a row for each. One that no run can tell is left out."""
    from analysis.experiments.plan import dotted
    from analysis.metrics.base import FIXED

    flat = [dotted(dict(zip(figures, values, strict=True))) for values in zip(*figures.values(), strict=True)]
    order = {key: place for place, key in enumerate(figures)}
    for key in sorted(dict.fromkeys(key for run in flat for key in run), key=lambda it: order[it.partition(".")[0]]):
        values = [run.get(key) for run in flat]
        if not key.startswith((FIXED, "reach_times")) and any(each is not None for each in values):
            yield key, *(_figure(key, each) for each in values)


def _figure(key: str, value: object) -> str:
    from analysis.report.wording import number

    if isinstance(value, int | float) and not isinstance(value, bool) and key != "seed":
        return number(value)
    return "-" if value is None else _cut(value if isinstance(value, str) else json_line(value))


COMMANDS: tuple[Callable[..., None], ...] = (runs, compare)
