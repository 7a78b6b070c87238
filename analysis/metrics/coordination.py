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

    @figure(title="Stable differences")
    def stable_differences(self) -> float | None:
        """Whether villagers keep their differences: the correlation, over villagers, between how each differed from the
        group early in the run and how it differed late. Null with too little data, as is every measure of
        [coordination](../coordination.md)."""
        return self._value("stable_differences")

    @figure(title="Complementarity")
    def complementarity(self) -> float | None:
        """The share of villagers' changes of state that cancel out in the group. It is 1 if every change is made up for
        by another villager's, about 0 if the changes are unrelated, and below 0 if they go the same way."""
        return self._value("complementarity")

    @figure(title="Anticipation", on=_PREDICTIONS)
    def anticipation(self) -> float | None:
        """The mean accuracy of players' logged predictions of each other's moves. A prediction scores 1 if right and 0
        if wrong. A predicted number scores 1 minus its error as a share of the range."""
        return self._value("anticipation")

    @figure(title="Correction", on=_PREDICTIONS)
    def correction(self) -> float | None:
        """How much predictions improve after a miss: the mean gain in accuracy from a player's wrong prediction to its
        next prediction of the same other player."""
        return self._value("correction")

    @figure(title="Synergy")
    def synergy(self) -> float | None:
        """What two villagers' states tell about their joint next state only when taken together, in bits (Williams and
        Beer's synergy). It is the median over pairs, with states put in two quantile bins and half a count added to
        each cell."""
        return self._value("synergy")

    @figure(title="Redundancy")
    def redundancy(self) -> float | None:
        """What either of two villagers' states alone tells about their joint next state, in bits (Williams and Beer's
        redundancy). It is the median over pairs, with states put in two quantile bins and half a count added to each
        cell."""
        return self._value("redundancy")

    @figure(title="Emergence")
    def emergence(self) -> float | None:
        """How much better the group's mean state V predicts its next value V' than the single villagers' states Xi do,
        in bits: `I(V;V') - sum I(Xi;V')`, where I is mutual information."""
        return self._value("emergence")

    @figure(title="Gain from a third villager")
    def triplet_gain(self) -> float | None:
        """How much more three villagers' states tell about the group's next mean state than the best two of them do, in
        bits. It is the median over triplets."""
        return self._value("triplet_gain")

    @figure(title="p against shuffled runs")
    def coordination_p(self) -> dict[str, float] | None:
        """For each measure of coordination that can be evidence, its p against the shuffled copies of the run that it
        must exceed. If it must exceed both kinds of shuffle, this is the larger p. It is not corrected for there being
        several measures."""
        return self._each(lambda each: each.p)

    @figure(title="Excess over shuffled runs")
    def coordination_excess(self) -> dict[str, float] | None:
        """For each measure of coordination, its value minus its mean in the shuffled copies of the run that it must
        exceed (the higher mean, if there are two kinds). Use this to compare runs of unequal length, since the bare
        values depend on length."""
        return self._each(lambda each: each.excess)

    @figure(title="Mean with identities shuffled")
    def coordination_null_identity(self) -> dict[str, float] | None:
        """For each measure of coordination, its mean over 99 copies of the run in which who was who is shuffled within
        each time step."""
        return self._each(lambda each: each.nulls["identity"].mean)

    @figure(title="p with identities shuffled")
    def coordination_p_identity(self) -> dict[str, float] | None:
        """For each measure of coordination, the share of values at least as high as the run's, among the run itself and
        99 copies in which who was who is shuffled within each time step."""
        return self._each(lambda each: each.nulls["identity"].p)

    @figure(title="Mean with time shuffled")
    def coordination_null_time(self) -> dict[str, float] | None:
        """For each measure of coordination, its mean over 99 copies of the run in which each villager's series of
        states is shifted in time."""
        return self._each(lambda each: each.nulls["time"].mean)

    @figure(title="p with time shuffled")
    def coordination_p_time(self) -> dict[str, float] | None:
        """For each measure of coordination, the share of values at least as high as the run's, among the run itself and
        99 copies in which each villager's series of states is shifted in time."""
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
        p=number(
            "Its p against the shuffles that it must exceed: the larger, if both. Empty for a measure that only "
            "describes."
        ),
    )
    def coordination(self) -> Rows:
        """Each measure of coordination for which there is enough data, beside its values in copies of the run with
        identities shuffled and with time shuffled."""
        for each in self._measures.values():
            yield each.name, each.value, *each.nulls["identity"], *each.nulls["time"], each.p
