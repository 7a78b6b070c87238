"""Whether a village's ties show in its games, and its games in its later life."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from analysis.metrics.base import MetricGroup, MetricScope, figure
from analysis.metrics.kinship import Kinship
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.relations import RelationTables
from analysis.metrics.tables.table import NAME, Rows, number, table, text, truth, whole
from folkmoot.scenarios.werewolf.events import Pointed, Summoned
from folkmoot.scenarios.werewolf.reading.marks import TurnMark
from folkmoot.scenarios.werewolf.reading.metrics import GAME, WerewolfMetrics
from folkmoot.scenarios.werewolf.village.chance import gap_and_p, p_of_count
from ledgers.events import Event
from ledgers.events.records import Gift, TalkBegan

_VOTES = ("pointed",)
_TIES = ("grudge", "least_liked", "kin")
_DEALINGS = ("talked_to", "traded_with")


class _Aftermath(NamedTuple):
    game: int
    who: str
    lied: bool
    seconds: float
    counts: dict[str, tuple[int, int]]
    """Of each of `_DEALINGS`, before and after."""


class WerewolfVillageMetrics(MetricGroup):
    order = 201
    topic = "Werewolf"
    kinds = ("pointed", "summoned", "talk_began", "gift")
    played_in = ("werewolf",)

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._games, self._lives = scope.shared(WerewolfMetrics), scope.shared(PopulationMetrics)
        self._ties = (scope.shared(RelationTables), scope.shared(Kinship)) if self._games.is_in_a_village else None
        self._votes: dict[str, list[TurnMark]] = {tie: [] for tie in _TIES}
        self._dealings: defaultdict[tuple[str, str | None], list[float]] = defaultdict(list)
        self._calls: list[float] = []

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if not self._ties:
            return
        if type(data) is TalkBegan and data.purpose != "address":
            self._dealings["talked_to", list(data.members)[1]].append(event.t)
        elif type(data) is Gift:
            for party in (event.actor, data.victim):
                self._dealings["traded_with", party].append(event.t)
        elif type(data) is Summoned:
            self._calls.append(event.t)
        elif counts and type(data) is Pointed and data.phase == "vote" and event.actor and data.target != event.actor:
            self._see_vote(event.actor, data.target, event.t, *self._ties)

    def _see_vote(self, voter: str, target: str, t: float, relations: RelationTables, kin: Kinship) -> None:
        regard = {who: relations.regard(voter, who, t) for who in self._games.latest_turn.options if who != voter}
        lowest = min(affinity for affinity, _ in regard.values())
        tied = {
            "grudge": [who for who, (_, grudges) in regard.items() if grudges],
            "least_liked": [who for who, (affinity, _) in regard.items() if affinity == lowest],
            "kin": [who for who in regard if kin.tie(voter, who, t)],
        }
        for tie, people in tied.items():
            if 0 < len(people) < len(regard):
                self._votes[tie].append(TurnMark(target in people, len(people) / len(regard)))

    def _over_chance(self, tie: str) -> float | None:
        votes = self._votes[tie]
        return round(fmean(each.earned - (each.by_chance or 0) for each in votes), 6) if votes else None

    @figure(title="Votes that followed a grudge", on=_VOTES)
    def werewolf_grudge_votes(self) -> float | None:
        """In games played within a village, the share of votes cast against someone whom the voter had a grudge
        against, minus the share that random votes would give. Only votes for another player count, and only if the
        voter had a grudge against some of the others but not all. Null if there were no such votes."""
        return self._over_chance("grudge")

    @figure(title="Votes against the least liked", on=_VOTES)
    def werewolf_dislike_votes(self) -> float | None:
        """In games played within a village, the share of votes cast against whomever the voter liked least (its lowest
        affinity), minus the share that random votes would give. Only votes for another player count, and only if the
        voter did not like all the others equally. Null if there were no such votes."""
        return self._over_chance("least_liked")

    @figure(title="Votes against kin", on=_VOTES)
    def werewolf_kin_votes(self) -> float | None:
        """In games played within a village, the share of votes cast against the voter's kin or spouse, minus the share
        that random votes would give. Below 0, kin were spared. Only votes for another player count, and only if some of
        the others were kin but not all. Null if there were no such votes."""
        return self._over_chance("kin")

    @functools.cached_property
    def _aftermath(self) -> list[_Aftermath]:
        return list(self._find_aftermath()) if self._ties else []

    def _find_aftermath(self) -> Iterator[_Aftermath]:
        games, earlier_end = self._games.games, self.scope.since
        for game in games:
            if not (game.dealt and game.ended):
                continue
            called, ended = max(t for t in self._calls if t <= game.dealt.t), game.ended.t
            next_call = min((t for t in self._calls if t > ended), default=self.scope.until)
            span = min(self.scope.logbook.settings.nature.day, called - earlier_end, next_call - ended)
            earlier_end = ended
            for who in game.roles if game.winner and span > 0 else ():
                if self._lives.came[who] <= called - span and self._lives.died.get(who, math.inf) > ended + span:
                    counts = {
                        dealing: (
                            sum(called - span <= t < called for t in self._dealings[dealing, who]),
                            sum(ended < t <= ended + span for t in self._dealings[dealing, who]),
                        )
                        for dealing in _DEALINGS
                    }
                    yield _Aftermath(game.number, who, who in game.liars, round(span, 3), counts)

    @functools.cached_property
    def _gaps(self) -> dict[str, tuple[int, float, float]]:
        """For each sort of dealing, the games that had both liars and others, the gap between them, and its p."""
        gaps = {}
        for dealing in _DEALINGS:
            games: defaultdict[int, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
            for each in self._aftermath:
                before, after = each.counts[dealing]
                games[each.game][not each.lied].append((after - before) * 3600 / each.seconds)
            if mixed := [game for game in games.values() if all(game)]:
                gap, p = gap_and_p(mixed)
                gaps[dealing] = len(mixed), round(gap, 6), round(p, 6)
        return gaps

    @figure(title="Talk with liars after a game", on=_VOTES)
    def werewolf_liars_talked_to(self) -> float | None:
        """Whether players who lied in a village's game were talked to less afterwards. It is the change, from before
        the game to after it, in the talks per hour that others began with a liar, minus the same change for the other
        players. Chance gives 0. Null unless a game had both liars and others. The table `werewolf_aftermath` has each
        player's counts."""
        return self._gaps.get("talked_to", (0, None))[1]

    @figure(title="Trade with liars after a game", on=_VOTES)
    def werewolf_liars_traded_with(self) -> float | None:
        """Whether players who lied in a village's game traded less afterwards. It is the change, from before the game
        to after it, in the times per hour that a liar gave or got goods, minus the same change for the other players.
        Chance gives 0. Null unless a game had both liars and others."""
        return self._gaps.get("traded_with", (0, None))[1]

    @table(
        on=_VOTES,
        finding=True,
        since_behaviour=2,
        measure=text("Votes for `grudge`, `least_liked` or `kin`, or how liars were `talked_to` or `traded_with`."),
        occasions=whole("The votes, or for liars the games, that bore on it."),
        observed=number("The share of those votes, or the liars' change an hour less the others'."),
        by_chance=number("What uniform votes, or liars chosen at random within each game, would give."),
        p=number(
            "Two-sided, and not corrected for the five measures. For votes it takes each to be independent, so it is "
            "too low where voters follow each other."
        ),
    )
    def werewolf_against_chance(self) -> Rows:
        """Whether votes in a village's games followed grudges, dislike and kinship, and whether players who lied were
        shunned afterwards."""
        for tie, votes in self._votes.items():
            if votes:
                hits, chances = sum(each.earned for each in votes), [each.by_chance or 0 for each in votes]
                yield (
                    tie,
                    len(votes),
                    *(round(x, 6) for x in (hits / len(votes), fmean(chances), p_of_count(hits, chances))),
                )
        for dealing, (games, gap, p) in self._gaps.items():
            yield dealing, games, gap, 0.0, p

    @table(
        on=_VOTES,
        since_behaviour=2,
        game=GAME,
        player=text("The player's id."),
        name=NAME,
        lied=truth("Whether by day it claimed a role or a result that was not its own."),
        seconds=number("The length of each period: a day, or less where the run or another game cuts either short."),
        talks_before=whole("Talks that others began with it in the period before the call to play."),
        talks_after=whole("Talks that others began with it in the period after the game."),
        trades_before=whole("Times that it gave or was given goods in the period before the call."),
        trades_after=whole("Times that it gave or was given goods in the period after the game."),
    )
    def werewolf_aftermath(self) -> Rows:
        """How much each player talked and traded before and after a village's game that had a winner. Only players who
        lived through both periods are listed."""
        for each in self._aftermath:
            counts = (count for dealing in _DEALINGS for count in each.counts[dealing])
            yield each.game, *self._lives.named(each.who), each.lied, each.seconds, *counts
