"""How things stand, and the turns of phrase that many texts share."""

from collections.abc import Mapping

from ledgers.items import BEST_FIRST
from world_configs.wording import Wording


class CommonWording(Wording, table="common"):
    """Words and amounts that stand inside other texts."""

    you = "you"
    someone = "someone"
    nothing = "nothing"
    lesser_tools = "lesser tools"
    here = "here"
    way = "{metres} m {heading}"
    house_of = "{name}'s house"
    moments = "moments"
    minutes = "{count} min"
    hours = "{count} h"

    def goods(self, goods: Mapping[str, int]) -> str:
        return ", ".join([f"{count} {item}" for item, count in goods.items()]) or self.nothing

    def carried(self, inventory: Mapping[str, int]) -> str:
        """Of each kind of tool only the best is named."""
        lesser = [tool for tools in BEST_FIRST.values() for tool in [each for each in tools if each in inventory][1:]]
        named = [f"{count} {item}" if count > 1 else item for item, count in inventory.items() if item not in lesser]
        return ", ".join([*named, self.lesser_tools] if lesser else named) or self.nothing

    def ago(self, seconds: float) -> str:
        return self.moments if seconds < 45 else self.span(seconds)

    def span(self, seconds: float) -> str:
        minutes = max(1, round(seconds / 60))
        return self.minutes.format(count=minutes) if minutes < 120 else self.hours.format(count=minutes // 60)


class SituationWording(Wording, table="situation"):
    """What a villager is told of itself and of those around it, before it decides, speaks or writes."""

    now = "It is day {day}, {light}. You are {where}. Health {health}/20, food {food}/20."
    light = {
        "day": "daylight, with {span} until dark and {morning} until morning",
        "night": "night, with {span} until morning",
    }
    outdoors = "outdoors"
    own_house = "in your house"
    shared_house = "You share your house with {names}."
    others_house = "in the house of {name}"
    carried = "You carry {goods}."
    owned = "You own: {things}."
    half_built = "Your house is begun, {metres} m from here: {laid} of its {planks} planks are laid."
    doorless = "Your house is begun, {metres} m from here. It lacks only its door, which one more stint will hang."
    discontent = "Discontent out of 100: {levels}."
    no_discontent = "none"
    goal = "Your goal: {count} more {what}, {done} so far."
    role = 'Your role, in your words: "{role}"'

    in_view = "In view:"
    alone = "Nobody is in view."
    others = "Also: {names}"
    other = "{name} ({doing})"
    more = "and {count} more"
    person = "{name}: {kind}, {metres} m, {doing}, affinity {affinity}"
    person_on_map = "{name}: {kind}, {doing}, affinity {affinity}"
    fellow = "of your group"
    kinds = {"woman": "woman", "man": "man", "girl": "girl", "boy": "boy"}
    dead = "Dead: {names}."
    loss = {"seen": "{name}", "told": "{name} (hearsay)", "grave": "{name} (buried)"}


class MapWording(Wording, table="map"):
    """The key to the map that a villager is shown under `mind.input`."""

    caption = (
        "The picture is a map of what you see. North is up, and its lines are {grid} m apart. "
        "What lies on the grey rim is more than {reach} m off, in that direction. On it: {key}."
    )
    entry = "{sign} {meaning}"
    others = "others"
    own = "your {what}"
    theirs = "{what}, not yours"
