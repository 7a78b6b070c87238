"""Writing a set of trajectories."""

import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from analysis.controls import CONTROLS
from analysis.export.card import card
from analysis.export.episodes import TrainingEpisode, best_of, episodes_in, held_out
from analysis.export.output_folder import new_outlet
from analysis.export.redaction import LeakDetector, veiled
from analysis.export.samples import TRAIN, VALIDATION, Sampler, is_faithful
from ledgers.calls import Json
from ledgers.errors import SetupError, quoted

FORMAT = 1
_LEDGER = "paraphrases.unfinished"
"""The record of their calls. It outlasts a pause, and goes once they are all in."""


@dataclass(frozen=True)
class TrainingOptions:
    top: float
    min_score: float | None
    validation: float
    modules: Collection[str]
    teacher: str | None

    def __post_init__(self) -> None:
        limits = (
            ("--top", self.top, 0 < self.top <= 1, "above 0 and up to 1, as in 0.25 for the best quarter"),
            ("--min-score", self.min_score, 0 <= (self.min_score or 0) <= 1, "from 0 to 1"),
            ("--validation", self.validation, 0 <= self.validation < 1, "from 0 to below 1, as in 0.1 for a tenth"),
        )
        for flag, given, holds, bounds in limits:
            if not holds:
                raise SetupError(f"{flag} cannot be {given}. Give a number {bounds}.")


class Paraphraser(NamedTuple):
    model: str
    reword: Callable[[Iterable[str], Path], tuple[dict[str, list[str]], float]]
    """Takes the texts and a folder for its record, and gives each text's wordings and their cost."""


def write_trajectories(
    sources: Sequence[Path],
    folder: Path,
    choice: TrainingOptions,
    paraphraser: Paraphraser | None,
    tell: Callable[[str], None],
) -> Json:
    with new_outlet(folder, LeakDetector([*sources, folder]), keep=[_LEDGER] if paraphraser else []) as outlet:
        episodes = episodes_in(sources, choice.teacher)
        kept = best_of(episodes, choice.top, choice.min_score)
        if not kept:
            raise SetupError(_why_none(episodes))
        tell(f"Taking {len(kept):,} of {len(episodes):,} episodes.")
        seeds = {each.play.seed for each in kept}
        apart = held_out(seeds, choice.validation)
        sampler = Sampler(outlet, choice.modules, choice.teacher)
        sampler.write(TRAIN, (each for each in kept if each.play.seed not in apart))
        sampler.write(VALIDATION, (each for each in kept if each.play.seed in apart))
        _require_samples(sampler, choice)
        paraphrases = _paraphrase(sampler, paraphraser, folder / _LEDGER) if paraphraser else None
        summary = {
            "format": FORMAT,
            "exported_by": metadata.version("folkmoot"),
            "chosen_by": veiled(vars(choice) | {"modules": sorted(choice.modules)}),
            "episodes": len(episodes),
            "episodes_kept": len(kept),
            "seeds": {"train": sorted(seeds - apart), "validation": sorted(apart)},
            "samples": {"train": sampler.samples[TRAIN], "validation": sampler.samples[VALIDATION]},
            "models": dict(sorted(sampler.by_model.items())),
            "modules": dict(sorted(sampler.by_module.items())),
            "left_out": dict(sampler.left_out),
            "paraphrases": paraphrases,
            "notes": list(_notes(episodes, kept, choice, sampler, len(seeds))),
        }
        outlet.write_json("trajectories.json", summary)
        outlet.write("README.md", card(summary))
    shutil.rmtree(folder / _LEDGER, ignore_errors=True)
    for caution in outlet.lookout.cautions():
        tell(caution)
    return summary


def _paraphrase(sampler: Sampler, paraphraser: Paraphraser, ledger: Path) -> Json:
    offered, cost_usd = paraphraser.reword(sampler.instructions, ledger)
    wordings = {
        text: [each for each in dict.fromkeys(offered[text]) if is_faithful(each, text, names)]
        for text, names in sampler.instructions.items()
    }
    return {
        "model": veiled(paraphraser.model),
        "asked": sum(map(len, offered.values())),
        "kept": sum(map(len, wordings.values())),
        "samples": sampler.add_paraphrases(wordings, paraphraser.model),
        "cost_usd": round(cost_usd, 9),
    }


def _why_none(episodes: Sequence[TrainingEpisode]) -> str:
    whole = [each for each in episodes if each.play.whole]
    if not whole:
        return "None of these games is finished, so they have no final scores. Resume them first."
    if scores := [each.score for each in whole if each.score is not None]:
        fix = "Lower --min-score" if max(scores) else "Give better runs, or take all with --top 1"
        return f"No episode is good enough: the best scored {max(scores):g}. {fix}."
    return "These runs have no scores. Leave --min-score out."


def _require_samples(sampler: Sampler, choice: TrainingOptions) -> None:
    for module in choice.modules:
        if module not in sampler.modules_met:
            met = ", ".join(sorted(sampler.modules_met))
            raise SetupError(f"The episodes taken have no module {quoted(module)}. Give one of: {met}.")
    if not sampler.samples[TRAIN]:
        raise SetupError("Nothing is left to train on. Give more runs or modules, or a higher --top.")


def _notes(
    episodes: Sequence[TrainingEpisode],
    kept: Sequence[TrainingEpisode],
    choice: TrainingOptions,
    sampler: Sampler,
    seeds: int,
) -> Iterator[str]:
    if unfinished := {each.play for each in episodes if not each.play.whole}:
        yield f"Unfinished games have no final scores, and are left out: {len(unfinished):,}."
    for scenario in sorted({each.play.scenario for each in kept if each.score is None}):
        yield f"The scenario {scenario} has no scores, so all its episodes are taken."
    if choice.validation and not sampler.samples[VALIDATION]:
        why = "all episodes share one seed" if seeds == 1 else "its seeds asked nothing that training does not"
        yield f"There is no validation split, since {why}. Add runs on other seeds."
    for model in sorted(CONTROLS.keys() & sampler.by_model.keys()):
        yield f"{model} is a rule-based control, not a language model."
