"""The only two ways in which a mind changes: it takes in a percept, or a note that one of its own answers led to."""

import functools
import math

from brain.hooks import AGENT_HOOKS, SPEECH_SLOTS, AgentHooks, SpeechSlot
from brain.memory.store import PastTalk, SignMemory
from brain.menu import note_setback
from brain.schemas import quotable
from brain.state import Conversation
from brain.theory.reasoning import note_onlookers
from brain.view import MindContext
from ledgers.events import Event, Note
from ledgers.events.notes import Card, Decided, Forgot, GoalReached, GrudgeFormed, Summary, Unspoken
from ledgers.events.percepts import (
    ActionEnded,
    CompanyLeft,
    Heard,
    JoinedTalk,
    Knocked,
    LeftTalk,
    Said,
    SignRead,
    Witnessed,
)
from ledgers.events.theory import Onlookers
from ledgers.private import LedgerRules, Noted
from world_configs.settings import Settings

_CHORES_OF_OTHERS = ("gave_to", "confronted", "took_by_leave")
_TOLD_BY_THEIR_DEED = ("give", "deliver", "work_for")
_OWN_MILESTONES = ("attacked", "married", "had_child_with")


def ledger_rules(settings: Settings) -> LedgerRules:
    most_news = settings.memory.news if settings.talk.news_slot else 0
    return LedgerRules(settings.grudges.lasts, settings.agreements.breach_grudge, most_news, settings.memory.places)


def perceive(mind: MindContext, event: Event, rules: LedgerRules) -> list[Noted]:
    state, (before, after) = mind.state, _hooks_on(type(event.data))
    noted = []
    for hooks in before:
        noted += hooks.before_percept(mind, event)
    state.beliefs.observe(event)
    inferred = state.ledgers.observe(event, rules)
    inferred += state.feelings.observe(event, state.beliefs, mind.settings.nature.day)
    noted += inferred + _attend(mind, event)
    for note, _ in inferred:
        if type(note) is GrudgeFormed and note.against in state.escalated:
            state.escalated.remove(note.against)
        elif type(note) is GoalReached:
            noted += mind.remember(event, mind.memory_wording.goal_reached.format(**vars(note.goal)), 1)
    for hooks in after:
        noted += hooks.on_percept(mind, event, inferred)
    return noted


def apply_note(mind: MindContext, note: Note) -> list[Noted]:
    state = mind.state
    for hooks in AGENT_HOOKS.overriding(AgentHooks.on_note):
        hooks.on_note(mind, note)
    if type(note) is Decided:
        state.chosen, state.role = note.choice, note.role or state.role
        state.thought, state.plan = note.thought, note.plan or state.plan
        state.memory.note_decision()
        state.grave_of = note.intent.person if note.intent.option == "raise_grave" else None
        if note.goal:
            state.feelings.set_goal(note.goal, state.beliefs)
    elif type(note) is Card:
        state.card = note
    elif type(note) is Summary:
        state.plan = note.plan or state.plan
        if mind.settings.memory.mode == "summary":
            state.thought = ""
        return state.memory.add_summary(note, mind.settings.memory)
    elif type(note) is Unspoken and state.talk:
        state.talk.unspoken.append(mind.memory_wording.unspoken[note.why].format(slot=note.slot))
    elif type(note) is Forgot and note.why == "summarised":
        # A mind that is rebuilt from the log was never asked for the summary, and so goes by the sources alone.
        state.memory.drop_from_day(note.sources, state.summing[1] or math.inf)
    return []


@functools.cache
def _hooks_on(kind: type) -> tuple[list[AgentHooks], list[AgentHooks]]:
    before, after = AGENT_HOOKS.overriding(AgentHooks.before_percept), AGENT_HOOKS.overriding(AgentHooks.on_percept)
    return [each for each in before if kind in each.percepts], [each for each in after if kind in each.percepts]


@functools.cache
def slots_as_remembered() -> list[SpeechSlot]:
    return sorted(SPEECH_SLOTS.values(), key=lambda slot: slot.remembered_order)


def _attend(mind: MindContext, event: Event) -> list[Noted]:
    """Follow the conversation and the action in hand, and remember what is worth it."""
    data, state = event.data, mind.state
    if type(data) is Heard or type(data) is Said:
        return _take_words(mind, event, data)
    if type(data) is ActionEnded:
        return _take_ending(mind, event, data)
    if type(data) is Witnessed:
        return _take_deed(mind, event, data)
    if type(data) is SignRead:
        return _take_sign(mind, event, data)
    if type(data) is Knocked:
        return mind.remember(event, mind.memory_wording.knocked.format(name=mind.called(data.who)), 1, data.who)
    if type(data) is Onlookers:
        return note_onlookers(mind, event, data)
    if type(data) is JoinedTalk:
        state.talk = Conversation(event.seq, data.purpose, data.members)
    elif type(data) is CompanyLeft and state.talk:
        state.talk.left.append(data.who)
    elif type(data) is LeftTalk:
        if state.talk and state.talk.lines:
            state.memory.end_talk(PastTalk(state.talk.members, state.talk.lines, event.t))
        state.talk = None
    return []


def _take_words(mind: MindContext, event: Event, spoken: Heard | Said) -> list[Noted]:
    talk, wording = mind.state.talk, mind.memory_wording
    heard = spoken if type(spoken) is Heard else None
    form = wording.overheard if heard and heard.overheard else wording.spoken
    form = wording.in_game[spoken.in_game] if spoken.in_game else form
    line = form.format(name=mind.called(heard.speaker if heard else mind.me), words=quotable(spoken.words))
    parts = []
    if any(vars(spoken.slots).values()) or spoken.slots.consent is not None:
        parts = [part for slot in slots_as_remembered() if (part := slot.in_words(mind, spoken.slots))]
    if talk and not heard:
        parts, talk.unspoken, talk.has_spoken = parts + talk.unspoken, [], True
    line += f" [{'; '.join(parts)}]" if parts else ""
    if talk and not (heard and heard.overheard):
        talk.lines.append(line)
        talk.spoken.append(spoken.words)
    people = spoken.to if isinstance(spoken, Said) else [spoken.speaker]
    return mind.remember(event, line, 1, *people, overheard=bool(heard and heard.overheard))


def _take_ending(mind: MindContext, event: Event, ended: ActionEnded) -> list[Noted]:
    wording, label = mind.memory_wording, mind.state.chosen
    if ended.result == "failed":
        note_setback(mind.state, event.t, ended.reason or "")
        reason = ended.reason or "stuck"
        text = wording.failed.format(option=label, reason=wording.reasons.get(reason, reason))
    elif ended.reason in wording.disturbances and ended.intent.option not in ("talk", "address"):
        text = wording.cut_short.format(option=label, reason=wording.disturbances[ended.reason])
    elif ended.result == "done" and ended.intent.option in _TOLD_BY_THEIR_DEED:
        return []
    else:
        text = (wording.done if ended.result == "done" else wording.interrupted).format(option=label)
    return mind.remember(event, text, 0)


def _take_deed(mind: MindContext, event: Event, seen: Witnessed) -> list[Noted]:
    if seen.urgent and mind.state.shock != "just_hit":
        mind.state.shock = "just_hit" if seen.verb == "attacked" else "saw_death"
    text = mind.deed_in_words(seen.doer, seen.verb, seen.victim)
    if detail := mind.common.goods(seen.goods) if seen.goods else seen.child and mind.called(seen.child):
        text = mind.memory_wording.detail.format(deed=text, detail=detail)
    mine = mind.me in (seen.doer, seen.victim)
    is_grave = seen.verb in ("killed", "died") or (mine and seen.verb in _OWN_MILESTONES)
    weight = 3 if is_grave else 1 if seen.verb in _CHORES_OF_OTHERS and not mine else 2
    talk = mind.state.talk
    if talk and seen.verb == "gave_to" and {seen.doer, seen.victim} <= set(talk.members):
        talk.lines.append(text)
    return mind.remember(event, text, weight, seen.doer, seen.victim)


def _take_sign(mind: MindContext, event: Event, read: SignRead) -> list[Noted]:
    wording = mind.memory_wording
    form = wording.grave if read.grave_of else wording.signed if read.author else wording.sign
    text = form.format(name=mind.called(read.grave_of or read.author), words=quotable(read.words))
    noted = mind.state.memory.read_sign(SignMemory(read.at, text, event.seq), mind.settings.memory)
    return noted + mind.remember(event, wording.read.format(sign=text), 0)
