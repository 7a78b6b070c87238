"""Conversations. Who is in one depends on the world alone."""

from typing import Literal

from body_bridge.body import Walk
from body_bridge.senses.looking import look
from body_bridge.senses.witnessing import carry
from body_bridge.skills.base import SKILLS, Attention
from body_bridge.skills.steps import Converse
from brain.messages import Reaction, Speech
from folkmoot.engine import resting
from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext, on_answer
from folkmoot.engine.state import TalkState, VillagerState
from ledgers.calls import Answer
from ledgers.events.percepts import CompanyLeft, JoinedTalk, LeftTalk, Said
from ledgers.events.records import TalkBegan

_VOICES_AT_A_GATHERING = 8


def hail(context: SimulationContext, who: str, step: Converse) -> str | None:
    """Begin a talk, or say why not."""
    senses, rules = context.senses, context.settings.talk
    at = senses.around.position_of(who)
    members = {who: at}
    if other := step.person:
        theirs = senses.in_view(who, other, rules.start_m)
        if theirs and not context.residents[other].awake:
            return "asleep"
        if theirs is None or not _is_free(context, other):
            return "busy"
        members[other] = theirs
    range_m = rules.start_m if step.purpose == "talk" else context.settings.senses.hearing_m
    for bystander, spot in senses.around.people_near(at, range_m):
        has_room = step.purpose == "address" or len(members) < rules.group_size
        is_drawn = bystander not in members and _is_free(context, bystander) and _joins(context, bystander, who, step)
        if has_room and is_drawn and senses.perceives(bystander, spot, at, range_m):
            members[bystander] = spot
    if len(members) < 2:
        return "busy"
    turns = max(rules.turns, min(len(members), _VOICES_AT_A_GATHERING) + 1) if step.purpose == "address" else None
    opening = TalkBegan(purpose=step.purpose, members=members, turns=turns)
    began, order = context.log(who, opening, context.lives[who].last_action).seq, list(members)
    talk = context.state.talks[began] = TalkState(began, step.purpose, who, order[1], order, most_turns=turns)
    for member in members:
        context.lives[member].talk = began
        context.show_doing(member)
        halt(context, member)
    for member in members:
        senses.introduce(member, members)
        look(senses, member)
        context.log(member, JoinedTalk(talk=began, purpose=step.purpose, members=tuple(members)), began)
    go_on(context, talk)
    return None


def _joins(context: SimulationContext, bystander: str, starter: str, step: Converse) -> bool:
    life = context.lives[bystander]
    if step.purpose == "confront" and life.action:
        intent = life.action.performance.intent
        return SKILLS[intent.option].takes_sides and intent.person == starter
    return step.purpose == "address" or (step.purpose == "talk" and _attention(life) == "at_leisure")


def _attention(life: VillagerState) -> Attention:
    return SKILLS[life.option].attention if life.option else "at_leisure"


def _is_free(context: SimulationContext, who: str) -> bool:
    life = context.lives.get(who)
    if life is None or life.talk or life.engaged or not life.last_action:
        return False
    walk = life.doing.primitive if life.doing else None
    return _attention(life) != "too_busy" and not (type(walk) is Walk and walk.boat)


def halt(context: SimulationContext, who: str) -> None:
    """Stop a walk. Work on the spot may run its course."""
    doing = context.lives[who].doing
    if doing and type(doing.primitive) is Walk:
        context.world.body(who).stop()


@on_answer("speak")
def _take_turn(context: SimulationContext, answer: Answer, reaction: Reaction, decided: int | None) -> None:
    """A speaker who has no words walks away."""
    who, speech = answer.key.villager, reaction.speech
    seq = context.lives[who].talk
    assert seq
    talk = context.state.talks[seq]
    talk.turns += 1
    talk.members.append(talk.members.pop(0))
    spoke = bool(speech and speech.words) and talk.turns <= _most_turns(context, talk)
    if speech and spoke:
        _utter(context, talk, who, speech)
    if spoke and speech and (talk.handovers or not speech.leaves):
        talk.leaving = who if speech.leaves else None
        go_on(context, talk)
    else:
        talk.failure = "no_words" if talk.turns == 1 and not spoke else talk.failure
        leave(context, who, "chose" if speech else "over")


def leave(
    context: SimulationContext, who: str, reason: Literal["over", "chose", "interrupted", "died"], *cause: int
) -> None:
    seq = context.lives[who].talk
    assert seq
    talk = context.state.talks[seq]
    left = _part(context, talk, who, reason, *cause)
    for other in () if _is_over(context, talk) else talk.members:
        context.log(other, CompanyLeft(who=who), left)
    go_on(context, talk)


def _part(
    context: SimulationContext,
    talk: TalkState,
    who: str,
    reason: Literal["over", "chose", "interrupted", "died"],
    *cause: int,
) -> int:
    life = context.lives[who]
    talk.members.remove(who)
    context.supersede(who, "speak", talk.seq)
    left = context.log(who, LeftTalk(talk=talk.seq, reason=reason), talk.seq, *cause).seq
    life.talk, context.ready[who] = None, None
    resting.after_talk(context, who, left)
    context.show_doing(who)
    if who == talk.starter and life.action:
        context.report(who, failure=talk.failure if talk.turns else "got_away")
    return left


def _most_turns(context: SimulationContext, talk: TalkState) -> int:
    return talk.most_turns or context.settings.talk.turns


def _is_over(context: SimulationContext, talk: TalkState) -> bool:
    return len(talk.members) < 2 or talk.turns >= _most_turns(context, talk)


def go_on(context: SimulationContext, talk: TalkState) -> None:
    talk.handovers = [each for each in talk.handovers if each.giver in talk.members and each.to in talk.members]
    if talk.handovers:
        context.ready[talk.handovers[0].giver] = None
    elif talk.leaving and talk.leaving in talk.members:
        leave(context, talk.leaving, "chose")
    elif _is_over(context, talk):
        for who in list(talk.members):
            _part(context, talk, who, "over")
        del context.state.talks[talk.seq]
    elif "speak" not in context.lives[talk.members[0]].asking:
        if talk.turns:  # it is told who is in earshot now
            look(context.senses, talk.members[0])
        ask_to_speak(context, talk, talk.members[0])


def ask_to_speak(context: SimulationContext, talk: TalkState, who: str) -> None:
    turns_left = _most_turns(context, talk) - talk.turns
    context.ask(who, "speak", {"turns_left": turns_left, "is_held_up": _is_held_up(context, talk, who)})


def _is_held_up(context: SimulationContext, talk: TalkState, who: str) -> bool:
    action = context.lives[who].action
    if action is None or who == talk.starter or action.cut_short:
        return False
    option = action.performance.intent.option
    return option not in ("talk", "address") and not SKILLS[option].ends_with_talk


def _utter(context: SimulationContext, talk: TalkState, who: str, speech: Speech) -> None:
    at, slots = context.senses.around.position_of(who), speech.slots
    others = tuple(member for member in talk.members if member != who)
    said = Said(talk=talk.seq, words=speech.words, call=speech.call, at=at, to=others, slots=slots)
    seq = context.log(who, said, talk.seq, *speech.sources).seq
    for hooks in ENGINE_HOOKS.overriding(EngineHooks.on_said):
        hooks.on_said(context, who, seq, speech)
    context.world.body(who).say(speech.words)
    hearers = carry(context.senses, who, said, seq)
    listeners = [hearer for hearer in hearers if hearer in others]
    action = context.lives[who].action
    wanted = action.performance.intent if action and who != talk.starter else None
    if action and wanted and (wanted.option == "address" or (wanted.option == "talk" and wanted.person in listeners)):
        action.cut_short = "talk_over", (seq,)  # it has had its say in another's talk, and needs no second
    elif action and wanted and speech.drops_work:
        action.cut_short = "dropped", (seq,)
    for hooks in ENGINE_HOOKS.overriding(EngineHooks.on_heard):
        hooks.on_heard(context, talk, who, seq, said, listeners)
    for hooks in ENGINE_HOOKS.overriding(EngineHooks.on_carried):
        hooks.on_carried(context, who, seq, said, hearers)
