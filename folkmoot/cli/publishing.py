"""Commands that turn runs into datasets."""

import warnings
from collections.abc import Callable
from typing import Annotated

import typer

import folkmoot
from folkmoot.cli import options
from folkmoot.cli.options import option
from folkmoot.cli.terminal import Exit, command, counted, show, show_json, tell

_Out = Annotated[str, option("--out", "DIR", "A new or empty folder.")]


def export(
    run: Annotated[str, typer.Argument(metavar="RUN|EXPERIMENT", help="Its folder.", show_default=False)],
    out: _Out,
    creator: Annotated[
        list[str] | None,
        option("--creator", "NAME", '"Family, Given; ORCID; Affiliation", or just a name. Repeat it for more.'),
    ] = None,
    title: Annotated[str | None, option("--title", "TEXT", "The default names the scenario, seed and model.")] = None,
    licence: Annotated[
        str | None, option("--license", "ID", "An SPDX identifier. The default is CC-BY-4.0, or an imported run's own.")
    ] = None,
    doi: Annotated[str | None, option("--doi", "DOI", "One that you have reserved for it.")] = None,
    date: Annotated[str | None, option("--date", "YYYY-MM-DD", "The day of publication.")] = None,
    prompts: Annotated[
        bool | None,
        typer.Option("--prompts/--no-prompts", help="Prompts are included, compressed, unless you give --no-prompts."),
    ] = None,
) -> None:
    """Write a dataset that is ready for Zenodo. It opens wherever a RUN does."""
    with warnings.catch_warnings(record=True) as cautions:
        warnings.simplefilter("always", RuntimeWarning)
        folder = folkmoot.export(
            run,
            out=out,
            creators=creator or (),
            title=title,
            license=licence,
            doi=doi,
            date=date,
            prompts=prompts,
            on_progress=tell,
        )
    tell(*(str(caution.message) for caution in cautions))
    sizes = [path.stat().st_size for path in folder.iterdir()]
    show(f"Wrote {counted(len(sizes), 'file')}, {sum(sizes) / 1e6:,.1f} MB. To check them: {command('verify', folder)}")


def verify(
    dataset: Annotated[str, typer.Argument(metavar="DIR", help="A dataset's folder, or a zip.", show_default=False)],
    as_json: options.AsJson = False,
) -> None:
    """Check a dataset. It checks the sums and recomputes the figures, and exits with 1 if anything differs."""
    found = folkmoot.verify(dataset, on_progress=tell)
    if as_json:
        show_json(found)
    elif found["passed"]:
        checks = [
            counted(found[each + "s"], each)
            for each in ("file", "table", "figure", "result", "prompt")
            if found[each + "s"]
        ]
        show(*found["notes"], f"Verified: {', '.join(checks)}.")
    else:
        show(*found["notes"], *found["failures"], "The dataset does not verify.")
    raise typer.Exit(0 if found["passed"] else Exit.CHECK_FAILED)


def trajectories(
    runs: Annotated[
        list[str],
        typer.Argument(metavar="RUN|EXPERIMENT...", help="Runs, experiments, arenas or datasets.", show_default=False),
    ],
    out: _Out,
    top: Annotated[
        float, option("--top", "SHARE", "The best share of each scenario's episodes. The default is 0.5.")
    ] = 0.5,
    min_score: Annotated[float | None, option("--min-score", "X", "Take no episode that scored less.")] = None,
    validation: Annotated[
        float, option("--validation", "SHARE", "The share of seeds held out. The default is 0.1.")
    ] = 0.1,
    module: Annotated[list[str] | None, option("--module", "NAME", "Only these modules, with commas between.")] = None,
    teacher: Annotated[str | None, option("--teacher", "SPEC", "Only this model's answers.")] = None,
    paraphrases: Annotated[int, option("--paraphrases", "N", "Add N new wordings of each system text.")] = 0,
    model: Annotated[str | None, option("--model", "SPEC", "The model that writes them.")] = None,
    budget: Annotated[float | None, option("--budget", "USD", "A hard cap on their cost.")] = None,
    sets: Annotated[list[str] | None, option("--set", "KEY=VALUE", "A setting under models or gateway.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Write samples for fine-tuning. They are the best episodes' calls to a model, as chats."""
    summary = folkmoot.trajectories(
        runs,
        out=out,
        top=top,
        min_score=min_score,
        validation=validation,
        modules=[each.strip() for several in module or () for each in several.split(",")],
        teacher=teacher,
        paraphrases=paraphrases,
        model=model,
        budget=budget,
        settings={each.key: each.value for each in options.overrides(sets)},
        on_progress=tell,
    )
    if as_json:
        show_json(summary)
        return
    samples = summary["samples"]
    show(f"Wrote {counted(samples['train'], 'sample')} for training and {samples['validation']:,} for validation.")
    if asked := summary["paraphrases"]:
        show(f"Kept {asked['kept']:,} of {counted(asked['asked'], 'paraphrase')}, which cost ${asked['cost_usd']:.4f}.")
    show(*summary["notes"])


COMMANDS: tuple[Callable[..., None], ...] = (export, verify, trajectories)
