"""The commands that ask a run's villagers questions, and code what they said."""

import csv
from collections.abc import Callable
from typing import Annotated, Any

import typer

from folkmoot.cli import options
from folkmoot.cli.options import option
from folkmoot.cli.terminal import Exit, columns, json_line, show, show_json, tell

_Budget = Annotated[str | None, option("--budget", "USD", "The most that this command may spend. The default is 5.")]
_Sets = Annotated[list[str] | None, option("--set", "KEY=VALUE", "Change a models.* or gateway.* setting.")]


def interview(
    run: options.RunFolder,
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="What to ask.", show_default=False)],
    who: Annotated[list[str] | None, option("--who", "NAME", "A villager or a group. The default is everyone.")] = None,
    at: Annotated[str | None, option("--at", "T", "The simulated time to ask at. The default is the latest.")] = None,
    choices: Annotated[str | None, option("--choices", "A,B", "The answers to choose from.")] = None,
    scale: Annotated[str | None, option("--scale", "1,5", "The lowest and the highest answer.")] = None,
    label: Annotated[str | None, option("--label", "LABEL", "The question's name in figures and tables.")] = None,
    model: Annotated[
        str | None, option("--model", "SPEC", "The model that answers. The default is each villager's own.")
    ] = None,
    budget: _Budget = None,
    sets: _Sets = None,
    plugins: options.Plugins = None,
) -> None:
    """Ask villagers a question. The answers are printed as JSON Lines. Exits with 1 if one gives no valid answer."""
    from folkmoot.api.studying import interview_run

    asked = {"question": question, "choices": _split(choices), "scale": _split(scale), "label": label}
    answers = interview_run(run, asked, who or [], at, options.overrides(sets, model=model, budget=budget), tell)
    show(*map(json_line, answers))
    if lost := sum(each["answer"] is None for each in answers):
        tell(f"{lost:,} of {len(answers):,} gave no valid answer. Give the same command again to ask them anew.")
        raise typer.Exit(Exit.CHECK_FAILED)


def _split(given: str | None) -> list[str] | None:
    """At commas, unless they stand in double quotes."""
    if given is None:
        return None
    return [part.strip() for part in next(csv.reader([" ".join(given.split())], skipinitialspace=True), [])]


def code(
    run: Annotated[str, typer.Argument(metavar="RUN", help="A run's or an experiment's folder.", show_default=False)],
    codebooks: Annotated[
        list[str], option("--codebook", "FILE", "A TOML file, or bargains, violence, orders or epitaphs. Repeatable.")
    ],
    model: Annotated[
        str | None, option("--model", "SPEC", "The model that labels the texts. The default is the run's.")
    ] = None,
    labels: Annotated[str | None, option("--labels", "FILE.csv", "Your own labels, to measure agreement with.")] = None,
    budget: _Budget = None,
    sets: _Sets = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only estimate the calls and the cost.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Label speech, signs or thoughts by a codebook. Exits with 1 if too many texts go unanswered."""
    from folkmoot.api.studying import code_runs

    found = code_runs(run, codebooks, labels, dry_run, options.overrides(sets, model=model, budget=budget), tell)
    if as_json:
        show_json(found)
    elif dry_run:
        show("No model was asked, and nothing was written.")
    else:
        show(*_coding_lines(found))
    if any(10 * each["unanswered"] > each["texts"] for each in found.get("codes", ())):
        tell("More than a tenth of the texts got no valid answer. Give the same command again to ask for them anew.")
        raise typer.Exit(Exit.CHECK_FAILED)


def _coding_lines(found: dict[str, Any]) -> list[str]:
    from analysis.report.wording import number, percent
    from brain.models.budget import dollars

    rows = [("code", "coder", "coded", "of", "unanswered")]
    for each in found["codes"]:
        coder = each["coder"] + " (model-labelled)" * (each["by"] == "model")
        rows.append((each["label"], coder, f"{each['coded']:,}", f"{each['texts']:,}", f"{each['unanswered']:,}"))
    lines = columns(rows, "<<>>>", indent=0)
    if found["agreement"]:
        pairs = [
            (
                row["label"],
                row["first"],
                row["second"],
                f"{row['texts']:,}",
                percent(row["share"]),
                number(row["kappa"]),
            )
            for row in found["agreement"]
        ]
        lines += [
            "",
            *columns([("code", "coder", "other coder", "texts", "agree", "kappa"), *pairs], "<<<>>>", indent=0),
        ]
    return [*lines, *([f"It cost {dollars(found['cost_usd'])}."] if found["cost_usd"] else [])]


COMMANDS: tuple[Callable[..., None], ...] = (interview, code)
