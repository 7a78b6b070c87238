"""A mind's part in place names."""

import random

from brain.facts import SpeechFacts
from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechDraft, SpeechForm, SpeechSlot
from brain.schemas import TEXT, or_null, quotable, tidy
from brain.view import VillagerView
from folkmoot.mechanisms.places.prompts import PlaceWording
from ledgers.calls import Json
from world_configs.settings import Settings

_SHOWN = 2
_FEW_STEPS_M = 12
_LONGEST_NAME = 40
_FIRSTS = ("Ash", "Elm", "Fern", "Flint", "Frost", "Moss", "Oak", "Rain", "Reed", "Stone", "Thorn", "Wind")
_SECONDS = ("bank", "brook", "combe", "dale", "field", "ford", "hollow", "mead", "ridge", "stead", "wick", "wood")


class PlaceFacts(SpeechFacts):
    place_names: list[str]


def read_name(draft: SpeechDraft, slot: str, written: str) -> str | None:
    """A name counts only if it occurs in the words."""
    name = tidy(written, _LONGEST_NAME + 1)
    if 0 < len(name) <= _LONGEST_NAME and name.casefold() in draft.words.casefold():
        if known := draft.mind.ledgers.places.first_met(name):
            draft.sources.append(known.source)
        return name
    if name:
        draft.refuse(slot, "name_not_said")
    return None


def baseline_name(known: list[str], rng: random.Random) -> str:
    return known[0] if known and rng.random() < 0.97 else rng.choice(_FIRSTS) + rng.choice(_SECONDS)


@SPEECH_SLOTS.register
class PlaceSlot(SpeechSlot):
    key, order, remembered_order, baseline_rolls = "place_name", 30, 60, (0.25, 0.40)

    def is_on(self, settings: Settings) -> bool:
        return settings.talk.place_slot and not settings.talk.way_slot

    def ask(self, form: SpeechForm) -> tuple[Json, str]:
        form.facts["place_names"] = [known.name for known in form.view.ledgers.places.names_of(form.view.at)[:_SHOWN]]
        return or_null(TEXT), form.view.prompts[PlaceWording].ask

    def read(self, draft: SpeechDraft, value: str) -> None:
        draft.slots["place_name"] = read_name(draft, self.key, value)

    def baseline_topic(self, facts: PlaceFacts, schema: Json, them: str, rng: random.Random) -> tuple[str, str]:
        name = baseline_name(facts["place_names"], rng)
        return name, f"I like it here in {name}."


@AGENT_HOOKS.register
class PlaceAgent(AgentHooks):
    def about_place(self, view: VillagerView) -> list[str]:
        """A name that was given a few steps away is shown too, though the edge of a cell may lie between."""
        places, wording = view.ledgers.places, view.prompts[PlaceWording]
        names = places.names_of(view.at)[:_SHOWN]
        if (name := places.name_at(view.at, _FEW_STEPS_M)) and (close := places.first_met(name)):
            names = names if close.name in [each.name for each in names] else [close, *names][:_SHOWN]
        rivals = [wording.name.format(name=quotable(known.name), teller=view.called(known.teller)) for known in names]
        return [wording.names.format(names=", ".join(rivals))] if names else []
