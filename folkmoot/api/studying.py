"""Interviewing a run's villagers, and coding what they said."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from analysis.experiments.folder import is_experiment
from analysis.logbook import Logbook
from analysis.metrics.count import survey
from folkmoot.api.reading import Time, seconds
from folkmoot.api.runs import overrides_of
from folkmoot.studies.coding.coders import RunCoder, totals_of
from folkmoot.studies.coding.labels import read_labels
from folkmoot.studies.interviews import later
from folkmoot.studies.side_calls import annotating, settings_for
from ledgers.errors import SetupError
from ledgers.plugins import Paths, with_plugins
from ledgers.runfile.reader import RunReader
from world_configs.codebook import read_codebooks
from world_configs.faults import explain
from world_configs.limits import require_storable
from world_configs.loading import Override
from world_configs.studies import Label, Question

Report = Callable[[str], None]
File = str | os.PathLike[str]


class _LabelledQuestion(Question):
    label: Label | None = None


@with_plugins
def interview(
    run: File,
    question: str,
    *,
    who: str | Iterable[str] = (),
    at: Time | None = None,
    choices: Sequence[str] | None = None,
    scale: tuple[int, int] | None = None,
    label: str | None = None,
    model: str | None = None,
    budget: float | None = None,
    settings: Mapping[str, object] | None = None,
    plugins: Paths = None,
) -> list[dict[str, Any]]:
    """Ask villagers a question as they stood at a time, as `folkmoot interview` does. The run may be under way.

    By default everyone who is alive at the end is asked, each through its own model. No mind is changed.
    """
    asked = {"question": question, "choices": choices, "scale": scale, "label": label}
    return interview_run(run, asked, _listed(who), at, overrides_of(settings, model=model, budget=budget), _quiet)


def interview_run(
    run: File, asked: Mapping[str, object], who: list[str], at: Time | None, changes: list[Override], report: Report
) -> list[dict[str, Any]]:
    require_storable(asked, "The question")
    try:
        checked = _LabelledQuestion.model_validate(asked)
    except ValidationError as error:
        raise SetupError(
            "The question cannot be asked: " + explain(error.errors()[0]).words.removeprefix('"": ')
        ) from None
    question, t = Question(**checked.model_dump(exclude={"label"})), None if at is None else seconds(at)
    with RunReader(Path(run)) as reader:
        answers = later.interview(Logbook(reader), question, checked.label, who, t, changes, report)
    return [
        {"villager": each.villager, "name": name, **each.model_dump(exclude={"choices", "scale"})}
        for name, each in answers
    ]


def code(
    run: File,
    codebook: File | Iterable[File],
    *,
    model: str | None = None,
    budget: float | None = None,
    labels: File | None = None,
    dry_run: bool = False,
    settings: Mapping[str, object] | None = None,
) -> dict[str, Any]:
    """Apply codebooks to a run or to each run of an experiment, and return what `folkmoot code --json` prints."""
    books = [os.fspath(each) for each in ([codebook] if isinstance(codebook, str | os.PathLike) else codebook)]
    return code_runs(run, books, labels, dry_run, overrides_of(settings, model=model, budget=budget), _quiet)


def code_runs(
    run: File, books: list[str], labels: File | None, dry_run: bool, changes: list[Override], report: Report
) -> dict[str, Any]:
    if not (codes := read_codebooks(books)):
        raise SetupError("Name a codebook: a TOML file, or one that comes with Folkmoot.")
    if is_experiment(run):
        from folkmoot.experiments.coding import code_experiment

        if labels:
            raise SetupError("Your labels are of one run's texts. Name that run's folder, under runs.")
        return code_experiment(Path(run), codes, dry_run, changes, report)
    with RunReader(Path(run)) as reader:
        logbook = Logbook(reader)
        settings = settings_for(logbook.settings, changes)
        coder = RunCoder(logbook, codes, settings)
        own = read_labels(Path(os.path.expanduser(labels)), logbook, codes) if labels else []  # noqa: PTH111
        price = coder.price()
        price.announce(settings.model, report)
        if dry_run:
            return {"estimate": asdict(price)}
        spent = coder.apply(report)
        for coding in own:
            with annotating(logbook) as annotations:
                annotations.add(coding)
        made = totals_of(logbook.annotations.codings, codes)
        is_compared = len(made) > len(codes)
        table = survey(logbook, tables=["code_agreement"], with_figures=False).tables() if is_compared else {}
        return {
            "estimate": asdict(price),
            "cost_usd": spent,
            "codes": made,
            "agreement": [row for each in table.values() for row in each.records() if row["label"] in codes],
        }


def _listed(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _quiet(line: str) -> None:
    """Python callers get results, and no progress."""
