"""What made a run, and what its model calls took."""

import functools
import statistics

from analysis.metrics.base import MetricGroup, MetricScope, figure, fixed_by
from analysis.unanswered import UnansweredShare, count_unanswered
from ledgers.events import Event
from ledgers.events.scores import GameEnded, Scored
from ledgers.runfile.rows import Spending

_CALLS = ("calls",)


class OriginMetrics(MetricGroup):
    order = 10
    topic = "Run"

    @figure(title="Scenario")
    def scenario(self) -> str:
        """The scenario that was played, such as `village`."""
        return self.scope.logbook.settings.scenario

    @figure(title="World")
    def world(self) -> str:
        """The world that the villagers lived in: `embedded` or `minecraft`."""
        return self.scope.logbook.settings.world

    @figure(title="Seed")
    def seed(self) -> int:
        """The seed from which every random draw in the run comes."""
        return self.scope.logbook.settings.seed

    @figure(title="Model")
    def model(self) -> str:
        """The model that the villagers used. If a resume or a fork replaced it, all are listed in order, with commas
        between."""
        return ", ".join(dict.fromkeys(each.model for each in self.scope.logbook.history))

    @figure(title="Model at turning points")
    def strong_model(self) -> str:
        """The model used at the four turning points: a chance to attack, being hit, seeing a death, and emigrating. If
        it was replaced, all are listed in order, with commas between."""
        return ", ".join(dict.fromkeys(each.strong_model or each.model for each in self.scope.logbook.history))

    @figure(title="Models of single seats")
    def seat_models(self) -> dict[str, str]:
        """For each seat that has had a model of its own, by the seat's number: that model, or all of them in order if
        it was replaced."""
        return self.scope.logbook.seat_models

    @figure(title="Source of the logs")
    def source(self) -> str | None:
        """The credit and licence of the logs that an imported run was made from."""
        return self.scope.logbook.imported.credit if self.scope.logbook.imported else None

    @figure(title="Figures fixed by the settings")
    def fixed_by_settings(self) -> dict[str, str]:
        """The figures that could not have come out otherwise under the run's settings, each with the reason. They say
        nothing about the villagers, so they are left out of comparisons."""
        return {} if self.scope.logbook.imported else fixed_by(self.scope.logbook.history)


class OutcomeMetrics(MetricGroup):
    order = 20
    in_summary = True
    topic = "Outcome"
    kinds = ("game_ended", "scored")

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._winner: str | None = None
        self._scores: dict[str | None, float] = {}

    def see(self, event: Event, counts: bool) -> None:
        if isinstance(event.data, GameEnded):
            self._winner = event.data.winner
        elif isinstance(event.data, Scored):
            self._scores[event.actor] = event.data.score

    @figure(title="Winner", on=("game_ended",))
    def winner(self) -> str | None:
        """The side that won the game. Null until the game ends, and in a game without sides."""
        return self._winner

    @figure(title="Mean score", on=("scored",))
    def score(self) -> float | None:
        """The mean of the villagers' last scores, from 0 to 1. Null if nobody is scored."""
        return round(statistics.fmean(self._scores.values()), 6) if self._scores else None


class CallMetrics(MetricGroup, shared=True):
    order = 140
    topic = "Model calls"

    @functools.cached_property
    def _spending(self) -> Spending:
        logbook = self.scope.logbook
        return logbook.reader.spending(self.scope.since, logbook.last_instant(self.scope.until))

    @functools.cached_property
    def unanswered(self) -> UnansweredShare:
        logbook = self.scope.logbook
        return count_unanswered(logbook.reader, self.scope.since, logbook.last_instant(self.scope.until))

    @figure(title="Model calls", per_hour=True, on=_CALLS)
    def calls(self) -> int:
        """Questions put to a model. Each counts once, however many attempts it took and whether or not its answer was
        used. A fork's figures include the past that it shares with its parent."""
        return self._spending.calls

    @figure(title="Calls to the strong model", per_hour=True, on=_CALLS)
    def calls_strong(self) -> int:
        """Questions put to the strong model, which is the one used at turning points."""
        return self._spending.calls_strong

    @figure(title="Calls that failed", per_hour=True, on=_CALLS)
    def calls_failed(self) -> int:
        """Questions put to a model that got no valid answer, even when asked again."""
        return self._spending.calls_failed

    @figure(title="Share of calls unanswered", on=_CALLS)
    def unanswered_share(self) -> float | None:
        """The share of model calls that got no valid answer. It leaves out calls that were still awaiting an answer at
        the end, and those that were asked again after a resume. Null if there are no other calls."""
        return self.unanswered.share

    @figure(title="Enough calls answered", on=_CALLS)
    def is_result(self) -> bool:
        """Whether enough model calls were answered for the run to count as a result. It is false if more than a tenth
        of all calls got no valid answer. It is also false if one model left more than a tenth of its own calls
        unanswered (at least three, or most of them), or one villager more than half (at least three)."""
        return self.unanswered.failure is None

    @figure(title="Faults in model calls", on=_CALLS)
    def faults(self) -> dict[str, int]:
        """For each kind of fault, such as `rate_limit`, the number of attempts at a model call that met it."""
        return dict(sorted(self._spending.faults.items()))

    @figure(title="Input tokens", per_hour=True, on=_CALLS)
    def tokens_in(self) -> int:
        """Input tokens of all attempts, including the answer's schema. Where the provider gave no count, four
        characters count as one token."""
        return self._spending.tokens_in

    @figure(title="Output tokens", per_hour=True, on=_CALLS)
    def tokens_out(self) -> int:
        """Output tokens of all attempts, including the model's thinking."""
        return self._spending.tokens_out

    @figure(title="Cost in US dollars", per_hour=True, on=_CALLS)
    def cost_usd(self) -> float:
        """The price in US dollars of all usage that providers reported, with each attempt priced at its own model's
        rates."""
        return round(self._spending.cost_usd, 9)
