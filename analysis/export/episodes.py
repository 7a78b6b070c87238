"""Choosing the episodes to learn from, and splitting them into training and validation."""

import dataclasses
import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from analysis.export.experiment_source import experiment_at
from analysis.importers.source import refuse_imported
from analysis.logbook import Logbook
from ledgers.draws import seed_for
from ledgers.errors import SetupError
from ledgers.events.scores import Scored
from ledgers.runfile.reader import RunReader

_SCENARIO_WITHOUT_END = "village"


@dataclasses.dataclass(frozen=True, eq=False)
class PlayedRun:
    """One run among the sources."""

    name: str
    open: Callable[[], RunReader]
    scenario: str
    seed: int
    has_final_scores: bool
    """False for an unfinished game. A village has no scores to wait for, so it always counts."""


@dataclasses.dataclass(frozen=True)
class TrainingEpisode:
    """One villager's part in one run."""

    play: PlayedRun
    who: str
    score: float | None


def episodes_in(sources: Iterable[Path], teacher: str | None) -> list[TrainingEpisode]:
    """The episodes in which a model, or the `teacher` if one is given, answered anything."""
    episodes: list[TrainingEpisode] = []
    models: set[str] = set()
    for name, opener in _runs_in(sources):
        reader = opener()
        with reader:
            logbook = Logbook(reader)
            refuse_imported(logbook.meta, "learnt from")
            if not reader.has_prompts:
                raise SetupError(f"The dataset {reader.folder} has no prompts. Give one exported without --no-prompts.")
            scenario = logbook.settings.scenario
            play = PlayedRun(
                name, opener, scenario, logbook.settings.seed, logbook.finished or scenario == _SCENARIO_WITHOUT_END
            )
            events = logbook.events([Scored.kind])
            scores = {event.actor: event.data.score for event in events if isinstance(event.data, Scored)}
            answered = {(row.villager, row.model) for row in reader.call_rows() if row.state == "answered"}
        models |= {model for _, model in answered}
        players = sorted({who for who, model in answered if teacher in (None, model)})
        episodes += [TrainingEpisode(play, who, scores.get(who)) for who in players]
    if not episodes:
        hint = f" {teacher} answered nothing, but these did: {', '.join(sorted(models))}." if models else ""
        raise SetupError(f"These runs hold no answers to learn from.{hint} Give other runs, or another --teacher.")
    return episodes


def best_episodes(episodes: Iterable[TrainingEpisode], top: float, least: float | None) -> list[TrainingEpisode]:
    """The `top` share of each scenario's. A scenario without scores cannot be ranked, and keeps all."""
    by_scenario = defaultdict(list)
    for episode in episodes:
        if episode.play.has_final_scores:
            by_scenario[episode.play.scenario].append(episode)
    scored, unscored = [], []
    for group in by_scenario.values():
        if ranked := [each for each in group if each.score is not None]:
            lowest = _lowest_kept([each.score or 0.0 for each in ranked], top)
            scored += [each for each in ranked if (each.score or 0.0) >= max(lowest, least or 0.0)]
        elif least is None:
            unscored += group
    return scored + unscored


def validation_seeds(seeds: Iterable[int], share: float) -> set[int]:
    """Whole seeds go to validation. Runs on one seed share their world and people, and a fork keeps its parent's."""
    order = sorted(set(seeds), key=lambda seed: seed_for(seed, "validation"))
    return set(order[: min(len(order) - 1, max(1, round(share * len(order))))]) if share else set()


def _lowest_kept(scores: Sequence[float], top: float) -> float:
    """The cut-off score. Ties are kept or dropped together, so the best half of a game never includes some losers."""
    if top >= 1:
        return 0.0
    lowest, count = float("inf"), 0
    for score, alike in itertools.groupby(sorted(scores, reverse=True)):
        is_best, count = not count, count + len(list(alike))
        if score <= 0 or (count > top * len(scores) + 1e-9 and not is_best):
            break
        lowest = score
    return lowest


def _runs_in(sources: Iterable[Path]) -> Iterator[tuple[str, Callable[[], RunReader]]]:
    """Each run's unique name and a function that opens it. A name reveals only the last part of the path."""
    taken: set[str] = set()
    for source in dict.fromkeys(sources):
        names = itertools.chain([source.name], (f"{source.name}-{number}" for number in itertools.count(2)))
        stem = next(name for name in names if name not in taken)
        taken.add(stem)
        if experiment := experiment_at(source):
            yield from ((f"{stem}/{name}", opener) for name, opener in experiment.openers.items())
        else:
            yield stem, functools.partial(RunReader, source)
