"""Writing a set of trajectories."""

import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

import yaml

from analysis.controls import CONTROLS
from analysis.export.documents import escaped, markdown_table
from analysis.export.episodes import TrainingEpisode, best_episodes, episodes_in, validation_seeds
from analysis.export.output_folder import new_output_folder
from analysis.export.redaction import LeakDetector, redacted
from analysis.export.samples import TRAIN, VALIDATION, Sampler, is_faithful
from ledgers.calls import Json
from ledgers.errors import SetupError, quoted

FORMAT = 1
_PARAPHRASE_RECORD = "paraphrases.unfinished"
"""The folder that records the calls for paraphrases. It survives a pause, and is deleted when they are all done."""
_COLUMNS = {
    "image": ("string", "The file of the map that went with the user's turn, or nothing."),
    "schema": ("string", "The JSON Schema that the answer had to fit. The model was held to it, outside the messages."),
    "model": ("string", "The model that wrote the answer."),
    "module": ("string", "What was asked for: a strategy's module, such as `planning`, or an act, such as `decide`."),
    "scenario": ("string", "What was played."),
    "seed": ("int64", "The run's seed. No seed is in both splits."),
    "episode": ("string", "The run, then `#` and the villager."),
    "score": ("float64", "The episode's last score, from 0 to 1. Null where the scenario has none."),
    "t": ("float64", "Simulated seconds."),
    "paraphrased_by": ("string", "The model that reworded the system text, or nothing."),
}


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
    options: TrainingOptions,
    paraphraser: Paraphraser | None,
    report: Callable[[str], None],
) -> Json:
    with new_output_folder(
        folder, LeakDetector([*sources, folder]), keep=[_PARAPHRASE_RECORD] if paraphraser else []
    ) as output:
        episodes = episodes_in(sources, options.teacher)
        kept = best_episodes(episodes, options.top, options.min_score)
        if not kept:
            raise SetupError(_why_none(episodes))
        report(f"Taking {len(kept):,} of {len(episodes):,} episodes.")
        seeds = {each.play.seed for each in kept}
        held_out = validation_seeds(seeds, options.validation)
        sampler = Sampler(output, options.modules, options.teacher)
        sampler.write(TRAIN, (each for each in kept if each.play.seed not in held_out))
        sampler.write(VALIDATION, (each for each in kept if each.play.seed in held_out))
        _require_samples(sampler, options)
        paraphrases = _paraphrase(sampler, paraphraser, folder / _PARAPHRASE_RECORD) if paraphraser else None
        summary = {
            "format": FORMAT,
            "exported_by": metadata.version("folkmoot"),
            "chosen_by": redacted(vars(options) | {"modules": sorted(options.modules)}),
            "episodes": len(episodes),
            "episodes_kept": len(kept),
            "seeds": {"train": sorted(seeds - held_out), "validation": sorted(held_out)},
            "samples": {"train": sampler.samples[TRAIN], "validation": sampler.samples[VALIDATION]},
            "models": dict(sorted(sampler.by_model.items())),
            "modules": dict(sorted(sampler.by_module.items())),
            "left_out": dict(sampler.left_out),
            "paraphrases": paraphrases,
            "notes": list(_notes(episodes, kept, options, sampler, len(seeds))),
        }
        output.write_json("trajectories.json", summary)
        output.write("README.md", _readme(summary))
    shutil.rmtree(folder / _PARAPHRASE_RECORD, ignore_errors=True)
    for caution in output.leaks.cautions():
        report(caution)
    return summary


def _paraphrase(sampler: Sampler, paraphraser: Paraphraser, record_folder: Path) -> Json:
    offered, cost_usd = paraphraser.reword(sampler.instructions, record_folder)
    wordings = {
        text: [each for each in dict.fromkeys(offered[text]) if is_faithful(each, text, names)]
        for text, names in sampler.instructions.items()
    }
    return {
        "model": redacted(paraphraser.model),
        "asked": sum(map(len, offered.values())),
        "kept": sum(map(len, wordings.values())),
        "samples": sampler.add_paraphrases(wordings, paraphraser.model),
        "cost_usd": round(cost_usd, 9),
    }


def _why_none(episodes: Sequence[TrainingEpisode]) -> str:
    has_final_scores = [each for each in episodes if each.play.has_final_scores]
    if not has_final_scores:
        return "None of these games is finished, so they have no final scores. Resume them first."
    if scores := [each.score for each in has_final_scores if each.score is not None]:
        fix = "Lower --min-score" if max(scores) else "Give better runs, or take all with --top 1"
        return f"No episode is good enough: the best scored {max(scores):g}. {fix}."
    return "These runs have no scores. Leave --min-score out."


def _require_samples(sampler: Sampler, options: TrainingOptions) -> None:
    for module in options.modules:
        if module not in sampler.modules_seen:
            met = ", ".join(sorted(sampler.modules_seen))
            raise SetupError(f"The episodes taken have no module {quoted(module)}. Give one of: {met}.")
    if not sampler.samples[TRAIN]:
        raise SetupError("Nothing is left to train on. Give more runs or modules, or a higher --top.")


def _notes(
    episodes: Sequence[TrainingEpisode],
    kept: Sequence[TrainingEpisode],
    options: TrainingOptions,
    sampler: Sampler,
    seeds: int,
) -> Iterator[str]:
    if unfinished := {each.play for each in episodes if not each.play.has_final_scores}:
        yield f"Unfinished games have no final scores, and are left out: {len(unfinished):,}."
    for scenario in sorted({each.play.scenario for each in kept if each.score is None}):
        yield f"The scenario {scenario} has no scores, so all its episodes are taken."
    if options.validation and not sampler.samples[VALIDATION]:
        why = "all episodes share one seed" if seeds == 1 else "its seeds asked nothing that training does not"
        yield f"There is no validation split, since {why}. Add runs on other seeds."
    for model in sorted(CONTROLS.keys() & sampler.by_model.keys()):
        yield f"{model} is a rule-based control, not a language model."


def _readme(summary: Json) -> str:
    """The README of a set of trajectories. Its header tells Hugging Face `datasets` the splits and the columns."""
    turn = [{"name": name, "dtype": "string"} for name in ("role", "content")]
    features = [
        {"name": "messages", "list": turn},
        *({"name": name, "dtype": each[0]} for name, each in _COLUMNS.items()),
    ]
    files = [{"split": split, "path": f"{split}.jsonl"} for split, count in summary["samples"].items() if count]
    header = {"configs": [{"config_name": "default", "data_files": files}], "dataset_info": {"features": features}}
    columns = [("`messages`", "The system text, the user's turn and the answer.")]
    parts = (
        f"---\n{yaml.safe_dump(header, sort_keys=False)}---",
        "# Folkmoot trajectories",
        "Chat samples for supervised fine-tuning, one for each call to a model. `trajectories.json` says how they "
        "were chosen. Whether a model's answers may be used for training depends on its provider's terms.",
        markdown_table(("Model", "Samples"), ((escaped(model), f"{n:,}") for model, n in summary["models"].items())),
        markdown_table(("Column", "Holds"), columns + [(f"`{name}`", each[1]) for name, each in _COLUMNS.items()]),
    )
    return "\n\n".join(parts) + "\n"
