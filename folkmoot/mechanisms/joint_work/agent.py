"""A mind's part in joint work: the calls that it has made or heard, and the options that they open."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from brain.actions.base import action, sought
from brain.facts import DecisionFacts
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.landmarks import Landmark
from brain.naming import as_target
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.joint_work.prompts import JointWording
from folkmoot.mechanisms.joint_work.slots import HOUSES, work_in_words
from ledgers.agreements import GUARD_WORK, WORK
from ledgers.buildings import HOUSE_PLANKS, doorstep
from ledgers.events import Event, Note
from ledgers.events.notes import Decided
from ledgers.events.percepts import ActionEnded, Heard, Said, WorkDone
from ledgers.events.proposals import JointCall
from ledgers.features import StateKey
from ledgers.items import DIGGABLE, can_harvest
from ledgers.labels import label
from ledgers.private import Noted

_OUTING_DAYS, _HOUSE_DAYS = 0.25, 3
"""How long a call stands."""
_AT_A_PLACE_M = 3


@dataclass
class KnownCall:
    id: int
    by: str
    terms: JointCall
    until: float


@dataclass
class KnownCalls:
    standing: list[KnownCall] = field(default_factory=list)
    """The latest first. Each caller has at most one for a house and one for an outing."""


_CALLS = StateKey("joint_calls", KnownCalls)


@AGENT_HOOKS.register
class JointAgent(AgentHooks):
    order, percepts = 27, (Heard, Said, ActionEnded, WorkDone)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data = event.data
        if type(data) is Said and data.slots.joint:
            _enter(mind, event.seq, mind.me, data.slots.joint, event.t)
        elif type(data) is Heard and data.slots.joint and not data.overheard:
            if data.slots.joint.person != mind.me:
                _enter(mind, event.cause[0], data.speaker, data.slots.joint, event.t)
        elif type(data) is ActionEnded and data.reason == "already_built":
            _drop(mind, data.intent.about)
        if type(data) is ActionEnded and data.intent.work in HOUSES:
            for house in mind.beliefs.landmarks.of(data.intent.person or mind.me, "house")[-1:]:
                text = mind.prompts[JointWording].finished.format(names=", ".join(map(mind.called, house.owners)))
                return mind.remember(event, text, 2, *house.owners) if house.finished else []
        elif type(data) is WorkDone:
            form = mind.prompts[JointWording].done
            text = form.format(worker=mind.called(data.by), work=data.work, name=mind.called(data.to))
            return mind.remember(event, text, 2, data.by, data.to)
        return []

    def on_note(self, mind: MindContext, note: Note) -> None:
        if type(note) is Decided and note.intent.work and note.intent.work not in HOUSES:
            _drop(mind, note.intent.about)


def _enter(mind: MindContext, said: int, by: str, terms: JointCall, t: float) -> None:
    """One who says yes by repeating a call does not make a second. That would be a second house."""
    calls, is_house = _CALLS.of(mind.state), terms.work in HOUSES
    standing = [each for each in calls.standing if t < each.until]
    if any(each.by != by and _is_the_same(each.terms, terms) and each.id > _talk_began(mind) for each in standing):
        return
    others = [each for each in standing if each.by != by or (each.terms.work in HOUSES) != is_house]
    until = t + (_HOUSE_DAYS if is_house else _OUTING_DAYS) * mind.settings.nature.day
    calls.standing = [KnownCall(said, by, terms, until), *others]
    mind.state.setbacks.pop(label("join", mind.called(by)), None)  # What failed was another outing.


def _is_the_same(one: JointCall, other: JointCall) -> bool:
    return (one.work, one.person) == (other.work, other.person)


def _talk_began(mind: MindContext) -> int:
    return mind.state.talk.seq if mind.state.talk else 0


def _drop(mind: MindContext, said: int | None) -> None:
    calls = _CALLS.of(mind.state)
    calls.standing = [each for each in calls.standing if each.id != said]


def _site(view: VillagerView, call: KnownCall) -> Landmark | None:
    houses = view.beliefs.landmarks.of(call.by, "house")
    meant = (each for each in houses if each.call == call.id or each.at == call.terms.at or not each.finished)
    return next(meant, None)


def _choices(view: VillagerView, own: bool, works: Sequence[str]) -> Iterator[Choice]:
    calls = _CALLS.get(view.state)
    for call in calls.standing if calls and view.settings.talk.joint_slot else ():
        terms = call.terms
        if (call.by == view.me) != own or terms.work not in works or view.t >= call.until or call.by in view.dead:
            continue
        site = _site(view, call) if terms.work in HOUSES else None
        lacks_tool = terms.item in DIGGABLE and not can_harvest(terms.item, view.inventory)
        if (site and site.finished) or lacks_tool or terms.person in view.dead:
            continue
        choice = Choice(at=site.at if site else terms.at, item=terms.item, person=None if own else call.by)
        choice.facts = {"metres": view.metres_to(choice.at)}
        if name := view.ledgers.places.name_at(terms.at, _AT_A_PLACE_M) if terms.work in _OUTINGS else None:
            choice.facts["way"] = view.prompts[JointWording].at.format(place=as_target(name))
        if site:
            choice.facts["laid"] = f"{site.laid}/{HOUSE_PLANKS}"
        if terms.work == "confront":
            if (seeking := sought(view, terms.person if own and terms.person else call.by)) is None:
                continue
            choice = seeking
        choice.about, choice.work = call.id, terms.work
        if own:
            choice.target = work_in_words(view, terms)
        else:
            choice.target, choice.facts = view.called(call.by), {"work": work_in_words(view, terms), **choice.facts}
        yield choice


_OUTINGS = ("hunt", "gather_wood", "gather_stone", "gather_food", "guard")
_A_STINT = "lay the wood you carry, cutting a load first if you have none"


def _if_cooperative(facts: DecisionFacts) -> float:
    return 2 * facts["levels"][0]


@action("lead", "what you asked others to do with you", weight=20)
def lead(view: VillagerView) -> Iterator[Choice]:
    return _choices(view, True, (*_OUTINGS, "confront", *HOUSES))


@action("join", "as they asked", weight=_if_cooperative)
def join(view: VillagerView) -> Iterator[Choice]:
    return _choices(view, False, _OUTINGS)


@action("back_up", "go with them, as they asked", weight=_if_cooperative)
def back_up(view: VillagerView) -> Iterator[Choice]:
    return _choices(view, False, ("confront",))


@action("build_with", _A_STINT, weight=lambda facts: _if_cooperative(facts) * (0.2 if "house" in facts["owns"] else 2))
def build_with(view: VillagerView) -> Iterator[Choice]:
    return _choices(view, False, HOUSES)


@action(
    "work_for",
    "a stint of the work that you owe; on a house, with your own wood",
    weight=lambda facts: 5 * (facts["levels"][0] - 1),
)
def work_for(view: VillagerView) -> Iterator[Choice]:
    """At the partner's house. If it knows of none, where it last saw the partner."""
    for agreement in view.ledgers.agreements.open:
        who, houses = agreement.partner, view.beliefs.landmarks.of(agreement.partner, "house")
        for work in (each for each in WORK if each in agreement.to_give and who not in view.dead):
            fitting = [
                doorstep(each.at) if work == GUARD_WORK else each.at
                for each in houses
                if work == GUARD_WORK or not each.finished
            ]
            if fitting or not houses:
                at = fitting[0] if fitting else view.people[who].at or view.at
                facts: dict[str, str | int] = {
                    "work": view.prompts[JointWording].promised[work],
                    "metres": view.metres_to(at),
                }
                yield Choice(view.called(who), facts, person=who, at=at, work=work)
