"""Killers who were killed in their turn."""

from typing import NamedTuple

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.killings import KILLING
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Rows, number, table, text, truth, whole
from ledgers.events import Event
from ledgers.events.percepts import Arrived, Heard, Witnessed
from ledgers.events.records import Death, Marriage


class _RevengeLink(NamedTuple):
    death: Event
    killer: str
    chain: int
    length: int


class RevengeMetrics(MetricGroup):
    order = 120
    topic = "Revenge"
    kinds = ("death", "witnessed", "heard", "arrived", "marriage")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._knew: dict[tuple[str | None, str | None, str | None], str] = {}
        self._family: set[frozenset[str | None]] = set()
        self._by_killer: dict[str | None, list[_RevengeLink]] = {}
        self._revenges: list[tuple[_RevengeLink, _RevengeLink, str, bool]] = []
        self._killers_killed = 0

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is Heard:
            if (news := data.slots.news) and news.verb == "killed":
                self._knew.setdefault((who, news.doer, news.victim), "told")
        elif type(data) is Witnessed and data.verb == "killed":
            self._knew[who, data.doer, data.victim] = "saw"
        elif type(data) is Death and data.by:
            self._see_killing(event, data.by, counts)
        elif type(data) is Arrived:
            self._family.update(frozenset((who, parent)) for parent in data.parents)
        elif type(data) is Marriage:
            self._family.add(frozenset((who, data.victim)))

    def _see_killing(self, death: Event, killer: str, counts: bool) -> None:
        earlier = self._by_killer.get(death.actor, [])
        known = [link for link in earlier if (killer, death.actor, link.death.actor) in self._knew]
        link = (
            _RevengeLink(death, killer, known[-1].chain, known[-1].length + 1)
            if known
            else _RevengeLink(death, killer, death.seq, 1)
        )
        self._by_killer.setdefault(killer, []).append(link)
        self._killers_killed += counts and bool(earlier)
        if counts and known:
            lost = known[-1].death.actor
            is_family = frozenset((killer, lost)) in self._family
            self._revenges.append((link, known[-1], self._knew[killer, death.actor, lost], is_family))

    @figure(title="Killers killed", on=("death",))
    def killers_killed(self) -> int:
        """Killings whose victim had itself killed someone."""
        return self._killers_killed

    @figure(title="Revenge killings", on=("death", "witnessed", "heard"))
    def revenge_killings(self) -> int:
        """Killings whose killer knew that the victim had killed someone, by seeing it or by being told in the news
        slot. This is what the killer knew, which may not be why it killed."""
        return len(self._revenges)

    @figure(title="Longest chain of revenge", on=("death", "witnessed", "heard"))
    def revenge_longest_chain(self) -> int:
        """The number of killings in the longest chain in which each killing avenges the one before. 0 if there was no
        revenge."""
        return max((link.length for link, *_ in self._revenges), default=0)

    @table(
        on=("witnessed", "heard"),
        finding=True,
        chain=whole("The `seq` of the death that began the chain."),
        link=whole("This killing's place in it. The first revenge is 2."),
        **KILLING,
        avenged=text("Whom the victim had killed."),
        avenged_name=NAME,
        knew=text("Whether the killer `saw` that or was `told`."),
        family=truth("Whether the avenged was the killer's parent, child or spouse."),
        seconds_later=number("The time between the two deaths."),
    )
    def revenge(self) -> Rows:
        """Each revenge killing, with the chain that it belongs to. A killing counts as revenge if its killer knew that
        the victim had killed. It is taken to avenge the latest such killing that the killer knew of."""
        named = self._lives.named
        for link, before, knew, is_family in sorted(self._revenges, key=lambda revenge: revenge[0].chain):
            death, waited = link.death, round(link.death.t - before.death.t, 3)
            killing = death.seq, death.t, *named(link.killer), *named(death.actor)
            yield link.chain, link.length, *killing, *named(before.death.actor), knew, is_family, waited
