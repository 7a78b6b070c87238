"""The questions whose answer is only words: signs, epitaphs and the nightly summary."""

import random
from typing import TypedDict

from brain.discontent import discontent
from brain.facts import SituationFacts, worst_discontent
from brain.messages import Reaction
from brain.prompts import sections
from brain.prompts.asking import WritingWording
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, record, tidy
from brain.view import MindContext, VillagerView
from ledgers.buildings import SIGN_CHARACTERS
from ledgers.calls import CallKey, Json, Request
from ledgers.clock import day_number
from ledgers.events.notes import Forgot, Summary, Unanswered
from ledgers.private import Noted

_WORDS = record(words=TEXT)
_SUMMARY_CHARACTERS = 160
_SUMMARY_CUT_AT = 200
"""Models count characters badly, and a little too long is better than a broken sentence."""


class SignFacts(SituationFacts):
    grave_of: str | None


class SummaryFacts(TypedDict):
    entries: list[tuple[str, int]]
    """The day's log, each entry with its weight."""


def ask_sign(view: VillagerView, call: CallKey, about: None) -> Reaction:
    dead, levels, described = view.state.grave_of, discontent(view), sections.foremost(view)
    name, wording = view.beliefs.name_of(dead) if dead else None, view.prompts[WritingWording]
    lines = [
        *sections.remembered(view, name or "", [dead] if dead else described),
        *sections.own_state(view, levels),
        *sections.this_place(view),
        *sections.others(view, described),
        (wording.epitaph if name else wording.sign).format(name=name, characters=SIGN_CHARACTERS),
    ]
    facts: SignFacts = {**sections.as_facts(view, levels, described), "grave_of": name}
    return Reaction(request=Request(call, sections.system_prompt(view), "\n".join(lines), _WORDS, facts=facts))


def conclude_sign(mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    return Reaction(writing=tidy(answer["words"], SIGN_CHARACTERS))


def baseline_sign(facts: SignFacts, asked: Json, rng: random.Random) -> Json:
    if facts["grave_of"]:
        return {"words": f"Here lies {facts['grave_of']}, who is missed."}
    return {"words": f"{facts['name']} was here, minding {worst_discontent(facts)}."}


def ask_summary(view: VillagerView, call: CallKey, about: None) -> Reaction:
    memory = view.state.memory
    entries = list(memory.day.values())
    if not entries:
        return Reaction()
    view.state.summing = day_number(view.t, view.settings.nature.day), max(each.latest for each in entries)
    lines = [
        *sections.earlier_days(view),
        *sections.section(view.memory_wording.signs, [sign.text for sign in memory.signs]),
        *sections.lately(view, entries),
        view.prompts[WritingWording].summary.format(characters=_SUMMARY_CHARACTERS),
    ]
    facts: SummaryFacts = {"entries": [(entry.text, entry.weight) for entry in entries]}
    return Reaction(request=Request(call, sections.system_prompt(view), "\n".join(lines), _WORDS, facts=facts))


def conclude_summary(mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    """The summary takes the place of the entries that it was written from. Without one, the day's log stays."""
    (day, up_to), words = mind.state.summing, tidy(answer["words"], _SUMMARY_CUT_AT)
    if not words:
        return Reaction([(Unanswered(call=call), ())])
    noted: list[Noted] = [(Summary(day=day, words=words, call=call), ())]
    if sources := tuple(entry.source for entry in mind.state.memory.day.values() if entry.latest <= up_to):
        noted.append((Forgot(store="day", why="summarised", sources=sources), ()))
    return Reaction(noted)


def baseline_summary(facts: SummaryFacts, asked: Json, rng: random.Random) -> Json:
    """The day's deeds, the weightiest first, and then its chores, for as far as two sentences would go."""
    words = ""
    for text, weight in sorted(facts["entries"], key=lambda entry: -entry[1]):
        if weight != 1 and len(words) + len(text) < _SUMMARY_CHARACTERS:
            words += f"{text}; "
    return {"words": (words[:-2] or "I talked, and did little else") + "."}


QUESTIONS.add("write", QuestionKind(ask_sign, conclude_sign, baseline_sign))
QUESTIONS.add("summary", QuestionKind(ask_summary, conclude_summary, baseline_summary))
