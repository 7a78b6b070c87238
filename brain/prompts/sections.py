"""The parts of a prompt that say what the villager remembers and how things stand.

Each part has a bound, so a prompt in the sixth hour is no longer than one in the second.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from brain.discontent import AXES
from brain.facts import SituationFacts
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.memory.episodes import Episode
from brain.prompts.persona import LANGUAGES, PersonaWording, kind_of_person
from brain.prompts.records import AxisWording
from brain.prompts.situation import SituationWording
from brain.schemas import quotable
from brain.theory.reasoning import TheoryOfMind
from brain.view import MindContext, VillagerView
from ledgers.buildings import HOUSE_PLANKS
from ledgers.clock import date, is_night, seconds_of_light_or_dark, until_dawn

_PEOPLE_DESCRIBED = 3
_OTHERS_NAMED = 3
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


def village_system_prompt(mind: MindContext, with_discontents: bool = False) -> str:
    """With the standing facts of village life."""
    stage = mind.state.card is None, mind.beliefs.child, with_discontents
    if stage not in mind.system_prompts:
        wording = mind.prompts[PersonaWording]
        lines = [system_prompt(mind), wording.days.format(span=mind.common.span(mind.settings.nature.day))]
        lines += [wording.only_food] if mind.settings.goods.handover == "food" else []
        if with_discontents:
            meanings = mind.prompts[AxisWording].meaning
            lines += section(wording.discontents, [f"{axis}: {meanings[axis]}" for axis in AXES])
        mind.system_prompts[stage] = "\n".join(lines)
    return mind.system_prompts[stage]


def in_character(mind: MindContext, text: str, **more: str) -> str:
    """Fill in a text that has the placeholders of `PersonaWording.system`."""
    persona, card, wording = mind.beliefs.persona, mind.state.card, mind.prompts[PersonaWording]
    return text.format(
        who=wording.who[kind_of_person(persona.sex, mind.beliefs.child)],
        card=(wording.card.format(**vars(card)) if card else "") + _past(mind, wording),
        language=language_name(mind.settings.language, wording.other_language),
        **vars(persona),
        **more,
    )


def _past(mind: MindContext, wording: PersonaWording) -> str:
    if (past := mind.beliefs.past) is None:
        return ""
    lines = [wording.story.format(story=" ".join(past.story.split()))] if past.story else []
    lines += [wording.group.format(group=past.group)] if past.group else []
    lines += [wording.fellows.format(names=", ".join(map(mind.called, past.fellows)))] if past.fellows else []
    return "".join(f"{line}\n" for line in lines)


def language_name(language: str, unknown: str = PersonaWording.other_language) -> str:
    code = re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", language)
    if code is None:
        return language
    if code[1] not in LANGUAGES:
        return unknown.format(code=language)
    return f"{LANGUAGES[code[1]]} ({language})" if code[2] else LANGUAGES[code[1]]


def remembered(
    view: VillagerView, cue: str, present: Sequence[str], besides: Collection[str] = (), with_talks: bool = False
) -> list[str]:
    """What changes least comes first, for servers that cache a prompt's beginning.

    `with_talks` shows the last talk whole. Otherwise it has first claim on the room for the day's words.
    """
    memory, rules, wording = view.state.memory, view.settings.memory, view.memory_wording
    talks = memory.talks if with_talks else []
    shown = {*besides, *[line for talk in talks for line in talk.lines]}
    lines = earlier_days(view)
    lines += section(wording.signs, latest_fitting(_signs(view), rules.sign_characters))
    today = memory.of_today(rules.today_characters, shown)
    if rules.mode == "episodic":
        for who in present:  # their presence counts already
            cue = cue.replace(view.beliefs.name_of(who), " ")
        best = memory.episodes.recall(cue, present, view.t, rules.recalled, shown | {entry.text for entry in today})
        lines += section(wording.recalled, _recollections(best, view))
    lines += lately(view, today)
    for talk in talks:
        names = ", ".join([view.called(who) for who in talk.members if who != view.me])
        lines += [wording.talk.format(names=names, ago=view.common.ago(view.t - talk.t)), *talk.lines]
    return lines


def _signs(view: VillagerView) -> list[str]:
    signs, form = view.state.memory.signs, view.memory_wording.sign_at
    if view.settings.talk.rule_slot:
        return [form.format(sign=sign.text, way=view.way_to(sign.at)) for sign in signs]
    return [sign.text for sign in signs]


def earlier_days(view: VillagerView) -> list[str]:
    wording, memory = view.memory_wording, view.state.memory
    lines = [wording.note.format(words=quotable(memory.note))] if memory.note and view.settings.memory.notes else []
    days = [wording.summary.format(day=day, words=quotable(words)) for day, words in memory.summaries]
    return lines + section(wording.summaries, days)


def intentions(view: VillagerView) -> list[str]:
    """Its plan, and the thought behind its latest choice."""
    state, wording = view.state, view.memory_wording
    lines = [wording.plan.format(words=quotable(state.plan))] if state.plan and view.settings.memory.plan else []
    return lines + (
        [wording.thought.format(option=state.chosen, words=quotable(state.thought))] if state.thought else []
    )


def on_its_mind(view: VillagerView) -> str:
    """The cue for recall."""
    state = view.state
    return " ".join([state.plan, state.thought, state.feelings.goal.what if state.feelings.goal else ""])


def commitments(view: VillagerView, described: Sequence[str]) -> list[str]:
    features = AGENT_HOOKS.overriding(AgentHooks.about_company)
    return [line for hooks in features for line in hooks.about_company(view, described)]


def _recollections(best_first: list[Episode], view: VillagerView) -> list[str]:
    fitting: list[Episode] = []
    room = view.settings.memory.recall_characters
    for episode in best_first:
        if len(episode.text) <= room or not fitting:
            room -= len(episode.text)
            fitting.append(episode)
    fitting.sort(key=lambda episode: episode.latest)
    form, day_seconds = view.memory_wording.episode, view.settings.nature.day
    return [form.format(day=date(each.t, day_seconds), words=each.text) for each in fitting]


def lately(view: VillagerView, entries: list[Episode]) -> list[str]:
    repeated = view.memory_wording.repeated
    lines = [repeated.format(words=each.text, times=each.times) if each.times > 1 else each.text for each in entries]
    return section(view.memory_wording.today, lines)


def own_state(view: VillagerView, discontent: Mapping[str, int], has_looked: bool = True) -> list[str]:
    """Without a look just before, whether it is night goes by the clock, as the spans do."""
    beliefs, state, indoors, wording = view.beliefs, view.state, view.indoors, view.prompts[SituationWording]
    where = wording.outdoors
    if indoors:
        mine = any(owner in beliefs.household for owner in indoors.owners)
        where = wording.own_house if mine else wording.others_house.format(name=beliefs.name_of(indoors.owner))
    day_seconds = view.settings.nature.day
    day, span = date(view.t, day_seconds), view.common.span(seconds_of_light_or_dark(view.t, day_seconds))
    morning = view.common.span(until_dawn(view.t / day_seconds % 1) * day_seconds)
    night = beliefs.night if has_looked else is_night(view.t / day_seconds % 1)
    light = wording.light["night" if night else "day"].format(span=span, morning=morning)
    lines = [wording.now.format(day=day, light=light, where=where, health=beliefs.health, food=beliefs.food)]
    lines.append(wording.carried.format(goods=view.common.carried(beliefs.inventory)))
    if view.at_hand:
        lines.append(wording.owned.format(things=", ".join(view.at_hand)))
    for house in beliefs.landmarks.of(view.me, "house")[-1:]:
        if house.sharers:
            names = [view.called(who) for who in house.owners if who != view.me]
            lines.append(wording.shared_house.format(names=", ".join(names)))
        if not house.finished:
            laid = min(beliefs.planks_laid if house is beliefs.unfinished_house else house.laid, HOUSE_PLANKS)
            form = wording.half_built if laid < HOUSE_PLANKS else wording.doorless
            lines.append(form.format(metres=view.metres_to(house.at), laid=laid, planks=HOUSE_PLANKS))
    for hooks in AGENT_HOOKS.overriding(AgentHooks.about_self):
        lines += hooks.about_self(view)
    felt = ", ".join([f"{axis} {level}" for axis, level in discontent.items() if level])
    lines.append(wording.discontent.format(levels=felt or wording.no_discontent))
    if goal := state.feelings.goal:
        lines.append(wording.goal.format(count=goal.count, what=goal.what, done=state.feelings.progress(beliefs)))
    if state.role:
        lines.append(wording.role.format(role=quotable(state.role)))
    return lines


def this_place(view: VillagerView) -> list[str]:
    return [line for hooks in AGENT_HOOKS.overriding(AgentHooks.about_place) for line in hooks.about_place(view)]


def ties(view: VillagerView) -> list[str]:
    """Those whom the villager is bound to, the closest first."""
    return [who for hooks in AGENT_HOOKS.overriding(AgentHooks.ties) for who in hooks.ties(view)]


def foremost(view: VillagerView) -> list[str]:
    """Those in view who are worth describing: first whoever it has a tie, a quarrel or a view of, then the nearest."""
    tied, most = [*ties(view), *view.state.memory.views], max(_PEOPLE_DESCRIBED, view.settings.menu.targets)
    return sorted(view.in_view, key=lambda who: who not in tied and not view.grudges(who))[:most]


def others(view: VillagerView, described: Sequence[str], placed: bool = True) -> list[str]:
    """The people at hand, with what the villager recalls on meeting them. `placed` gives their distances."""
    wording, name_of = view.prompts[SituationWording], view.beliefs.name_of
    lines = section(wording.in_view, [_person(view, who, wording, placed) for who in described]) or [wording.alone]
    if rest := [who for who in view.in_view if who not in described]:
        named = [wording.other.format(name=name_of(who), doing=view.people[who].doing) for who in rest[:_OTHERS_NAMED]]
        more = [wording.more.format(count=len(rest) - len(named))] if len(rest) > len(named) else []
        lines.append(wording.others.format(names=", ".join(named + more)))
    lines += commitments(view, described)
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
    seen = form.format(name=them.name, kind=kind, metres=metres, doing=them.doing, affinity=view.affinity(who))
    return "; ".join([seen, *known_of(view, who)])


def known_of(view: VillagerView, who: str) -> list[str]:
    """The phrases that say what the villager holds about someone."""
    features, past = AGENT_HOOKS.overriding(AgentHooks.about_person), view.beliefs.past
    parts = [view.prompts[SituationWording].fellow] if past and who in past.fellows else []
    parts += [phrase for hooks in features for phrase in hooks.about_person(view, who)]
    if view.settings.memory.notes and (words := view.state.memory.views.get(who)):
        parts.append(view.memory_wording.view.format(words=quotable(words)))
    return parts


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
