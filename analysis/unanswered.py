"""Whether enough of a run's model calls were answered for it to be a result."""

from collections import Counter
from dataclasses import dataclass

from ledgers.runfile.reader import RunReader
from ledgers.runfile.rows import BAD_ANSWERS

_FEWEST_FOR_A_PART = 3
"""One or two lost calls of a villager, or of a model that is seldom asked, can be chance."""
_CAUSES = {
    "blocked": "Most bad answers were blocked by the service's safety filter.",
    "cut_off": "Most bad answers were cut off: raise the model's max_output_tokens, or lower its thinking.",
    "invalid_json": "Most bad answers were not JSON: use a model and server that can follow a JSON schema.",
    "wrong_shape": "Most bad answers did not fit their schema: use a model and server that can follow one.",
}


@dataclass(frozen=True)
class UnansweredShare:
    """How many calls got no valid answer. Those still out, or asked again after a resume, do not count."""

    calls: int = 0
    unanswered: int = 0
    failure: str | None = None
    """Why the run is not a result, in sentences. None if it is one."""

    @property
    def share(self) -> float | None:
        return round(self.unanswered / self.calls, 9) if self.calls else None


def count_unanswered(reader: RunReader, since: float | None = None, until: float | None = None) -> UnansweredShare:
    """Each model and each villager is also judged alone, since a broken one can hide among many that work."""
    asked: Counter[tuple[str, str]] = Counter()
    lost: Counter[tuple[str, str]] = Counter()
    for model, villager, state, calls in reader.call_counts(since, until):
        if state != "pending":
            asked[model, villager] += calls
            lost[model, villager] += calls * (state == "unanswered")
    if excess := _excess(asked, lost):
        faults = Counter({name: n for name, n in reader.spending(since, until).faults.items() if name in BAD_ANSWERS})
        excess = " ".join([excess, *(_CAUSES[name] for name, _ in faults.most_common(1) if name in _CAUSES)])
    return UnansweredShare(asked.total(), lost.total(), excess)


def from_totals(calls: int, unanswered: int) -> UnansweredShare:
    """For a run of which only the figures are left."""
    words = f"{unanswered:,} of {calls:,} calls got no valid answer, which is more than a tenth."
    return UnansweredShare(calls, unanswered, words if 10 * unanswered > calls else None)


def _excess(asked: Counter[tuple[str, str]], lost: Counter[tuple[str, str]]) -> str | None:
    if failure := from_totals(asked.total(), lost.total()).failure:
        return failure
    for model, calls, unanswered in _totals_by(0, asked, lost):
        if 10 * unanswered > calls and (unanswered >= _FEWEST_FOR_A_PART or 2 * unanswered > calls):
            return f"{unanswered:,} of {calls:,} calls to {model} got no valid answer, which is more than a tenth."
    for who, calls, unanswered in _totals_by(1, asked, lost):
        if 2 * unanswered > calls and unanswered >= _FEWEST_FOR_A_PART:
            return f"{unanswered:,} of {calls:,} calls of villager {who} got no valid answer, which is more than half."
    return None


def _totals_by(
    part: int, asked: Counter[tuple[str, str]], lost: Counter[tuple[str, str]]
) -> list[tuple[str, int, int]]:
    calls: Counter[str] = Counter()
    unanswered: Counter[str] = Counter()
    for key, count in asked.items():
        calls[key[part]] += count
        unanswered[key[part]] += lost[key]
    return [(name, count, unanswered[name]) for name, count in calls.items()]
