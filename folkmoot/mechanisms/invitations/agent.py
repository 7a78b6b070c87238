"""A mind's part in invitations: the two slots, what it is shown, and what a guest can do."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from brain.actions.base import action, for_food
from brain.actions.household import tiredness
from brain.actions.work import to_smelt
from brain.facts import DecisionFacts, SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.landmarks import Landmark
from brain.schemas import list_of, one_of, or_null, record
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.invitations.prompts import InvitationWording
from ledgers.buildings import indoor_spot
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.parts import Invitation, Property, Slots, Structure
from ledgers.events.percepts import ActionEnded, Heard
from ledgers.leave import Leave
from ledgers.private import Noted
from world_configs.settings import Settings

_THINGS: tuple[Property, ...] = get_args(Property)
_LINES_SHOWN = 6


def invitation(mind: MindContext, guests: list[str], things: Iterable[str], seconds: float | None = None) -> Invitation:
    """To the household's things, with where they stand, so that a guest can find them."""
    wanted, owners = tuple(thing for thing in _THINGS if thing in things), mind.beliefs.household
    kinds = dict.fromkeys([*wanted, *(["house"] if "chest" in wanted else [])])  # a chest is reached through the door
    built = (each for owner in owners for what in kinds for each in mind.beliefs.landmarks.of(owner, what))
    places = tuple(
        Structure(what=each.what, at=each.at, owner=each.owner, finished=each.finished, sharers=each.sharers)
        for each in built
    )
    return Invitation(guests=tuple(guests), owners=owners, things=wanted, places=places, seconds=seconds)


def _schema(form: SpeechForm, guests: list[str]) -> Json:
    people = {"people": list_of(one_of(map(form.view.called, guests)))} if len(form.company) > 1 else {}
    return or_null(record(**people, things=list_of(one_of(_THINGS))))


def _guests(draft: SpeechDraft, value: Json) -> list[str]:
    named = dict.fromkeys(map(draft.mind.beliefs.id_of, value["people"])) if "people" in value else draft.talk.addressed
    return list(named) if value["things"] else []


def _in_words(mind: MindContext, form: str, terms: Invitation) -> str:
    return form.format(
        guests=", ".join(map(mind.called, terms.guests)),
        host=mind.beliefs.name_of(terms.owners[0]),
        things=", ".join(terms.things),
        span=mind.common.span(terms.seconds or 0),
    )


@SPEECH_SLOTS.register
class InviteSlot(SpeechSlot):
    key, order, remembered_order, baseline_rolls = "invite", 70, 70, (0.49, 0.50)

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.invite_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        return _schema(form, form.company), form.view.prompts[InvitationWording].ask_invite

    def read(self, draft: SpeechDraft, value: Json) -> None:
        if guests := _guests(draft, value):
            draft.slots["invites"] = invitation(draft.mind, guests, value["things"])

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        given, wording = slots.invites, mind.prompts[InvitationWording]
        return _in_words(mind, wording.invites_for if given.seconds else wording.invites, given) if given else None

    def baseline_topic(
        self, facts: SpeechFacts, schema: Json, them: str, rng: random.Random
    ) -> tuple[Json, str] | None:
        """The more cooperative open their house to someone they like, and the most cooperative all that they have."""
        cooperation, (affinity, _) = facts["levels"][0], facts["people"][them]
        if cooperation < 4 or affinity <= 0 or "house" not in facts["owns"]:
            return None
        things = list(_THINGS) if cooperation == 5 else ["house"]
        return {"people": [them], "things": things}, f"{them}, you are welcome to my {' and '.join(things)}."


@SPEECH_SLOTS.register
class WithdrawSlot(SpeechSlot):
    key, order, remembered_order, baseline_rolls = "withdraw", 80, 65, (0.50, 0.60)

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.invite_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str] | None:
        view = form.view
        invited = {each.guest for each in view.ledgers.leave.current(view.t) if each.owner == view.me}
        guests = [who for who in form.company if who in invited]
        return (_schema(form, guests), view.prompts[InvitationWording].ask_withdraw) if guests else None

    def read(self, draft: SpeechDraft, value: Json) -> None:
        if guests := _guests(draft, value):
            terms = invitation(draft.mind, guests, value["things"])
            draft.slots["withdraws"] = terms.model_copy(update={"places": ()})

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        return _in_words(mind, mind.prompts[InvitationWording].withdraws, slots.withdraws) if slots.withdraws else None

    def baseline_topic(
        self, facts: SpeechFacts, schema: Json, them: str, rng: random.Random
    ) -> tuple[Json, str] | None:
        """From a guest whom it holds a grudge against."""
        guests = schema["properties"]["people"]["items"]["enum"] if "people" in schema["properties"] else [them]
        name = next((name for name in guests if facts["people"][name][1]), None)
        return ({"people": [name], "things": list(_THINGS)}, f"{name}, you are no longer welcome.") if name else None


@AGENT_HOOKS.register
class InvitationAgent(AgentHooks):
    order, percepts = 25, (Heard, ActionEnded)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        data, landmarks = event.data, mind.beliefs.landmarks
        if type(data) is Heard and data.slots.invites and mind.me in data.slots.invites.guests:
            for place in data.slots.invites.places:
                landmarks.see(place)
        elif type(data) is ActionEnded and data.intent.option == "use_farm_of" and data.intent.at:
            farm = landmarks.at("farm", data.intent.at)
            if farm and data.result != "interrupted":
                farm.worked = event.t
        return []

    def about_company(self, view: VillagerView, described: Sequence[str]) -> list[str]:
        """Those that concern the people at hand come first, and then the latest."""
        grants: dict[tuple[str, bool], list[Leave]] = {}
        for each in reversed(view.ledgers.leave.current(view.t)):
            if view.me in (each.owner, each.guest) and each.owner != each.guest:
                other = (each.guest, True) if each.owner == view.me else (each.owner, False)
                grants.setdefault(other, []).insert(0, each)
        wording, shown = view.prompts[InvitationWording], sorted(grants, key=lambda other: other[0] not in described)
        return [
            (wording.given if mine else wording.received).format(
                guest=view.called(who),
                owner=view.called(who),
                things=", ".join(_thing(view, each) for each in grants[who, mine]),
            )
            for who, mine in sorted(shown[:_LINES_SHOWN])
        ]

    def history_with(self, mind: MindContext, who: str) -> Iterable[int]:
        return [
            each.source for each in mind.ledgers.leave.current(mind.t) if (each.owner, each.guest) == (who, mind.me)
        ]


def _thing(view: VillagerView, leave: Leave) -> str:
    wording, notes = view.prompts[InvitationWording], []
    known = view.beliefs.landmarks.of(leave.owner, leave.thing)
    if not any(each.finished for each in known):
        notes.append(wording.not_built if known or leave.owner == view.me else wording.not_seen)
    if leave.until:
        notes.append(wording.lasts.format(span=view.common.span(leave.until - view.t)))
    return f"{leave.thing} ({', '.join(notes)})" if notes else leave.thing


def _allowed(view: VillagerView, thing: Property) -> list[Landmark]:
    """Nearest first."""
    leave, household = view.ledgers.leave.current(view.t), view.beliefs.household
    owners = [each.owner for each in leave if (each.guest, each.thing) == (view.me, thing)]
    built = (each for owner in owners if owner not in household for each in view.beliefs.landmarks.of(owner, thing))
    others = (each for each in built if each.finished and view.me not in each.owners)
    return sorted(others, key=lambda each: view.metres_to(each.at))


def _going_to(view: VillagerView, place: Landmark) -> Choice:
    """A shared house goes by the name of the owner who gave leave."""
    host = next((who for who in place.owners if view.may_use(who, place.what)), place.owner)
    choice = Choice(view.called(host), {"metres": view.metres_to(place.at)}, person=host)
    if place.what == "house":
        choice.house = place.at
    else:
        choice.at, choice.house = place.at, view.house_around(place.at)
    return choice


@action("visit_house", "go in, by their leave", weight=0.2, extra_targets=-1)
def visit_house(view: VillagerView) -> Iterator[Choice]:
    return (_going_to(view, house) for house in _allowed(view, "house") if house is not view.indoors)


def _if_homeless(facts: DecisionFacts) -> float:
    return 0 if "house" in facts["owns"] else tiredness(facts)


@action("sleep_as_guest", "in their house, by their leave", weight=_if_homeless, extra_targets=-1)
def sleep_as_guest(view: VillagerView) -> Iterator[Choice]:
    return (_going_to(view, house) for house in _allowed(view, "house"))


@action(
    "use_chest_of",
    "take up to 16 of a food, or else of what there is most of, if it holds anything",
    weight=for_food(0.05),
)
def use_chest_of(view: VillagerView) -> Iterator[Choice]:
    return (_going_to(view, chest) for chest in _allowed(view, "chest") if chest.contents != {})


@action("use_farm_of", "reap some of their wheat if any is ripe, by their leave", weight=0.1, needs="crops")
def use_farm_of(view: VillagerView) -> Iterator[Choice]:
    for farm in _allowed(view, "farm"):
        if farm.worked is None or view.t - farm.worked >= view.settings.nature.crop_growth:
            yield _going_to(view, farm)


@action(
    "use_furnace_of", "cook meat or ore, in a house that you may use", weight=0.5, needs="furnaces", extra_targets=-1
)
def use_furnace_of(view: VillagerView) -> Iterator[Choice]:
    for house in () if "furnace" in view.at_hand else _allowed(view, "house"):
        furnace = view.beliefs.landmarks.at("furnace", indoor_spot(house.at, "furnace"))
        if furnace and (item := next(to_smelt(view), None)):
            facts: dict[str, str | int] = {"metres": view.metres_to(furnace.at), "goods": item}
            yield Choice(view.called(house.owner), facts, house.owner, furnace.at, house.at, item)
