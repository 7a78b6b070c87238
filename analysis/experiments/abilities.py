"""An entrant's seven abilities, from its scores and from how much each scenario's profile `demands` of them.

The demands are model-labelled: a language model read each scenario's rules and judged. Nothing was measured.
"""

from collections.abc import Mapping

from analysis.profiles import profile_of

ABILITIES = (
    "rule following",
    "logical reasoning",
    "spatial reasoning",
    "long text",
    "long-term planning",
    "error handling",
    "odds",
)


def profile(scores: Mapping[str, float]) -> dict[str, float | None]:
    """For each ability, the mean of the scenarios' scores, each weighed by its demand. Unrated ones are left out."""
    rated = [(asks, score) for scenario, score in scores.items() if (asks := profile_of(scenario).demands)]
    return {
        ability: round(sum(asks[n] * score for asks, score in rated) / sum(asks[n] for asks, _ in rated), 6)
        if rated
        else None
        for n, ability in enumerate(ABILITIES)
    }
