"""The checks of goods that change hands within a talk."""

from dataclasses import dataclass

from analysis.audit.indexes import RecentDict
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, percepts, records

_MOST_WALKS = 3


@dataclass
class _Due:
    """What one utterance has one villager hand over."""

    giver: str | None
    to: str | None
    goods: dict[str, int]
    walks: int = 0
    is_over: bool = False


class GoodsMoveAsSaid(Rule):
    """Within a talk, goods move only as their giver said and the other heard, or as both sides of an accepted swap of
    goods in hand. They move once, after at most three steps towards the other. The talk neither goes on nor is left by
    choice until they have moved, or the giver has been told that they did not."""

    number = 1
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._due: RecentDict[tuple[str | None, int], list[_Due]] = RecentDict()
        """By giver and `said`."""
        self._awaited: dict[int, list[_Due]] = {}
        """By talk."""

    def on_heard(self, event: Event, data: percepts.Heard) -> None:
        if (hands := data.slots.hands) and hands.to == event.actor and not data.overheard and event.cause:
            self._expect(event.cause[0], data.speaker, hands.to, hands.goods)

    def on_agreed(self, event: Event, data: percepts.Agreed) -> None:
        village, offer = self.village, data.offer
        if not (village.settings.talk.trade_slot and event.actor == data.proposer and event.cause):
            return
        sides = ((data.proposer, offer.partner, offer.gives), (offer.partner, data.proposer, offer.gets))
        if all(goods and all(village.carried[who][item] >= n for item, n in goods.items()) for who, _, goods in sides):
            for giver, to, goods in sides:
                self._expect(event.cause[-1], giver, to, goods)

    def _expect(self, seq: int, giver: str, to: str, goods: dict[str, int]) -> None:
        """Goods that are both accepted and handed over in one utterance are paid once."""
        if (said := self.village.recall(seq, percepts.Said)) is None:
            return
        if (due := self._find(giver, seq, to)) is None:
            due = _Due(giver, to, {})
            self._due.put((giver, seq), [*(self._due.get((giver, seq)) or ()), due])
            self._awaited.setdefault(said[1].talk, []).append(due)
            self.village.handovers.put((giver, seq), True)
        due.goods |= {item: max(count, due.goods.get(item, 0)) for item, count in goods.items()}

    def _find(self, giver: str | None, seq: int, to: str | None) -> _Due | None:
        return next((due for due in self._due.get((giver, seq)) or () if due.to == to), None)

    def on_walked(self, event: Event, _: object) -> None:
        if self.village.is_handing_over(event):
            due = next((each for each in self._due.get((event.actor, event.cause[0])) or () if not each.is_over), None)
            self.require(due and due.walks < _MOST_WALKS, event, "it is no step towards handing goods over")
            if due:
                due.walks += 1

    def on_gift(self, event: Event, data: records.Gift) -> None:
        if self.village.cause_of(event, percepts.Said):
            self._settle(event, data.victim, data.goods)

    def on_handover_failed(self, event: Event, data: percepts.HandoverFailed) -> None:
        self._settle(event, data.to, data.goods)

    def _settle(self, event: Event, to: str | None, goods: dict[str, int]) -> None:
        due = self._find(event.actor, event.cause[0], to) if event.cause else None
        self.require(due and due.goods == goods, event, "nobody said or accepted that these goods would be handed over")
        if due:
            self.require(not due.is_over, event, "the goods were handed over twice")
            due.is_over = True

    def on_said(self, event: Event, data: percepts.Said) -> None:
        if awaited := self._awaited.pop(data.talk, None):
            self.require(all(due.is_over for due in awaited), event, "the talk went on, and the goods never moved")

    def on_left_talk(self, event: Event, data: percepts.LeftTalk) -> None:
        awaited = self._awaited.pop(data.talk, [])
        if others := [due for due in awaited if event.actor not in (due.giver, due.to)]:
            self._awaited[data.talk] = others
        if len(others) < len(awaited) and data.reason in ("over", "chose"):
            are_over = all(due.is_over for due in awaited if event.actor in (due.giver, due.to))
            self.require(are_over, event, "the talk ended, and the goods never moved")


class HandoversAreAsSpoken(Rule):
    """Goods are handed over in speech only if that slot is on. They and their receiver are those of the recorded
    answer, or as many as the speaker carries."""

    number = 8
    extends = True
    since = 2

    def on_said(self, event: Event, data: percepts.Said) -> None:
        if (hands := data.slots.hands) is None:
            return
        village = self.village
        self.require(village.settings.talk.trade_slot, event, "it fills a slot that is switched off")
        answer = village.slot_answered(event, data, "hand_over")
        item, count = str(answer.get("item")), answer.get("count")
        are_as_answered = isinstance(count, int) and hands.goods == {
            item: min(count, village.carried[event.actor][item])
        }
        is_to_them = len(data.to) < 2 or village.names.get(hands.to) == answer.get("person")
        self.require(are_as_answered and is_to_them, event, "the handover is not the one in the recorded answer")
