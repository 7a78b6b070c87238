"""A villager's everyday events in words: its actions, its senses and its conversations.

The feed lists none of them, but "Why?" can reach them all.
"""

from typing import TYPE_CHECKING

from brain.prompts.memory import MemoryWording
from ledgers.events import Event
from ledgers.events import notes as noted
from ledgers.events import percepts as perceived
from ledgers.events import records as recorded
from ledgers.events.imports import Named, SourceRow
from ledgers.events.parts import Intent, News
from ledgers.events.theory import Handling, Onlookers
from ledgers.items import FULL

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator

_AIMS = {
    "talk": "talk to {}",
    "give": "give to {}",
    "deliver": "deliver to {}",
    "enter_house": "enter the house of {}",
    "visit_house": "visit the house of {}",
    "raise_grave": "raise a grave for {}",
    "have_child": "have a child with {}",
    "gather_wood": "gather {}",
    "gather_stone": "gather {}",
    "gather_food": "gather {}",
    "mine_ore": "mine {}",
    "expedition": "go on an expedition {}",
    "address": "address those nearby",
    "attend": "attend a meeting",
    "go_to": "go to a place",
    "lead": "lead joint work",
    "wait_until": "wait {}",
    "use_chest_of": "use the chest of {}",
    "use_farm_of": "use the farm of {}",
    "use_furnace_of": "use the furnace of {}",
    "put_in_chest": "put goods in a chest",
    "store": "store goods",
    "make_tool": "make a tool",
    "tend_farm": "tend a farm",
    "write_sign": "write a sign",
    **{f"build_{what}": f"build a {what}" for what in ("house", "farm", "chest", "furnace", "bed")},
}
"""The options whose own name, followed by its target, makes no phrase."""
_REASONS = {
    **MemoryWording.disturbances,
    **MemoryWording.reasons,
    "handed_something": "they were handed something",
    "hungry": "they grew hungry",
    "dropped": "they gave it up",
    "stuck": "they got stuck",
    "stopped": "they were stopped",
    "already_married": "one of them is married",
    "no_gift": "no goods were named",
}
"""A villager's own words for why an action ended, but for those that address it as "you"."""
_ENDINGS = {
    "done": "{actor} had set out to {aim}, and finished",
    "failed": "{actor} failed to {aim}",
    "interrupted": "{actor} was interrupted while trying to {aim}",
    "died": "{actor} died while trying to {aim}",
}
_LEAVINGS = {
    "over": "{actor}’s conversation ended",
    "chose": "{actor} chose to leave the conversation",
    "interrupted": "{actor} was drawn away from the conversation",
    "died": "{actor} died during the conversation",
}
_MEANS = {
    "given": "on arriving",
    "dug": "by gathering",
    "placed": "by building",
    "crafted": "by crafting",
    "smelted": "by smelting",
    "ate": "by eating",
    "used": "through use",
    "hunted": "by hunting",
    "chest": "at a chest",
    "gift": "through a gift",
    "found": "by chance",
    "intervention": "through an intervention",
    "staged": "through a staged deed",
}
_STORES = {"day": "the day’s events", "theory": "beliefs about others", "free_news": "news in free words"}


def action_sentence(narrator: "Narrator", event: Event) -> str | None:
    actor = narrator.name_of(event.actor)
    match data := event.data:
        case perceived.ActionBegan():
            return f"{actor} set out to {_aim(narrator, data.intent)}"
        case perceived.ActionEnded():
            why = f": {_REASONS.get(data.reason) or narrator.spelt(data.reason)}" if data.reason else ""
            return _ENDINGS[data.result].format(actor=actor, aim=_aim(narrator, data.intent)) + why
        case recorded.Walked(start=start, end=end):
            return f"{actor} travelled {start.distance_to(end):.0f} m, to {end.x}, {end.z}"
        case perceived.FellAsleep():
            return f"{actor} fell asleep {'in a bed' if data.in_bed else 'without a bed'}"
        case perceived.Items(change=change):
            got, lost = ({item: abs(n) for item, n in change.items() if n * sign > 0} for sign in (1, -1))
            parts = [
                f"{verb} {narrator.goods(goods)}" for verb, goods in (("got", got), ("parted with", lost)) if goods
            ]
            return f"{actor} {' and '.join(parts) or 'got nothing'} {_MEANS[data.why]}"
    return None


def sense_sentence(narrator: "Narrator", event: Event) -> str | None:
    actor = narrator.name_of(event.actor)
    match data := event.data:
        case perceived.Looked():
            return f"{actor} looked around" + _sights(narrator, data)
        case perceived.ChestSeen():
            return f"{actor} saw that a chest held {narrator.goods(data.contents)}"
        case perceived.Acquainted():
            return f"{actor} learnt the name of {data.name}" + (f", their {data.kin}" if data.kin else "")
        case Onlookers(shown=shown):
            what = narrator.spelt(shown) if isinstance(shown, News) else handling_in_words(narrator, shown)
            return f"{actor} saw {narrator.spelt(list(data.people)) or 'nobody'} learn that {what}"
        case noted.Forgot():
            why = "they were summed up" if data.why == "summarised" else "there was no room for more"
            return f"{actor} forgot {len(data.sources)} of {_STORES.get(data.store, f'their {data.store}')}, as {why}"
        case SourceRow():
            return f"Read from line {data.line} of {data.file}, in the imported logs"
    return None


def talk_sentence(narrator: "Narrator", event: Event) -> str | None:
    actor = narrator.name_of(event.actor)
    match data := event.data:
        case perceived.JoinedTalk():
            others = narrator.spelt([who for who in data.members if who != event.actor])
            return f"{actor} joined a conversation with {others}"
        case perceived.LeftTalk():
            return _LEAVINGS[data.reason].format(actor=actor)
        case recorded.NewsTold():
            return f"{actor} told that {narrator.spelt(data.news)}, which had {'' if data.true else 'not '}happened"
        case Named(teller=None):
            return f"{actor} {'coined' if data.coined else 'used'} the place name {data.name}"
        case Named():
            return f"{actor} heard the place name {data.name} from {narrator.name_of(data.teller)}"
    return None


def handling_in_words(narrator: "Narrator", did: Handling) -> str:
    how = f"put the {did.put} in" if did.put else f"took the {did.took} from" if did.took else "opened"
    return f"{narrator.name_of(did.doer)} {narrator.spelt(how)} the {did.chest} chest"


def _aim(narrator: "Narrator", intent: Intent) -> str:
    phrase = _AIMS.get(intent.option) or narrator.spelt(intent.option) + " {}"
    aim = phrase.replace("{}", narrator.spelt(intent.person or intent.item or "")).strip()
    aim += " comes" * (intent.item == "until_someone")
    return aim + (f" ({narrator.spelt(intent.work)})" if intent.work else "")


def _sights(narrator: "Narrator", look: perceived.Looked) -> str:
    sights = [
        look.people and f"saw {narrator.spelt([each.who for each in look.people])}",
        look.gone and f"lost sight of {narrator.spelt(look.gone)}",
        look.night is not None and f"saw that it was {'night' if look.night else 'day'}",
        look.health is not None and f"had health {look.health}/{FULL}",
        look.food is not None and f"had food {look.food}/{FULL}",
    ]
    told = "; ".join(each for each in sights if isinstance(each, str))
    return f": {told}" if told else ""
