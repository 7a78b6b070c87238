"""The threats to validity that apply to a dataset's own runs."""

from collections.abc import Iterator, Sequence

from analysis.controls import CONTROLS
from analysis.experiments.cautions import beforehand
from analysis.experiments.plan import ExperimentPlan
from analysis.export.metadata import DatasetMetadata
from analysis.report.wording import counted, percent
from world_configs.settings import Settings


def threats(metadata: DatasetMetadata, plan: ExperimentPlan | None) -> Iterator[str]:
    if metadata.sources:
        yield "The figures rest on what the source's logs record. Where they record nothing a figure is null, not 0."
        yield "This is one run, so nothing here shows how much runs vary."
        return
    yield from _of_the_design(metadata, plan)
    yield from _of_the_models(metadata)
    yield from _of_the_settings([settings for each in metadata.descriptions for settings in each.history])
    for key, why in dict.fromkeys(pair for each in metadata.descriptions for pair in each.fixed.items()):
        yield f"The figure {key} is fixed by the settings{' in some runs or all' * bool(plan)}. {why}"
    if taken := metadata.plugin_measures:
        yield f"Plugins measured {', '.join(taken)}. The dataset has the values but not the code, so publish that too."
    if coders := sorted({coder for each in metadata.descriptions for coder in each.coders}):
        yield f"Codes were model-labelled, by {', '.join(coders)}. Check a sample against people's labels."


def _of_the_design(metadata: DatasetMetadata, plan: ExperimentPlan | None) -> Iterator[str]:
    if metadata.failure:
        yield metadata.failure
    if metadata.unfinished:
        yield f"{counted(metadata.unfinished, 'run')} did not finish, and may differ from what a whole run would show."
    if plan:
        yield from beforehand(plan)
    else:
        yield (
            "One run is one observation. Villagers influence each other, so intervals that treat their choices as "
            "independent are too narrow, and nothing here shows how much runs vary."
        )
    if metadata.changes:
        yield f"The apparatus changed part of the way. {metadata.changes}"
    commits = {stretch.commit for each in metadata.descriptions for stretch in each.stretches}
    if any(commit and commit.endswith("-modified") for commit in commits):
        yield "Folkmoot's source had been edited, so the commit that is named does not give the exact code."


def _of_the_models(metadata: DatasetMetadata) -> Iterator[str]:
    for model in filter(CONTROLS.__contains__, metadata.models):
        yield f"{model} {CONTROLS[model]}. What it does says nothing about language models."
    if set(metadata.models) - set(CONTROLS):
        yield "The results hold for these models and this wording. A hosted model may change, or be withdrawn."
    if metadata.unanswered_share:
        yield (
            f"{percent(metadata.unanswered_share)} of the calls went unanswered. Such a villager idles or says "
            "nothing, and failures may be likelier on some subjects, as under a safety filter."
        )
    if metadata.adapted:
        yield "Some requests were adapted to suit a server, so not all calls were sampled as the settings ask."
    if not metadata.manifest.prompts:
        yield "The prompts were left out. Only the same version of Folkmoot can make them again, to audit them."


def _of_the_settings(all_settings: Sequence[Settings]) -> Iterator[str]:
    villages = [each for each in all_settings if each.scenario == "village"]
    if villages:
        yield "Villagers can do only what a menu offers. Read how often an option was chosen beside how often offered."
        yield "Most figures of speech count structured slots. What was said only in words is missed unless it is coded."
        yield "The formulas of discontent and the prompts are the simulator's own, and were not validated on people."
    if any(entry.do == "remove" for each in all_settings for entry in each.interventions):
        yield "Where a resource is removed, acts that need it fail. A count of successes then understates the attempts."
    if languages := sorted({each.language for each in all_settings} - {"en"}):
        yield f"The fixed text of the prompts is English, while the agents spoke {', '.join(languages)}."
    if any(each.prompts for each in all_settings):
        yield "Prompts were reworded in the settings. The audit cannot tell whether the new words give advice."
    if any(each.interventions for each in all_settings):
        yield "An intervention may do more than was meant: a staged deed, for one, also moves those who see it."
    if any(each.interviews for each in all_settings):
        yield "An answer in an interview is what the model says when asked, and the question can suggest it."
    if any(each.world == "minecraft" for each in all_settings):
        yield "Minecraft goes by the wall clock. A run cannot be replayed, and a slower model acts less often."
