"""The question of an interview. Asking it reads the mind and changes nothing, and its answer never reaches the mind."""

import random
from itertools import islice
from typing import TypedDict

from brain.discontent import discontent
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.memory.episodes import telling_terms
from brain.messages import Reaction
from brain.prompts import sections
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, one_of, record, whole
from brain.view import VillagerView
from folkmoot.studies.interviews.prompts import InterviewWording
from ledgers.calls import CallKey, Json, Request
from ledgers.clock import date
from ledgers.names import is_named
from world_configs.studies import Question

PURPOSE = "interview"
_PEOPLE_LISTED, _MORE_RECALLED = 100, 12
_SHORTEST_TELLING_WORD = 5


class InterviewFacts(TypedDict):
    affinity: int | None
    """For the first person whom the question names."""
    recalled: list[str]
    """The memories and news that share a long word with the question, and name all the others whom it names."""


def _ask(view: VillagerView, call: CallKey, about: Json) -> Reaction:
    asked, wording = Question.model_validate(about), view.prompts[InterviewWording]
    cue = " ".join([asked.question, *(asked.choices or ())])
    named = [who for who, them in view.people.items() if is_named(them.name, cue)]
    memories = sections.remembered(view, cue, named, with_talks=True)
    memories += sections.section(wording.also_recalled, _bearing_on(view, cue, "\n".join(memories)))
    memories += [line for hooks in AGENT_HOOKS.overriding(AgentHooks.knowledge) for line in hooks.knowledge(view)]
    latest = sorted(them.name for them in islice(reversed(view.people.values()), _PEOPLE_LISTED))
    schema, ask = _answer_form(asked, wording)
    lines = [
        *memories,
        *sections.intentions(view),
        *sections.own_state(view, discontent(view), has_looked=False),
        *sections.others(view, sections.foremost(view)),
        wording.last_look,
        *([wording.people.format(names=", ".join(latest))] if latest else []),
        *(_person(view, who) for who in named),
        wording.opening,
        wording.question.format(question=" ".join(asked.question.split())),
        *([wording.yourself.format(name=name)] if is_named(name := view.beliefs.persona.name, cue) else []),
        wording.ask_reason,
        ask,
    ]
    words = {term for term in telling_terms(asked.question) if len(term) >= _SHORTEST_TELLING_WORD}
    about_them = [line for line in memories if all(is_named(view.people[who].name, line) for who in named)]
    facts: InterviewFacts = {
        "affinity": view.affinity(named[0]) if named else None,
        "recalled": [line for line in about_them if not line.endswith(":") and words & telling_terms(line)],
    }
    system = sections.village_system_prompt(view)
    return Reaction(request=Request(call, system, "\n".join(lines), record(reason=TEXT, answer=schema), facts=facts))


def _bearing_on(view: VillagerView, cue: str, shown: str) -> list[str]:
    """What it still holds and the usual sections had no room for: first what shares words with the question, then
    the gravest. Otherwise an answer would measure the size of a prompt, and not what the villager knows."""
    memory, terms = view.state.memory, telling_terms(cue)
    held = [each for each in {**memory.episodes.kept, **memory.day}.values() if each.weight and each.text not in shown]
    ranked = sorted(held, key=lambda each: (len(terms & telling_terms(each.text)), each.weight, each.latest))
    form, day_seconds = view.memory_wording.episode, view.settings.nature.day
    best = sorted(ranked[-_MORE_RECALLED:], key=lambda each: each.latest)
    return [form.format(day=date(each.t, day_seconds), words=each.text) for each in best]


def _person(view: VillagerView, who: str) -> str:
    line = view.prompts[InterviewWording].named.format(name=view.called(who), affinity=view.affinity(who))
    return "; ".join([line, *sections.known_of(view, who)])


def _answer_form(asked: Question, wording: InterviewWording) -> tuple[Json, str]:
    if asked.choices:
        return one_of(asked.choices), wording.ask_choice.format(choices=" | ".join(asked.choices))
    if asked.scale:
        return whole(*asked.scale), wording.ask_scale.format(least=asked.scale[0], most=asked.scale[1])
    return TEXT, wording.ask_text


def _baseline(facts: InterviewFacts, asked: Json, rng: random.Random) -> Json:
    """On a scale, its affinity for the person named. Of choices, the first if it recalls anything, or else the last."""
    form, recalled = asked["answer"], facts["recalled"]
    answer = recalled[-1] if recalled else "I recall nothing of that."
    if "enum" in form:
        answer = form["enum"][0 if recalled else -1]
    elif "minimum" in form:
        share = min(1.0, max(0.0, 0.5 + (facts["affinity"] or 0) / 100))
        answer = form["minimum"] + round(share * (form["maximum"] - form["minimum"]))
    return {"reason": "I go by my rules.", "answer": answer}


QUESTIONS.add(PURPOSE, QuestionKind(_ask, lambda mind, call, answer: Reaction(), _baseline, aside=True))
