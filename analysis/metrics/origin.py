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

    @figure()
    def scenario(self) -> str:
        """What was played."""
        return self.scope.logbook.settings.scenario

    @figure()
    def world(self) -> str:
        """`embedded` or `minecraft`."""
        return self.scope.logbook.settings.world

    @figure()
    def seed(self) -> int:
        """The seed of every random draw."""
        return self.scope.logbook.settings.seed

    @figure()
    def model(self) -> str:
        """The model. If a resume or fork replaced it, each in turn, with commas between."""
        return ", ".join(dict.fromkeys(each.model for each in self.scope.logbook.history))

    @figure()
    def strong_model(self) -> str:
        """The same for the model of the four turning points."""
        return ", ".join(dict.fromkeys(each.strong_model or each.model for each in self.scope.logbook.history))

    @figure()
    def seat_models(self) -> dict[str, str]:
        """The same for each seat that has had a model of its own, by the seat's number."""
        return self.scope.logbook.seat_models

    @figure()
    def source(self) -> str | None:
        """The credit and licence of the logs that an imported run was made from."""
        return self.scope.logbook.imported.credit if self.scope.logbook.imported else None

    @figure()
    def fixed_by_settings(self) -> dict[str, str]:
        """The figures that could not have come out otherwise under the settings of the whole run, each with why. They
        say nothing of the villagers, and are compared with nothing."""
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

    @figure(on=("game_ended",))
    def winner(self) -> str | None:
        """The side that won a game. Null until it ends, and where there are no sides."""
        return self._winner

    @figure(on=("scored",))
    def score(self) -> float | None:
        """The mean of each villager's last score, from 0 to 1. Null where nobody is scored."""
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

    @figure(per_hour=True, on=_CALLS)
    def calls(self) -> int:
        """Questions put to a model, each counted once however many attempts it took, and whether or not its answer
        was used. A fork's figures include the past that it shares."""
        return self._spending.calls

    @figure(per_hour=True, on=_CALLS)
    def calls_strong(self) -> int:
        """Those that went to the strong model."""
        return self._spending.calls_strong

    @figure(per_hour=True, on=_CALLS)
    def calls_failed(self) -> int:
        """Those that got no valid answer, even when asked again."""
        return self._spending.calls_failed

    @figure(on=_CALLS)
    def unanswered_share(self) -> float | None:
        """The share of calls that got no valid answer. It leaves out calls that were still out at the end, and those
        that were asked again after a resume. Null if there are no others."""
        return self.unanswered.share

    @figure(on=_CALLS)
    def is_result(self) -> bool:
        """False if that share is more than a tenth. Also false if one model alone left more than a tenth of its calls
        unanswered (at least three, or most of them), or one villager more than half (at least three)."""
        return self.unanswered.failure is None

    @figure(on=_CALLS)
    def faults(self) -> dict[str, int]:
        """For each kind of fault, such as `rate_limit`, the attempts that met it."""
        return dict(sorted(self._spending.faults.items()))

    @figure(per_hour=True, on=_CALLS)
    def tokens_in(self) -> int:
        """Input tokens of all attempts, schema included. Where no provider counted, four characters make a token."""
        return self._spending.tokens_in

    @figure(per_hour=True, on=_CALLS)
    def tokens_out(self) -> int:
        """Output tokens of all attempts, thinking included."""
        return self._spending.tokens_out

    @figure(per_hour=True, on=_CALLS)
    def cost_usd(self) -> float:
        """The price in US dollars of all reported usage, each attempt at its own model's rates."""
        return round(self._spending.cost_usd, 9)
