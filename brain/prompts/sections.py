"""The parts of a prompt that say what the villager remembers and how things stand.

Each part has a bound, so a prompt in the sixth hour is no longer than one in the second.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from brain.facts import SituationFacts
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.memory.episodes import Episode
from brain.prompts.persona import LANGUAGES, PersonaWording, kind_of_person
from brain.prompts.situation import SituationWording
from brain.theory.reasoning import TheoryOfMind
from brain.view import MindContext, VillagerView
from ledgers.clock import day_number

_PEOPLE_DESCRIBED = 3
_DEAD_SHOWN = 4


def section(heading: str, lines: list[str]) -> list[str]:
    return [heading, *lines] if lines else []


def latest_fitting(lines: list[str], characters: int) -> list[str]:
    """The last line always, and as many before it as fit."""
    while len(lines) > 1 and sum(map(len, lines)) > characters:
        lines = lines[1:]
    return lines


def system_prompt(mind: MindContext) -> str:
    stage = mind.state.card is None, mind.beliefs.child
    if stage not in mind.system_prompts:
        mind.system_prompts[stage] = in_character(mind, mind.prompts[PersonaWording].system)
    return mind.system_prompts[stage]


def in_character(mind: MindContext, text: str, **more: str) -> str:
    """Fill in a text that has the placeholders of `PersonaWording.system`."""
    persona, card, wording = mind.beliefs.persona, mind.state.card, mind.prompts[PersonaWording]
    return text.format(
        who=wording.who[kind_of_person(persona.sex, mind.beliefs.child)],
        card=wording.card.format(**vars(card)) if card else "",
        language=language_name(mind.settings.language, wording.other_language),
        **vars(persona),
        **more,
    )


def language_name(language: str, unknown: str = PersonaWording.other_language) -> str:
    code = re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", language)
    if code is None:
        return language
    if code[1] not in LANGUAGES:
        return unknown.format(code=language)
    return f"{LANGUAGES[code[1]]} ({language})" if code[2] else LANGUAGES[code[1]]


def remembered(view: VillagerView, cue: str, present: Sequence[str], besides: Collection[str] = ()) -> list[str]:
    """What changes least comes first, for servers that cache a prompt's beginning."""
    memory, rules, wording = view.state.memory, view.settings.memory, view.memory_wording
    lines = earlier_days(view)
    lines += section(wording.signs, latest_fitting([sign.text for sign in memory.signs], rules.sign_characters))
    today = memory.of_today(rules.today_characters, besides)
    if rules.mode == "episodic":
        shown = {*besides, *[entry.text for entry in today]}
        best = memory.episodes.recall(cue, present, view.t, rules.recalled, shown)
        lines += section(wording.recalled, _recollections(best, view))
    return lines + lately(view, today)


def earlier_days(view: VillagerView) -> list[str]:
    wording = view.memory_wording
    lines = [wording.summary.format(day=day, words=words) for day, words in view.state.memory.summaries]
    return section(wording.summaries, lines)


def _recollections(best_first: list[Episode], view: VillagerView) -> list[str]:
    fitting: list[Episode] = []
    room = view.settings.memory.recall_characters
    for episode in best_first:
        if len(episode.text) <= room or not fitting:
            room -= len(episode.text)
            fitting.append(episode)
    fitting.sort(key=lambda episode: episode.latest)
    form, day_seconds = view.memory_wording.episode, view.settings.nature.day
    return [form.format(day=day_number(each.t, day_seconds), words=each.text) for each in fitting]


def lately(view: VillagerView, entries: list[Episode]) -> list[str]:
    repeated = view.memory_wording.repeated
    lines = [repeated.format(words=each.text, times=each.times) if each.times > 1 else each.text for each in entries]
    return section(view.memory_wording.today, lines)


def own_state(view: VillagerView, discontent: Mapping[str, int]) -> list[str]:
    beliefs, state, indoors, wording = view.beliefs, view.state, view.indoors, view.prompts[SituationWording]
    where = wording.outdoors
    if indoors:
        mine = indoors.owner in beliefs.household
        where = wording.own_house if mine else wording.others_house.format(name=beliefs.name_of(indoors.owner))
    day, light = day_number(view.t, view.settings.nature.day), wording.light["night" if beliefs.night else "day"]
    lines = [wording.now.format(day=day, light=light, where=where, health=beliefs.health, food=beliefs.food)]
    lines.append(wording.carried.format(goods=view.common.carried(beliefs.inventory)))
    if view.at_hand:
        lines.append(wording.owned.format(things=", ".join(view.at_hand)))
    for hooks in AGENT_HOOKS.overriding(AgentHooks.about_self):
        lines += hooks.about_self(view)
    felt = ", ".join([f"{axis} {level}" for axis, level in discontent.items() if level])
    lines.append(wording.discontent.format(levels=felt or wording.no_discontent))
    if goal := state.feelings.goal:
        lines.append(wording.goal.format(count=goal.count, what=goal.what, done=state.feelings.progress(beliefs)))
    if state.role:
        lines.append(wording.role.format(role=state.role))
    return lines


def this_place(view: VillagerView) -> list[str]:
    return [line for hooks in AGENT_HOOKS.overriding(AgentHooks.about_place) for line in hooks.about_place(view)]


def ties(view: VillagerView) -> list[str]:
    """Those whom the villager is bound to, the closest first."""
    return [who for hooks in AGENT_HOOKS.overriding(AgentHooks.ties) for who in hooks.ties(view)]


def foremost(view: VillagerView) -> list[str]:
    """Those in view who are worth describing: first whoever it has a tie or a quarrel with, then the nearest."""
    tied, most = ties(view), max(_PEOPLE_DESCRIBED, view.settings.menu.targets)
    return sorted(view.in_view, key=lambda who: who not in tied and not view.grudges(who))[:most]


def others(view: VillagerView, described: Sequence[str], placed: bool = True) -> list[str]:
    """The people at hand, with what the villager recalls on meeting them. `placed` gives their distances."""
    wording, name_of = view.prompts[SituationWording], view.beliefs.name_of
    lines = section(wording.in_view, [_person(view, who, wording, placed) for who in described]) or [wording.alone]
    if (more := len(view.in_view) - len(described)) > 0:
        lines.append(wording.others.format(count=more))
    for hooks in AGENT_HOOKS.overriding(AgentHooks.about_company):
        lines += hooks.about_company(view, described)
    if view.dead:
        latest = islice(reversed(view.dead.values()), _DEAD_SHOWN)
        names = [wording.loss[loss.how].format(name=name_of(loss.who)) for loss in latest]
        lines.append(wording.dead.format(names=", ".join(names)))
    if view.state.theory.topics:
        lines += TheoryOfMind(view).lines(described)
    return lines


def _person(view: VillagerView, who: str, wording: SituationWording, placed: bool) -> str:
    them, form = view.people[who], wording.person if placed else wording.person_on_map
    kind, metres = wording.kinds[kind_of_person(them.sex, them.child)], view.metres_to(them.at)
    parts = [form.format(name=them.name, kind=kind, metres=metres, doing=them.doing, affinity=view.affinity(who))]
    for hooks in AGENT_HOOKS.overriding(AgentHooks.about_person):
        parts += hooks.about_person(view, who)
    return "; ".join(parts)


def as_facts(view: VillagerView, discontent: Mapping[str, int], described: Sequence[str]) -> SituationFacts:
    """What `own_state` and `others` say, as data for rule-based providers."""
    beliefs, goal = view.beliefs, view.state.feelings.goal
    persona = beliefs.persona
    facts: SituationFacts = {
        "name": persona.name,
        "levels": (persona.cooperation, persona.calm, persona.ambition),
        "night": beliefs.night,
        "health": beliefs.health,
        "food": beliefs.food,
        "carried": dict(beliefs.inventory),
        "owns": list(view.at_hand),
        "spouse": view.spouse and beliefs.name_of(view.spouse),
        "discontent": discontent,
        "goal": goal.what if goal else None,
        "people": {
            view.people[who].name: (view.affinity(who), [grudge.wrong for grudge in view.grudges(who)])
            for who in described
        },
    }
    if view.state.theory.topics:
        facts["beliefs"] = TheoryOfMind(view).facts(described)
    return facts
