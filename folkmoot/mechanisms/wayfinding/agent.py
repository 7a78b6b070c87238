"""A mind's part in finding its way: what it is shown, the slot `place`, and the action `go_to`."""

import random
from collections.abc import Iterator

from brain.actions.base import action
from brain.facts import SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.naming import as_target, known_houses
from brain.schemas import TEXT, one_of, or_null, quotable, record, whole
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.places.agent import baseline_name, read_name
from folkmoot.mechanisms.wayfinding.prompts import WayWording
from ledgers.buildings import doorstep
from ledgers.calls import Json
from ledgers.clock import part_of_day
from ledgers.events.parts import Slots
from ledgers.space import COMPASS, HERE_M, Position, bearing, spot_towards
from world_configs.settings import Settings

_FURTHEST_M = 500
_SCHEMA = or_null(record(name=TEXT, lies=one_of(["here", "known", *COMPASS]), metres=whole(0, _FURTHEST_M)))
_FINDS_SHOWN = ("iron_ore", "coal_ore", "melon", "sweet_berry_bush", "sheep", "sea")
"""What is scarce enough that the way to it is worth telling. A menu gives only distances."""
_ARRIVED_M, _SIGN_M = 6, 32


class WayFacts(SpeechFacts):
    places: dict[str, int]
    """The named places before it, and the metres to each."""


@AGENT_HOOKS.register
class WayAgent(AgentHooks):
    order = 15

    def about_self(self, view: VillagerView) -> list[str]:
        if not view.settings.talk.way_slot:
            return []
        wording = view.prompts[WayWording]
        places = [
            (wording.told if each.teller else wording.named).format(
                name=quotable(each.name), way=view.way_to(each.at), teller=view.called(each.teller)
            )
            for each in view.named_places
        ]
        spots = [
            (wording.own.format(what=what), view.at_hand[what].at) for what in ("house", "farm") if what in view.at_hand
        ]
        spots += [(what, house.at) for what, house in known_houses(view).items()]
        spots += [(kind, view.beliefs.finds[kind]) for kind in _FINDS_SHOWN if kind in view.beliefs.finds]
        places += [wording.unnamed.format(what=what, way=view.way_to(at)) for what, at in spots]
        part = wording.part.format(part=wording.parts[part_of_day(view.t, view.settings.nature.day)])
        return [f"{part} {wording.places.format(places='; '.join(places))}" if places else part]


@SPEECH_SLOTS.register
class WaySlot(SpeechSlot):
    """It stands in for `place_name`, which can name only the spot where the speaker is."""

    key, order, remembered_order, baseline_rolls = "place", 30, 60, (0.25, 0.40)

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.way_slot and settings.talk.place_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        view = form.view
        here = [
            view.ledgers.places.ways.get(each.name.casefold()) for each in view.ledgers.places.names_of(view.at)[:1]
        ]
        form.facts["places"] = {each.name: view.metres_to(each.at) for each in (*here, *view.named_places) if each}
        return _SCHEMA, view.prompts[WayWording].ask

    def read(self, draft: SpeechDraft, value: Json) -> None:
        mind, lies = draft.mind, value["lies"]
        if (name := read_name(draft, self.key, value["name"])) is None:
            return None
        known, here = mind.ledgers.places.ways.get(name.casefold()), mind.beliefs.at
        if lies in COMPASS and value["metres"]:
            at = _spot_meant(mind, lies, value["metres"], known.at if known else None)
        elif known and (lies != "here" or here.distance_to(known.at) <= HERE_M):
            at = known.at
        elif lies == "known":
            return draft.refuse(self.key, "way_unknown")
        else:
            at = None
        draft.slots |= {"place_name": name, "place_at": at}
        return None

    def in_words(self, mind: MindContext, slots: Slots) -> str | None:
        at, here = slots.place_at, mind.beliefs.at
        if not (slots.place_name and at) or here.distance_to(at) <= HERE_M:
            return None
        way = mind.common.way.format(metres=round(here.distance_to(at)), heading=bearing(here, at))
        return mind.prompts[WayWording].pointed.format(name=quotable(slots.place_name), way=way)

    def baseline_topic(self, facts: WayFacts, schema: Json, them: str, rng: random.Random) -> tuple[Json, str]:
        """One time in five it tells the way to a far place. The least cooperative point wrong one time in four."""
        far = [name for name, metres in facts["places"].items() if metres > 2 * HERE_M]
        near = [name for name in facts["places"] if name not in far]
        if far and rng.random() < 0.2:
            name, is_false = rng.choice(far), facts["levels"][0] == 1 and rng.random() < 0.25
            lies = rng.choice(list(COMPASS)) if is_false else "known"
            return {
                "name": name,
                "lies": lies,
                "metres": min(_FURTHEST_M, facts["places"][name]),
            }, f"{name} lies that way."
        name = baseline_name(near, rng)
        return {"name": name, "lies": "known" if name in near else "here", "metres": 0}, f"I like it here in {name}."


def _spot_meant(mind: MindContext, heading: str, metres: int, named: Position | None) -> Position:
    """Eight headings are too coarse to find a place by. So a way that fits a spot which the speaker knows means it."""
    beliefs, here = mind.beliefs, mind.beliefs.at

    def fits(spot: Position) -> bool:
        return bearing(here, spot) == heading and abs(here.distance_to(spot) - metres) <= 5 + metres / 5

    if named and fits(named):
        return named
    spots = [*beliefs.finds.values(), *(each.at for each in beliefs.landmarks.known if each.what in ("house", "farm"))]
    nearest = min(filter(fits, spots), key=lambda spot: abs(here.distance_to(spot) - metres), default=None)
    return nearest or spot_towards(here, heading, metres)


def _unread_sign(view: VillagerView) -> Iterator[Choice]:
    """The nearest that it has seen and has no memory of reading."""
    read, signs = {each.at for each in view.state.memory.signs}, view.beliefs.landmarks.near("sign", view.at, _SIGN_M)
    if sign := next((each for each in signs if each.at not in read and each.owner != view.me), None):
        target = view.prompts[WayWording].sign.format(name=as_target(view.called(sign.owner)))
        yield Choice(target, {"metres": view.metres_to(sign.at)}, at=sign.at)


@action("go_to", weight=0.15, extra_targets=4)
def go_to(view: VillagerView) -> Iterator[Choice]:
    if view.settings.talk.way_slot:
        yield from _unread_sign(view)
        places = [(as_target(each.name), each.at) for each in view.named_places]
        for target, at in places + [(what, doorstep(house.at)) for what, house in known_houses(view).items()]:
            if (metres := view.metres_to(at)) > _ARRIVED_M:
                yield Choice(target, {"metres": metres}, at=at)
