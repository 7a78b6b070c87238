"""What a reader must know before trusting an experiment's numbers."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from analysis.controls import CONTROLS
from analysis.experiments.folder import NOT_A_RESULT, Trial
from analysis.experiments.leaderboard import too_close
from analysis.experiments.measures import figures_in, terms_of, value_of, why_fixed
from analysis.experiments.plan import ExperimentPlan
from analysis.experiments.results import figures_of, values_of
from analysis.metrics.base import FIXED, Figure, fixed_by
from analysis.profiles import PROFILES, counted_as
from analysis.report.wording import counted, dollars
from analysis.stats.permutation import pairs_needed

_MOST_NAMED = 6
_STUDY_SIZE = (32, 6 * 3600)


def models_of(plan: ExperimentPlan) -> dict[str, list[str]]:
    """By condition."""
    models = {}
    for condition in plan.conditions:
        settings = condition.settings_for(plan.seeds[0])
        seated = [seat.model for seat in settings.seats.values() if seat.model]
        shared = [settings.model, settings.strong_model or settings.model] * (len(seated) < settings.villagers)
        models[condition.name] = list(dict.fromkeys([*shared, *seated]))
    return models


def beforehand(plan: ExperimentPlan) -> Iterator[str]:
    """What the plan alone shows."""
    tests = sum(condition.control is not None for condition in plan.conditions)
    if tests and len(plan.seeds) < pairs_needed(tests):
        yield (
            f"Too few seeds: with {len(plan.seeds)}, no test can reject at 5%, whatever the effect. "
            f"It takes at least {pairs_needed(tests)} for {counted(tests, 'comparison')}."
        )
    settings = {each.name: each.settings_for(plan.seeds[0]) for each in plan.conditions}
    for condition in plan.conditions:
        if condition.control and settings[condition.name] == settings[condition.control]:
            yield f"{condition.name} has the same settings as its control, {condition.control}."
    fixed = {name: {FIXED: fixed_by([each])} for name, each in settings.items()}
    for measure in plan.measures:
        if why := {name: reason for name in fixed if (reason := why_fixed(measure, fixed[name]))}:
            reasons = " ".join(dict.fromkeys(why.values()))
            yield f"{measure} is fixed by the settings in {_listed([*why])}, and compared with nothing. {reasons}"
        for slot, names in unmeasurable(plan, measure).items():
            yield f"{measure} needs {slot}, so it is null in {_listed(names)}."
    if plan.reference and any((each.villagers, each.duration) != _STUDY_SIZE for each in settings.values()):
        yield "The original had 32 villagers for six hours. At another size, only rates can be set beside it."
    if plan.coding_model in CONTROLS and (judged := [label for label, code in plan.codes.items() if code.means]):
        yield f'{_listed(judged)} will not be coded, since {plan.coding_model} cannot judge meanings. Name a "coder".'
    if any(each.server for each in settings.values()):
        yield "Your Minecraft server is not reset between runs, so each finds what the earlier ones left."


def unmeasurable(plan: ExperimentPlan, measure: str) -> dict[str, list[str]]:
    """For each thing that a measure needs, the conditions that lack it."""
    lacking: dict[str, list[str]] = {}
    for condition in plan.conditions:
        for lack in {_lack(figure, condition.settings) for figure in figures_in(measure)} - {""}:
            lacking.setdefault(lack, []).append(condition.name)
    return dict(sorted(lacking.items()))


def _lack(figure: Figure, settings: dict[str, Any]) -> str:
    table, _, switch = (figure.needs or "").partition(".")
    is_set_later = any(figure.needs in (each.get("settings") or ()) for each in settings.get("interventions", ()))
    if figure.needs and settings.get(table, {}).get(switch) is False and not is_set_later:
        return figure.needs
    if figure.kinds == ("probed",) and not settings["probes"]["every"]:
        return "probes.every"
    scenario, brought_in = settings["scenario"], {each["do"] for each in settings.get("interventions", ())}
    if figure.played_in and {counted_as(scenario), *brought_in}.isdisjoint(figure.played_in):
        return f"the scenario {' or '.join(figure.played_in)}"
    is_of_games = figure.kinds and all(kind == "scored" or kind.startswith("game_") for kind in figure.kinds)
    return "a game" if is_of_games and scenario == "village" and brought_in.isdisjoint(PROFILES) else ""


def cautions(plan: ExperimentPlan, trials: Sequence[Trial]) -> list[str]:
    found = [*_of_the_runs(trials), *beforehand(plan), *_of_the_measures(plan, trials), *plan.amendments]
    found += _of_the_order(plan, trials)
    models = sorted({model for models in models_of(plan).values() for model in models})
    if CONTROLS.keys() >= {*models}:
        controls = " and ".join(f"{model} {CONTROLS[model]}" for model in models)
        found.append(f"{controls}, so this says nothing about language models.")
    return found


def _of_the_runs(trials: Sequence[Trial]) -> Iterator[str]:
    if unfinished := sum(trial.record.state in ("waiting", "paused") for trial in trials):
        yield f"Unfinished: {unfinished:,} of {counted(len(trials), 'run')}. The figures rest on the others, for now."
    yield from _of_unanswered_calls([trial for trial in trials if trial.record.is_no_result])
    failures: dict[str | None, list[str]] = {}
    for trial in trials:
        if trial.record.state == "failed" and not trial.record.is_no_result:
            failures.setdefault(trial.record.reason, []).append(f"({trial})")
    for reason, names in failures.items():
        yield f"{counted(len(names), 'run')} failed, and the figures lack {_listed(names)}: {reason}"
    if missed := [f"({trial})" for trial in trials if trial.record.figures.get("interventions_missed")]:
        yield f"An intervention was missed in {_listed(missed)}. The figures include those runs."
    if breached := [f"({trial})" for trial in trials if trial.record.breaches]:
        yield f"The audit fails for {_listed(breached)}. The figures include them: audit them first."
    begun = [trial.record for trial in trials if trial.record.code or trial.record.behaviours]
    if len(behaviours := sorted({number for record in begun for number in record.behaviours or [1]})) > 1:
        yield (
            f"The runs mix behaviours {' and '.join(map(str, behaviours))}, whose prompts, skills or rules differ. "
            "That may account for a difference between conditions. A new experiment would have only one."
        )
    elif len({code for trial in trials for code in trial.record.code}) > 1:
        yield "Folkmoot's source or a plugin changed between sittings, so the runs were not all made by the same code."
    if lost := sum(trial.record.lost_usd for trial in trials):
        yield f"Up to {dollars(lost)} went on answers that were lost with a worker or a file, and counts as spent."


def _of_the_order(plan: ExperimentPlan, trials: Sequence[Trial]) -> Iterator[str]:
    if pairs := too_close(plan, figures_of(trials)):
        needed = pairs_needed(math.comb(len(plan.entrants), 2))
        advice = (
            f"It takes at least {needed} seeds to tell any two apart."
            if len(plan.seeds) < needed
            else "More seeds may."
        )
        yield (
            f"The order is unsure. With {counted(len(plan.seeds), 'seed')}, the scores do not tell apart "
            f"{_listed([f'{one} and {other}' for one, other in pairs], '; ')}. {advice}"
        )


def _of_unanswered_calls(failed: Sequence[Trial]) -> Iterator[str]:
    for condition in dict.fromkeys(trial.condition for trial in failed):
        own = [trial for trial in failed if trial.condition == condition]
        seeds = _listed([str(trial.seed) for trial in own])
        cause = (own[0].record.reason or "").removeprefix(NOT_A_RESULT).strip()
        yield (
            f"{NOT_A_RESULT} {counted(len(own), 'run')} of {condition} (seed{'s' * (len(own) > 1)} {seeds}) failed, "
            f"and no test or estimate uses {'them' if len(own) > 1 else 'it'}. On seed {own[0].seed}, {cause}"
        )
    if failed:
        yield (
            "Going on does not pay again for a run that is not a result. To make it anew once the cause is mended, "
            "remove its folder under runs and go on. Other settings need a new experiment. "
            "If what happens in a run decides whether it fails, the runs that are left are a biased sample."
        )


def _of_the_measures(plan: ExperimentPlan, trials: Sequence[Trial]) -> Iterator[str]:
    finished, figures = [trial for trial in trials if trial.record.state == "finished"], figures_of(trials)
    for measure in plan.measures:
        foreseen = {name for names in unmeasurable(plan, measure).values() for name in names}
        nulls = Counter(
            trial.condition
            for trial in finished
            if trial.condition not in foreseen and value_of(measure, trial.record.figures) is None
        )
        if nulls and nulls.total() == len(finished):
            yield f"{measure} is null in every run."
        elif nulls:
            where = _listed([f"{count} of {name}" for name, count in nulls.items()])
            yield f"{measure} is null in {counted(nulls.total(), 'run')} ({where}), and those seeds are left out of it."
        for key, entry in terms_of(measure):
            tables = [table for trial in finished if isinstance(table := trial.record.figures.get(key), dict)]
            if tables and not any(entry in table for table in tables):
                yield f"No run has an entry {entry} in {key}."
        told = {each.name: values_of(plan, figures, measure, each.name).keys() for each in plan.conditions}
        pairs = [n for each in plan.conditions if each.control and (n := len(told[each.name] & told[each.control]))]
        if pairs and max(pairs) < pairs_needed(len(pairs)) <= len(plan.seeds):
            yield f"Too few seeds are left for {measure}: with {counted(max(pairs), 'pair')}, no test can reject."


def _listed(names: list[str], between: str = ", ") -> str:
    more = len(names) - _MOST_NAMED
    return between.join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
