"""The rules that one villager knows of."""

from dataclasses import dataclass, field

from brain.view import MindContext
from ledgers.events import Event
from ledgers.events.notes import Forgot
from ledgers.events.proposals import RuleTold
from ledgers.features import StateKey
from ledgers.private import Noted, after_forgetting

_KEPT, _SHOWN = 20, 4


@dataclass
class KnownRule:
    id: int
    number: int
    """What the villager calls it by."""
    terms: RuleTold
    """As it first met it."""
    teller: str
    on_a_sign: bool
    source: int
    stances: dict[str, bool]
    """Those that it heard taken, its own included. A proposal is a yes."""

    def retold(self, words: str) -> RuleTold:
        return self.terms.model_copy(update={"id": self.id, "words": words})


@dataclass
class RuleLedger:
    known: dict[int, KnownRule] = field(default_factory=dict)
    """The one last spoken of comes last."""
    entered: int = 0

    def enter(self, me: str, event: Event, origin: int, told: RuleTold, teller: str, on_a_sign: bool) -> list[Noted]:
        """When it is full, the rules that the villager has not agreed to go first."""
        key = told.id or origin
        if (known := self.known.pop(key, None)) is None:
            self.entered += 1
            known = KnownRule(key, self.entered, told, teller, on_a_sign, event.seq, {told.proposer: True})
        self.known[key] = known
        if len(self.known) <= _KEPT:
            return []
        slightest = sorted(list(self.known.values())[:-1], key=lambda each: bool(each.stances.get(me)))
        sources = [self.known.pop(each.id).source for each in slightest[: _KEPT + 1 - after_forgetting(_KEPT)]]
        return [(Forgot(store="rules", why="full", sources=tuple(sources)), (event.seq,))]

    def numbered(self, number: object) -> KnownRule | None:
        return next((each for each in self.known.values() if str(each.number) == number), None)


RULES = StateKey("rules", RuleLedger)


def shown(mind: MindContext) -> list[KnownRule]:
    """The two last spoken of, and then the latest that it agreed to."""
    ledger = RULES.get(mind.state)
    latest = list(reversed(ledger.known.values())) if ledger and mind.settings.talk.rule_slot else []
    return [*latest[:2], *sorted(latest[2:], key=lambda each: not each.stances.get(mind.me))][:_SHOWN]
