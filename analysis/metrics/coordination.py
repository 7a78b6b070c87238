"""Whether villagers coordinate, or each acts alone."""

import functools
import math
from collections import defaultdict
from collections.abc import Callable

from analysis.metrics.base import MetricGroup, MetricScope, figure
from analysis.metrics.games import GameHistory
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import Rows, number, table, text
from analysis.stats.coordination.measures import Measure, measure
from analysis.stats.coordination.panel import Panel, PanelBuilder, of_doings, of_moves
from ledgers.events import Event
from ledgers.events.percepts import ActionBegan, Said

STEP_SECONDS, MOST_STEPS, MOST_TURNS = 180, 120, 200
_STATES = ("said", "action_began", "game_turn")
_PREDICTIONS = ("game_predicted",)


class CoordinationMetrics(MetricGroup):
    order = 160
    topic = "Coordination"
    kinds = _STATES

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._games = scope.shared(PopulationMetrics), scope.shared(GameHistory)
        self._acts: defaultdict[str | None, list[tuple[float, str]]] = defaultdict(list)
        self._spoke: defaultdict[str | None, list[float]] = defaultdict(list)

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if type(data) is ActionBegan:
            self._acts[event.actor].append((event.t, data.intent.plain_work))
        elif type(data) is Said and not data.template:
            self._spoke[event.actor].append(event.t)

    def _panel(self) -> Panel:
        games, lives, scope = self._games, self._lives, self.scope
        if games.game:
            turns = games.played[:MOST_TURNS]
            return of_moves(
                [each.moves for each in turns], [games.predictions[each.turn] for each in turns], games.span
            )
        seconds = max(0.0, scope.until - scope.since)
        steps = min(MOST_STEPS, int(seconds // STEP_SECONDS))
        villagers = [
            PanelBuilder(came, lives.died.get(who, math.inf), self._acts[who], self._spoke[who])
            for who, came in lives.came.items()
        ]
        return of_doings(villagers, scope.since, max(STEP_SECONDS, seconds / MOST_STEPS), steps)

    @functools.cached_property
    def _measures(self) -> dict[str, Measure]:
        return measure(self._panel(), self.scope.logbook.settings.seed)

    def _value(self, name: str) -> float | None:
        return self._measures[name].value if name in self._measures else None

    def _each(self, part: Callable[[Measure], float | None]) -> dict[str, float] | None:
        return {name: found for name, each in self._measures.items() if (found := part(each)) is not None} or None

    @figure()
    def stable_differences(self) -> float | None:
        """The correlation, over villagers, between how each stood out from the group early and how it did late.
        Like all of these, it is null with too little data. [Coordination](../coordination.md) defines the terms."""
        return self._value("stable_differences")

    @figure()
    def complementarity(self) -> float | None:
        """The share of villagers' changes of state that cancel out in the group: 1 if each is made up for by another's,
        about 0 if they are unrelated, and below 0 if they go the same way."""
        return self._value("complementarity")

    @figure(on=_PREDICTIONS)
    def anticipation(self) -> float | None:
        """The mean accuracy of logged predictions of others' moves: 1 if right, and otherwise 0, or for a number, 1
        less the error as a share of the range."""
        return self._value("anticipation")

    @figure(on=_PREDICTIONS)
    def correction(self) -> float | None:
        """The mean gain in accuracy from a wrong prediction to the next of the same player by the same player."""
        return self._value("correction")

    @figure()
    def synergy(self) -> float | None:
        """Williams and Beer's synergy of a pair's states on their joint next state, in bits: the median over pairs,
        with two quantile bins and half a count added to each cell."""
        return self._value("synergy")

    @figure()
    def redundancy(self) -> float | None:
        """The same for their redundancy."""
        return self._value("redundancy")

    @figure()
    def emergence(self) -> float | None:
        """`I(V;V') - sum I(Xi;V')` in bits, where V is the group's mean state, V' its next, and Xi each villager's."""
        return self._value("emergence")

    @figure()
    def triplet_gain(self) -> float | None:
        """What three villagers' states tell of V' beyond their best pair, in bits: the median over triplets."""
        return self._value("triplet_gain")

    @figure()
    def coordination_p(self) -> dict[str, float] | None:
        """For each of these measures that can be evidence, the larger p of the nulls that it must exceed. It is not
        corrected for there being several measures."""
        return self._each(lambda each: each.p)

    @figure()
    def coordination_excess(self) -> dict[str, float] | None:
        """For each measure, its value less the higher mean of those nulls. Compare this between runs of unequal
        length, since the bare values depend on it."""
        return self._each(lambda each: each.excess)

    @figure()
    def coordination_null_identity(self) -> dict[str, float] | None:
        """For each measure, its mean over 99 shuffles of who was who within each step."""
        return self._each(lambda each: each.nulls["identity"].mean)

    @figure()
    def coordination_p_identity(self) -> dict[str, float] | None:
        """For each measure, the share of those shuffles, and the run itself, that give as much or more."""
        return self._each(lambda each: each.nulls["identity"].p)

    @figure()
    def coordination_null_time(self) -> dict[str, float] | None:
        """For each measure, its mean over 99 shuffles that shift each villager's series in time."""
        return self._each(lambda each: each.nulls["time"].mean)

    @figure()
    def coordination_p_time(self) -> dict[str, float] | None:
        """For each measure, the share of those shuffles, and the run itself, that give as much or more."""
        return self._each(lambda each: each.nulls["time"].p)

    @table(
        finding=True,
        measure=text("The figure's key."),
        value=number("Its value in the run."),
        identity_mean=number("Its mean over the shuffles of identities."),
        identity_low=number("The 5th percentile of those."),
        identity_high=number("Their 95th percentile."),
        identity_p=number("The share of them, and the run itself, that give as much or more."),
        time_mean=number("Its mean over the shuffles of time."),
        time_low=number("The 5th percentile of those."),
        time_high=number("Their 95th percentile."),
        time_p=number("The share of them, and the run itself, that give as much or more."),
        p=number("The larger p of the nulls that it must exceed. Empty for a measure that is no evidence."),
    )
    def coordination(self) -> Rows:
        """Each measure of coordination for which there is data enough, beside its two nulls."""
        for each in self._measures.values():
            yield each.name, each.value, *each.nulls["identity"], *each.nulls["time"], each.p
