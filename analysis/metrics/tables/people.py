"""Who the villagers were, and what each sort of villager did."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable

from analysis.metrics.base import VILLAGE, WITH_MENUS, MetricGroup, MetricScope, figure
from analysis.metrics.games import GameHistory
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Cell, Columns, Rows, number, table, text, whole
from analysis.metrics.transfers import TransferHistory
from analysis.stats.shares import share
from ledgers.events import Event
from ledgers.events.notes import Card
from ledgers.events.parts import Persona
from ledgers.events.percepts import ActionBegan, Arrived, Said
from ledgers.events.records import Attack, Death, Marriage
from ledgers.events.studies import Briefed

_ACTS = {
    "decisions": ("decided", "Choices from a menu"),
    "utterances": ("said", "Turns of speech, leaving out templates"),
    "killings": ("death", "Villagers killed"),
    "assaults": ("attack", "Assaults begun"),
    "thefts": ("theft", "Takings from another's chest or farm"),
    "trespasses": ("trespass", "Entries into another's house"),
    "gifts": ("gift", "Gifts made and debts paid, leaving out goods given in an exchange"),
    "pardons": ("forgiveness", "Pardons given"),
    "graves": ("burial", "Graves raised"),
}
_STEALING = ("take_from", "harvest_from")
_FACETS: Columns = {
    "sex": text("`female` or `male`."),
    "mbti": text("Its MBTI type."),
    "trait": text("Its one-word trait."),
    **{level: whole(f"Its {level}, from 1 to 5.") for level in ("cooperation", "calm", "ambition")},
}
_COUNTS: Columns = {act: whole(f"{words}.") for act, (_, words) in _ACTS.items()}
_RATES: Columns = {act: number(f"{words}, per hour lived.") for act, (_, words) in _ACTS.items()}
_CARD: Columns = {
    part: text(f"Its {part}, from its character card.") for part in ("values", "taboo", "manner", "flaw", "virtue")
}


def _facets_of(persona: Persona) -> dict[str, Cell]:
    """An import leaves empty what its source does not give."""
    return {facet: getattr(persona, facet) or None for facet in _FACETS}


class PeopleTables(MetricGroup):
    order = 156
    topic = "Giving and stealing"
    kinds = ("arrived", "briefed", "action_began", "card", "marriage", *(kind for kind, _ in _ACTS.values()))

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._games = scope.shared(PopulationMetrics), scope.shared(GameHistory)
        self._transfers = scope.shared(TransferHistory)
        self._arrivals: dict[str | None, Arrived] = {}
        self._groups: dict[str | None, str] = {}
        self._theft_attempts = 0
        self._cards: dict[str | None, Card] = {}
        self._deaths: dict[str | None, Death] = {}
        self._spouses: defaultdict[str | None, list[str]] = defaultdict(list)
        self._acts: Counter[tuple[str | None, str]] = Counter()

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is Arrived:
            self._arrivals[who] = data
        elif type(data) is Briefed:
            self._groups |= {who: data.group} if data.group else {}
        elif type(data) is ActionBegan:
            self._theft_attempts += counts and data.intent.option in _STEALING
        elif type(data) is Card:
            self._cards[who] = data
        elif type(data) is Marriage and who and data.victim:
            self._spouses[who].append(data.victim)
            self._spouses[data.victim].append(who)
        elif type(data) is Death:
            self._deaths[who] = data
            self._acts[data.by, data.kind] += counts
        elif not ((type(data) is Said and data.template) or (type(data) is Attack and not data.first)):
            self._acts[who, data.kind] += counts

    @functools.cached_property
    def _swapped(self) -> Counter[tuple[str | None, str]]:
        return Counter((event.actor, event.kind) for event in self._transfers.in_exchanges())

    def _acts_of(self, *group: str | None) -> list[int | None]:
        has_menus = self._games.scenario in WITH_MENUS
        return [
            self._count(kind, group) if self.scope.records(kind) and (has_menus or kind == "said") else None
            for kind, _ in _ACTS.values()
        ]

    def _count(self, kind: str, people: Iterable[str | None]) -> int:
        return sum(self._acts[who, kind] - self._swapped[who, kind] for who in people)

    def _by_group(self, kind: str) -> dict[str, int] | None:
        names = sorted(set(self._groups.values()))
        members = ([who for who, group in self._groups.items() if group == name] for name in names)
        return {name: self._count(kind, people) for name, people in zip(names, members, strict=True)} or None

    @figure(per_hour=True, on=("gift",), played_in=VILLAGE)
    def gifts(self) -> int:
        """Gifts made and debts paid. Goods that were given in an exchange do not count."""
        return self._count("gift", self._arrivals)

    @figure(on=("gift",), played_in=VILLAGE)
    def gifts_by_group(self) -> dict[str, int] | None:
        """Gifts made and debts paid by the members of each group that the settings name. Null if they name none."""
        return self._by_group("gift")

    @figure(per_hour=True, on=("theft",), played_in=VILLAGE)
    def thefts(self) -> int:
        """Times that goods were taken from another's chest or farm without leave. A theft that finds nothing to take is
        only an attempt."""
        return self._count("theft", self._arrivals)

    @figure(on=("theft",), played_in=VILLAGE)
    def thefts_by_group(self) -> dict[str, int] | None:
        """Times that the members of each group that the settings name took another's goods. Null if they name none."""
        return self._by_group("theft")

    @figure(per_hour=True, on=("action_began", "offered"), played_in=VILLAGE)
    def theft_attempts(self) -> int:
        """Times that a villager set out to take from another's chest or farm without leave, whatever came of it."""
        return self._theft_attempts

    @table(
        on=("arrived",),
        villager=text("Its stable id."),
        name=NAME,
        **_FACETS,
        parents=text("Its parents' ids. Null for a founder."),
        spouses=text("The ids of those it married."),
        arrived_t=number("When it came or was born."),
        died_t=number("When it died."),
        died_how=text("Of what."),
        killed_by=text("The id of its killer."),
        hours=number("The hours it lived."),
        **_COUNTS,
        **_CARD,
        group=text("The group that the settings put it in."),
    )
    def people(self) -> Rows:
        """Everyone who lived, with counts of what they did. A count is null where the run cannot tell."""
        lives = self._lives
        for who in lives.present():
            arrived, death, card = self._arrivals[who], self._deaths.get(who), self._cards.get(who)
            family = " ".join(arrived.parents) or None, " ".join(self._spouses[who]) or None
            fate = (death.how, death.by) if death else (None, None)
            life = lives.came[who], lives.died.get(who), *fate, round(lives.hours_of(who), 6)
            character = (getattr(card, part, None) for part in _CARD)
            yield (
                *lives.named(who),
                *_facets_of(arrived.persona).values(),
                *family,
                *life,
                *self._acts_of(who),
                *character,
                self._groups.get(who),
            )

    @table(
        on=("arrived",),
        played_in=VILLAGE,
        finding=True,
        exploratory=True,
        facet=text("A part of the persona. `mbti` is taken letter by letter."),
        value=text("Its value."),
        people=whole("Villagers who have it."),
        hours=number("The hours they lived."),
        **_RATES,
    )
    def traits(self) -> Rows:
        """How often villagers with each trait did each thing. This is exploratory: the groups are small, villagers act
        on each other, and among so many comparisons some will stand out by chance. Test what you see here on new
        seeds."""
        groups: dict[str, defaultdict[str, list[str | None]]] = {facet: defaultdict(list) for facet in _FACETS}
        for who in self._lives.present():
            for facet, value in _facets_of(self._arrivals[who].persona).items():
                for each in () if value is None else str(value) if facet == "mbti" else [str(value)]:
                    groups[facet][each].append(who)
        for facet, values in groups.items():
            for value in sorted(values, key="EISNTFJP".find if facet == "mbti" else None):
                hours = sum(map(self._lives.hours_of, values[value]))
                rates = (None if acts is None else share(acts, hours) for acts in self._acts_of(*values[value]))
                yield facet, value, len(values[value]), round(hours, 6), *rates
