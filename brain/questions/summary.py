"""The nightly question: the day's summary and, where the settings keep them, a standing note and views of people."""

import random
from typing import TypedDict

from brain.messages import Reaction
from brain.prompts import sections
from brain.prompts.asking import WritingWording
from brain.questions.base import QUESTIONS, QuestionKind
from brain.schemas import TEXT, list_of, one_of, or_null, quotable, record, tidy
from brain.view import MindContext, VillagerView
from ledgers.calls import CallKey, Json, Request
from ledgers.clock import date
from ledgers.events.notes import Forgot, Summary, Unanswered
from ledgers.private import Noted

_SUMMARY_CHARACTERS, _NOTE_CHARACTERS, _VIEW_CHARACTERS = 160, 600, 120
_PLAN_CHARACTERS = 300
_LEEWAY = 1.5
"""Models count characters badly, and a little too long is better than a broken sentence."""
_PEOPLE_A_NIGHT = 6


class SummaryFacts(TypedDict):
    entries: list[tuple[str, int]]
    """The day's log, each entry with its weight."""


def ask(view: VillagerView, call: CallKey, about: None) -> Reaction:
    memory, wording = view.state.memory, view.prompts[WritingWording]
    entries = list(memory.day.values())
    if not entries:
        return Reaction()
    day = date(view.t, view.settings.nature.day)
    view.state.summing = day, max(each.latest for each in entries)
    lines = [
        *sections.earlier_days(view),
        *sections.section(view.memory_wording.signs, [sign.text for sign in memory.signs]),
        *sections.lately(view, entries),
        *sections.intentions(view),
        *sections.commitments(view, ()),
        wording.night.format(day=day, tomorrow=day + 1, goods=view.common.carried(view.inventory)),
    ]
    properties, questions = {"words": TEXT}, [wording.summary.format(characters=_SUMMARY_CHARACTERS)]
    if view.settings.memory.notes:
        people = list(dict.fromkeys([*memory.views, *(who for each in entries for who in each.people)]))
        held = [f'{view.called(who)}: "{quotable(words)}"' for who, words in memory.views.items()]
        lines += sections.section(view.memory_wording.views, held)
        properties["note"] = TEXT
        questions.append(wording.note.format(characters=_NOTE_CHARACTERS))
        if people:
            properties["people"] = list_of(record(name=one_of(map(view.called, people)), view=TEXT), _PEOPLE_A_NIGHT)
            questions.append(wording.people.format(people=_PEOPLE_A_NIGHT, characters=_VIEW_CHARACTERS))
    if view.settings.memory.plan:
        properties["plan"] = or_null(TEXT)
        questions.append(wording.plan.format(characters=_PLAN_CHARACTERS))
    facts: SummaryFacts = {"entries": [(entry.text, entry.weight) for entry in entries]}
    prompt = "\n".join([*lines, *questions])
    return Reaction(request=Request(call, sections.system_prompt(view), prompt, record(**properties), facts=facts))


def conclude(mind: MindContext, call: CallKey, answer: Json) -> Reaction:
    """The summary takes the place of the entries that it was written from. Without one, the day's log stays."""
    (day, up_to), words = mind.state.summing, _cut(answer["words"], _SUMMARY_CHARACTERS)
    if not words:
        return Reaction([(Unanswered(call=call), ())])
    views = {
        mind.beliefs.id_of(each["name"]): _cut(each["view"], _VIEW_CHARACTERS) for each in answer.get("people", ())
    }
    note = _cut(answer.get("note", ""), _NOTE_CHARACTERS) or None
    summary = Summary(
        day=day,
        words=words,
        call=call,
        note=note,
        plan=_cut(answer.get("plan") or "", _PLAN_CHARACTERS) or None,
        views={who: text for who, text in views.items() if text},
    )
    noted: list[Noted] = [(summary, ())]
    if sources := tuple(entry.source for entry in mind.state.memory.day.values() if entry.latest <= up_to):
        noted.append((Forgot(store="day", why="summarised", sources=sources), ()))
    return Reaction(noted)


def _cut(words: str, asked_for: int) -> str:
    return tidy(words, int(asked_for * _LEEWAY))


def baseline(facts: SummaryFacts, asked: Json, rng: random.Random) -> Json:
    """The day's deeds, the weightiest first, and then its chores, for as far as two sentences would go."""
    words = ""
    for text, weight in sorted(facts["entries"], key=lambda entry: -entry[1]):
        if weight != 1 and len(words) + len(text) < _SUMMARY_CHARACTERS:
            words += f"{text}; "
    answer = {
        "words": (words[:-2] or "I talked, and did little else") + ".",
        "note": "I go on as before.",
        "people": [],
    }
    return {key: answer.get(key) for key in asked}


QUESTIONS.add("summary", QuestionKind(ask, conclude, baseline))
