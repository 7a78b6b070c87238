"""What the labels in an experiment's measures stand for: its questions, stories and codes, in their own words."""

from collections.abc import Iterator

from analysis.experiments.measures import terms_of
from analysis.experiments.plan import ExperimentPlan
from world_configs.settings import Settings


def behind_the_labels(plan: ExperimentPlan, measure: str) -> list[str]:
    """A sentence for each thing that the measure names by its label. Conditions may word one differently."""
    sentences: list[str] = []
    for key, entry in terms_of(measure):
        if key in ("interviews", "reach"):
            for condition in plan.conditions:
                settings = condition.settings_for(plan.seeds[0])
                sentences += _questions(settings, entry) if key == "interviews" else _stories(settings, entry)
        if key in ("codes", "reach") and (code := plan.codes.get(entry)):
            sentences.append(f"The code means: “{code.means}”" if code.means else f"The code's pattern: {code.pattern}")
    return list(dict.fromkeys(sentences))


def _questions(settings: Settings, entry: str) -> Iterator[str]:
    label, _, choice = entry.partition(".")
    for number, each in enumerate(settings.interviews, 1):
        if each.labelled(number) == label:
            yield f"The question: “{each.question}”"
            if each.choices:
                yield f"Shown is the share who answered “{choice or each.choices[0]}”."
            elif each.scale:
                yield f"Answers go from {each.scale[0]} to {each.scale[1]}."


def _stories(settings: Settings, label: str) -> Iterator[str]:
    for number, each in enumerate(settings.interventions, 1):
        if each.labelled(number) == label and each.words:
            yield f"The story: “{each.words}”"
