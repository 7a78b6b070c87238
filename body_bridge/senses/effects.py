"""What a primitive did, logged once it has happened."""

from dataclasses import dataclass
from typing import Any

from body_bridge import body
from body_bridge.body import BodyState, Outcome
from body_bridge.senses.claims import Claimed
from body_bridge.senses.context import LastLook, PerceptionContext
from body_bridge.senses.onlooking import show_handling
from body_bridge.senses.witnessing import commit, wake
from body_bridge.tagging import StoredPrimitive
from ledgers.buildings import FURNITURE, door, is_inside
from ledgers.calls import CallKey
from ledgers.events.parts import Structure, StructureKind
from ledgers.events.percepts import ChestSeen, FellAsleep, Items
from ledgers.events.proposals import RuleTold
from ledgers.events.records import (
    AllowedTaking,
    Built,
    Burial,
    Gift,
    Placed,
    SignWritten,
    Theft,
    Trespass,
    Voyage,
    Walked,
)
from ledgers.events.theory import Handling
from ledgers.items import BLOCKS_SIGHT, Goods, add_goods, difference
from ledgers.space import Position

_WHY: dict[type, Any] = {
    body.Dig: "dug",
    body.Place: "placed",
    body.Write: "placed",
    body.Craft: "crafted",
    body.Smelt: "smelted",
    body.Eat: "ate",
    body.Open: "chest",
}
_STRUCTURE_OF: dict[str, Any] = {"torch": "torch"} | {item: what for what, item in FURNITURE.items()}


@dataclass
class RunningPrimitive:
    """A primitive that a body is running, and on whose behalf."""

    primitive: StoredPrimitive
    action: int
    began: float
    start: Position
    entering: bool = False
    """It is a walk into a house, chosen as such."""
    words_call: CallKey | None = None
    grave_of: str | None = None
    killed: bool = False
    chest: str | None = None
    """The name of the chest that a stooge opens for all to watch."""
    makes_room_for: int | None = None
    """For a step aside, which no skill of its own asked for: the action of the builder who needs the room."""
    rule: RuleTold | None = None
    in_talk: int | None = None
    """For a handover in a talk: that talk. `action` is then the `said` that called for it."""


def report_start(senses: PerceptionContext, who: str, doing: RunningPrimitive) -> None:
    match doing.primitive:
        case body.Sleep(bed=bed):
            senses.log(who, FellAsleep(in_bed=bed is not None), doing.action)
            senses.residents[who].awake = False
        case body.Walk(boat=True, to=landing):
            commit(senses, who, Voyage(at=doing.start, to=landing), doing.action)


def report_outcome(
    senses: PerceptionContext, who: str, doing: RunningPrimitive, outcome: Outcome, me: BodyState
) -> None:
    primitive, succeeded = doing.primitive, outcome.failure is None
    if isinstance(primitive, body.Toss) and succeeded:
        _hand_over(senses, who, primitive, doing.action, me.at)
    change = difference(me.inventory, senses.residents[who].inventory)
    gains = {item: count for item, count in change.items() if count > 0}
    why = _WHY.get(type(primitive)) or ("hunted" if outcome.killed else "found" if gains else "used")
    change_items(senses, who, change, why, doing.action)
    match primitive:
        case body.Walk():
            _report_walk(senses, who, doing, me.at, sailed=primitive.boat and succeeded)
        case body.Sleep():
            wake(senses, who)
        case body.Place() if succeeded:
            _report_placing(senses, who, primitive, doing.action, used=primitive.item in change)
        case body.Write() if succeeded:
            _report_sign(senses, who, primitive, doing)
        case body.Dig(block="wheat"):
            _report_taking(senses, who, primitive.at, "farm", gains, doing.action)
        case body.Open() if outcome.contents is not None:
            senses.log(who, ChestSeen(at=primitive.at, contents=outcome.contents), doing.action)
            _report_taking(senses, who, primitive.at, "chest", gains, doing.action)
            if doing.chest:
                put, took = next((item for item in change if item not in gains), None), next(iter(gains), None)
                handling = Handling(doer=who, chest=doing.chest, put=put, took=took)
                show_handling(senses, handling, primitive.at, doing.action)


def change_items(senses: PerceptionContext, who: str, change: Goods, why: Any, cause: int) -> None:
    if change:
        add_goods(senses.residents[who].inventory, change)
        senses.log(who, Items(change=change, why=why), cause)


def claim(
    senses: PerceptionContext, who: str, what: StructureKind, at: Position, finished: bool, cause: int
) -> Claimed:
    structure = Structure(what=what, at=at, owner=who, finished=finished)
    claimed = next((c for c in senses.claims.around(at, 0) if (c.structure.what, c.structure.at) == (what, at)), None)
    if claimed is None:
        claimed = Claimed(structure, senses.log(who, Built(structure=structure), cause).seq)
        senses.claims.add(claimed)
    elif finished and not claimed.structure.finished:
        claimed.structure = claimed.structure.model_copy(update={"finished": True})
        claimed.source = senses.log(who, Built(structure=claimed.structure), cause).seq
    senses.claims.latest = max(senses.claims.latest, claimed.source)
    return claimed


def _hand_over(senses: PerceptionContext, who: str, toss: body.Toss, action: int, at: Position) -> None:
    if senses.residents[toss.to].alive:
        gift = commit(senses, who, Gift(victim=toss.to, at=at, goods=toss.goods), action)
        change_items(senses, who, {item: -count for item, count in toss.goods.items()}, "gift", gift.seq)
        change_items(senses, toss.to, dict(toss.goods), "gift", gift.seq)


def _report_walk(senses: PerceptionContext, who: str, doing: RunningPrimitive, at: Position, sailed: bool) -> None:
    if at != doing.start:
        seconds = round(senses.world.now - doing.began, 2)
        cause = filter(None, (doing.action, doing.makes_room_for))
        senses.log(who, Walked(start=doing.start, end=at, seconds=seconds), *cause)
    if sailed:
        # The mind drops its map of the old shore, so all of it would be news again.
        senses.residents[who].view = LastLook(people=senses.residents[who].view.people)
    claimed = senses.claims.covering(at, "house") if doing.entering else None
    if claimed is None or senses.is_at_home(who, claimed.structure):
        return
    house = claimed.structure
    if (
        is_inside(at, house.at)
        and not is_inside(doing.start, house.at)
        and not any(senses.has_leave(who, owner, "house") for owner in house.owners)
    ):
        commit(senses, who, Trespass(victim=house.owner, at=door(house.at)), doing.action)


def _report_placing(senses: PerceptionContext, who: str, place: body.Place, action: int, used: bool) -> None:
    if used and place.item in BLOCKS_SIGHT:
        for at in [place.at, place.at.shifted(dy=1)] if place.item == "oak_door" else [place.at]:
            senses.walls.add(at)
            senses.log(who, Placed(block=place.item, at=at), action)
    elif used and place.item in _STRUCTURE_OF:
        claim(senses, who, _STRUCTURE_OF[place.item], place.at, True, action)


def _report_sign(senses: PerceptionContext, who: str, write: body.Write, doing: RunningPrimitive) -> None:
    assert doing.words_call, "words come only from the villager's model"
    sign = SignWritten(at=write.at, words=write.words, call=doing.words_call, grave_of=doing.grave_of, rule=doing.rule)
    claimed = claim(senses, who, "grave" if doing.grave_of else "sign", write.at, True, doing.action)
    claimed.words, claimed.grave_of, claimed.rule = write.words, doing.grave_of, doing.rule
    claimed.written = senses.log(who, sign, doing.action).seq
    if doing.grave_of:
        commit(senses, who, Burial(victim=doing.grave_of, at=write.at), doing.action)


def _report_taking(
    senses: PerceptionContext, who: str, at: Position, what: StructureKind, gains: Goods, action: int
) -> None:
    claimed = senses.claims.covering(at, what)
    if gains and claimed and not senses.shares_with(who, claimed.structure.owner):
        taking = AllowedTaking if senses.has_leave(who, claimed.structure.owner, what) else Theft
        commit(senses, who, taking(victim=claimed.structure.owner, at=at, goods=gains), action)
