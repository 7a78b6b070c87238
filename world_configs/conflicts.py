"""Settings that are each of the right type, and still cannot be lived."""

import re
import unicodedata
from collections.abc import Iterator
from operator import attrgetter
from typing import get_args

from ledgers import items
from ledgers.crafting import RECIPES
from ledgers.errors import SetupError, quoted, suggestion
from ledgers.events.parts import Axis
from ledgers.features import registry
from ledgers.space import HEADINGS
from world_configs.faults import Fault, dotted
from world_configs.files import Key
from world_configs.people import Person
from world_configs.settings import Settings
from world_configs.studies import EVERYONE
from world_configs.wording import Added, wording_faults

ITEMS = sorted(
    {*RECIPES, *items.FOOD_POINTS, *items.TOOLS, *items.FUEL_ITEMS, *items.SMELTS_INTO.values()}
    | {block.drop for block in items.DIGGABLE.values()}
    | {part for recipe in RECIPES.values() for part in recipe.needs}
)
_TAKEN_WORDS = {*ITEMS, *items.DIGGABLE, *items.MEAT, *HEADINGS, "here", "at home", "you", "someone"}
_EVERYDAY_NAMES = {"stone": "cobblestone", "wood": "oak_log", "iron": "iron_ingot", "seeds": "wheat_seeds"}
_TICK_S = 0.001
_SIMULATED_TIMES = (
    *("duration", "agreements.longest", "grudges.lasts"),
    *("family.childhood", "family.first_child_after", "family.child_interval"),
    *("nature.hunger_interval", "nature.regrowth", "nature.crop_growth"),
)
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indic spelling


def conflicts(settings: Settings) -> Iterator[Fault]:
    for check in (_head_count, _seats, _names, _goods, _server, _earshot, _model_tables):
        yield from check(settings)


def unknown_names(settings: Settings, *, may_load_plugins: bool) -> Iterator[Fault]:
    """Plugins, axes and parts of prompts. A stored run opens without its plugins, so what they add is not checked."""
    added: Added | None = None if settings.plugins else {}
    if len(set(settings.plugins)) < len(settings.plugins):
        yield Fault((("plugins",),), '"plugins" names one twice. Keep one.')
    elif settings.plugins and may_load_plugins:
        try:
            added = registry().plugin_meanings(settings.plugins)
        except SetupError as error:
            yield Fault((("plugins",),), str(error))
    yield from (Fault((key,), words) for key, words in wording_faults(settings.prompts, added))
    axes = [*get_args(Axis), *(added or {}).get("axes", ())]
    for key, person in () if added is None else _described(settings):
        for axis in (each for each in person.weights if each not in axes):
            hint = suggestion(axis, axes) or f" The axes are: {', '.join(axes)}."
            yield Fault(((*key, "weights", axis),), f"{quoted(axis)} is not a kind of discontent.{hint}")


def too_short_times(settings: Settings) -> Iterator[Fault]:
    """Not a bound on the fields, because a run that was stored with such a time must still open."""
    for name in _SIMULATED_TIMES:
        if (seconds := attrgetter(name)(settings)) < _TICK_S:
            yield Fault(
                (tuple(name.split(".")),),
                f'"{name}" must be at least {_TICK_S} seconds, the step of the simulated clock, not {seconds:g}.',
            )


def _head_count(settings: Settings) -> Iterator[Fault]:
    if (listed := len(settings.people)) > settings.villagers:
        yield Fault(
            (("villagers",), ("people", settings.villagers)),
            f'"people" lists {listed} founders but "villagers" is {settings.villagers}. '
            f"Set villagers to {listed} or more, or list fewer people.",
        )


def _seats(settings: Settings) -> Iterator[Fault]:
    for number in settings.seats:
        if not re.fullmatch(r"[1-9][0-9]{0,5}", number) or int(number) > settings.villagers:
            yield Fault(
                (("seats", number), ("villagers",)),
                f'{quoted(number)} under "seats" is no founder. Write a number from 1 to {settings.villagers}, '
                "as in [seats.1].",
            )


def _described(settings: Settings) -> Iterator[tuple[Key, Person]]:
    """Founders and strangers, each with its place in the settings."""
    yield from ((("people", index), person) for index, person in enumerate(settings.people))
    for index, each in enumerate(settings.interventions):
        if each.person:
            yield ("interventions", index, "person"), each.person


def _names(settings: Settings) -> Iterator[Fault]:
    taken: set[str] = set()
    groups = {person.group for _, person in _described(settings)}
    for key, person in _described(settings):
        if person.group == EVERYONE or (person.group and (person.group in settings.fixed_names)):
            words = f"the group {quoted(person.group)} could be taken for a person or for everyone. Rename it."
            yield Fault(((*key, "group"),), words)
        known = sorted(filter(None, {*groups, *(each.name for each in settings.people)} - {person.name}))
        for name in (each for each in person.affinity if each not in known):
            hint = suggestion(name, known) or " Give that founder its name under [[people]]."
            yield Fault(
                ((*key, "affinity", name),), f'{quoted(name)} in "affinity" is not another founder or a group.{hint}'
            )
        if person.name is None:
            continue
        plain = unicodedata.normalize("NFKC", person.name).casefold()
        if flaw := "is used twice. Give each person its own" if plain in taken else _flaw_in_name(person.name):
            yield Fault(((*key, "name"),), f"the name {quoted(person.name)} {flaw}.")
        taken.add(plain)


def _flaw_in_name(name: str) -> str | None:
    if any(unicodedata.category(c) in ("Cc", "Cf", "Zl", "Zp") and c not in _JOINERS for c in name):
        return "holds a line break or another control character. Remove it"
    if name != name.strip():
        return "begins or ends with a space. Remove it"
    if ": " in name:
        return 'holds ": ", which parts an option from its target in menus. Remove the colon'
    if name in _TAKEN_WORDS:
        return "is a word that menus and memories use for something else. Capitalise it, or choose another"
    if re.search(r"\bv\d{3,}\b", name):
        return "looks like a villager's id. Choose another"
    return None


def _goods(settings: Settings) -> Iterator[Fault]:
    lists: list[tuple[Key, dict[str, int] | None]] = [(("goods", "start_with"), settings.goods.start_with)]
    lists += [((*key, "start_with"), person.start_with) for key, person in _described(settings)]
    lists += [(("interventions", index, "goods"), each.goods) for index, each in enumerate(settings.interventions)]
    for key, goods in lists:
        for item in (each for each in goods or () if each not in ITEMS):
            hint = suggestion(_EVERYDAY_NAMES.get(item, item), ITEMS) or f" The items are: {', '.join(ITEMS)}."
            yield Fault(((*key, item),), f'unknown item {quoted(item)} in "{dotted(key)}".{hint}')


def _server(settings: Settings) -> Iterator[Fault]:
    if settings.server is None:
        return
    address = re.fullmatch(r"(?:[\w.-]+|\[[0-9A-Fa-f:]+\]):([0-9]{1,5})", settings.server)
    if not address or not 0 < int(address[1]) < 2**16:
        words = f'"server" must be HOST:PORT, as in localhost:25565, not {quoted(settings.server)}.'
        yield Fault((("server",),), words)
    elif settings.world != "minecraft":
        words = '"server" is set, but the world is the embedded one. Add --world minecraft, or drop the server.'
        yield Fault((("server",), ("world",)), words)


def _earshot(settings: Settings) -> Iterator[Fault]:
    if settings.senses.hearing_m < settings.talk.start_m:
        yield Fault(
            (("senses", "hearing_m"), ("talk", "start_m")),
            f'"senses.hearing_m" ({settings.senses.hearing_m:g}) is below "talk.start_m" ({settings.talk.start_m:g}), '
            "so people in a conversation could not hear each other. Raise the first or lower the second.",
        )


def _model_tables(settings: Settings) -> Iterator[Fault]:
    known = ["cheap", "strong", "baseline", "random", *settings.specs]
    for name in settings.models:
        if name not in known and "/" not in name:
            hint = suggestion(name, known) or ' Use "cheap", "strong" or a spec such as "ollama/NAME".'
            yield Fault((("models", name),), f'{quoted(name)} under "models" is not a model.{hint}')
