"""Goods that changed hands. The log calls each a `gift`, although many are one side of a swap."""

from dataclasses import dataclass, field

from analysis.metrics.base import MetricGroup, MetricScope
from ledgers.events import Event
from ledgers.events.percepts import Said
from ledgers.events.records import Gift
from ledgers.items import Goods, add_goods


@dataclass
class Dealing:
    """What two villagers handed each other within one talk."""

    talk: int
    parties: tuple[str | None, str | None]
    """The first to hand anything over comes first."""
    gave: dict[str | None, Goods] = field(default_factory=dict)
    t: float | None = None
    """When goods had gone both ways, which makes it an exchange."""
    on_accepting: dict[int, set[str | None]] = field(default_factory=dict)
    """For each agreement, those who handed goods over as it was accepted."""

    @property
    def swapped(self) -> list[int]:
        """The agreements of which both sides were handed over at once."""
        return [agreement for agreement, givers in self.on_accepting.items() if len(givers) == 2]


class TransferHistory(MetricGroup, shared=True):
    """Has no figures of its own. Other groups get it from `MetricScope.shared`."""

    kinds = ("said", "gift")

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self.gifts: list[tuple[Event, Gift, Dealing | None]] = []
        """Those of the stretch, each with its dealing if it was handed over in a talk."""
        self._dealings: dict[tuple[int, frozenset[str | None]], Dealing] = {}
        self._handing: dict[int, Said] = {}

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if type(data) is Said and (data.slots.hands or data.slots.accepts):
            self._handing[event.seq] = data
        elif type(data) is Gift:
            said = self._handing.get(event.cause[0]) if event.cause else None
            dealing = self._enter(event, data, said) if said else None
            if counts:
                self.gifts.append((event, data, dealing))

    def _enter(self, event: Event, gift: Gift, said: Said) -> Dealing:
        parties = event.actor, gift.victim
        dealing = self._dealings.setdefault((said.talk, frozenset(parties)), Dealing(said.talk, parties))
        add_goods(dealing.gave.setdefault(event.actor, {}), gift.goods)
        if said.slots.accepts:
            dealing.on_accepting.setdefault(said.slots.accepts, set()).add(event.actor)
        if dealing.t is None and len(dealing.gave) == 2:
            dealing.t = event.t
        return dealing

    def exchanges(self) -> list[tuple[float, Dealing]]:
        """Those of the stretch, each after its time."""
        found = [(each.t, each) for each in self._dealings.values() if each.t is not None]
        return sorted((each for each in found if each[0] >= self.scope.since), key=lambda each: each[0])

    def in_exchanges(self) -> list[Event]:
        """Those of `gifts` that are part of an exchange."""
        return [event for event, _, dealing in self.gifts if dealing and dealing.t is not None]
