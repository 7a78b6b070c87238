"""Rounds of probes.

A round first asks each bystander about a deed and about a foil. Those who said yes to the deed are then asked about
one other who said yes and one who did not, so that both answers come up however few know.
"""

import math
from dataclasses import dataclass, field

from brain.messages import Reaction
from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext, TimerKind, on_answer
from folkmoot.engine.state import Timer
from ledgers.calls import Answer, Json
from ledgers.draws import chance
from ledgers.events.parts import News
from ledgers.events.theory import ProbeAnswered, Probed, ProbeQuestion
from ledgers.features import StateKey
from ledgers.news import claim_of
from world_configs.settings import Settings

_ROUND, _FOLLOW_UP = 0, 1
_PROBE = TimerKind("probe")


@dataclass
class QueuedProbe:
    cause: int
    """The deed's event."""
    round: int
    deed: News
    question: ProbeQuestion
    foil: News | None = None
    other: str | None = None


@dataclass
class DeedReplies:
    deed: News
    yes: list[str] = field(default_factory=list)
    no: list[str] = field(default_factory=list)


@dataclass
class ProbeState:
    every: float | None = None
    ticket: int | None = None
    """That of the timer for the next round."""
    round: int = 0
    queues: dict[str, list[QueuedProbe]] = field(default_factory=dict)
    asked: dict[str, QueuedProbe] = field(default_factory=dict)
    said: dict[int, DeedReplies] = field(default_factory=dict)


_STATE = StateKey("probes", ProbeState)


@ENGINE_HOOKS.register
class ProbeEngine(EngineHooks):
    def extra_calls(self, settings: Settings, living: int) -> int:
        """If every round finds its fill of deeds and everyone asked says yes."""
        rules = settings.probes
        if rules.every is None:
            return 0
        rounds, bystanders = int(settings.duration / rules.every + 0.5), min(rules.villagers, max(0, living - 2))
        wanted = rules.deeds * bystanders * 2 * (1 + len(_further_questions(settings)))
        return rounds * min(wanted, living * math.ceil(rules.every / settings.think_time))

    def on_settings(self, context: SimulationContext) -> None:
        state, every = _STATE.of(context.state), context.settings.probes.every
        if every != state.every:
            state.every, state.ticket = every, None
            if every:
                state.ticket = context.set_timer(every - (context.now + every / 2) % every, _PROBE, about=_ROUND)


@_PROBE
def _on_timer(context: SimulationContext, timer: Timer) -> None:
    state = _STATE.of(context.state)
    if timer.about == _FOLLOW_UP:
        _follow_up(context, state)
    elif timer.ticket == state.ticket and state.every:
        state.ticket = context.set_timer(state.every, _PROBE, about=_ROUND)
        _open_round(context, state)
    for who in list(state.queues):
        _ask_next(context, state, who)


@on_answer("probe")
def _on_answer(context: SimulationContext, answer: Answer, reaction: Reaction, decided: int | None) -> None:
    state, who = _STATE.of(context.state), answer.key.villager
    asked = state.asked.pop(who)
    if asked.round == state.round and asked.question in ("you", "open") and not asked.foil:
        is_yes = any(isinstance(note, ProbeAnswered) and note.yes for note, _ in reaction.notes)
        (state.said[asked.cause].yes if is_yes else state.said[asked.cause].no).append(who)
    _ask_next(context, state, who)


def _open_round(context: SimulationContext, state: ProbeState) -> None:
    """What the last round had no time for is dropped."""
    rules, deeds = context.settings.probes, _deeds(context)
    state.round, state.queues, state.said = state.round + 1, {}, {}
    for name in _drawn(context, list(deeds), "deeds")[: rules.deeds]:
        deed, cause = deeds[name], context.deeds[name]
        state.said[cause] = DeedReplies(deed)
        bystanders = [who for who in context.lives if who not in (deed.doer, deed.victim)]
        for who in _drawn(context, bystanders, name)[: rules.villagers]:
            foil, queue = _foil(context, who, deed), state.queues.setdefault(who, [])
            queue.append(QueuedProbe(cause, state.round, deed, "you" if foil else "open"))
            if foil:
                queue.append(QueuedProbe(cause, state.round, deed, "you", foil))
    if state.queues:
        longest = max(map(len, state.queues.values()))
        context.set_timer((longest + 1) * context.settings.think_time, _PROBE, about=_FOLLOW_UP)


def _deeds(context: SimulationContext) -> dict[str, News]:
    """A marriage is filed both ways round, and is one deed."""
    claims = {name: dict(zip(("doer", "verb", "victim"), name.split(), strict=True)) for name in context.deeds}
    verbs = context.settings.probes.verbs
    deeds = {name: News.model_validate(claim) for name, claim in claims.items() if claim["verb"] in verbs}
    return {name: deed for name, deed in deeds.items() if claim_of(deed)[0] == deed.doer}


def _foil(context: SimulationContext, who: str, deed: News) -> News | None:
    """The deed, laid to someone else: to know only that the victim is dead is not to know of the killing."""
    known, parties = context.residents[who].acquaintances, {deed.doer, deed.victim}
    if not parties <= known:
        return None
    foils = (deed.model_copy(update={"doer": other}) for other in _drawn(context, list(known - parties), who))
    return next((foil for foil in foils if not _has_happened(context, foil)), None)


def _has_happened(context: SimulationContext, news: News) -> bool:
    return f"{news.doer} {news.verb} {news.victim}" in context.deeds


def _further_questions(settings: Settings) -> list[ProbeQuestion]:
    further: tuple[ProbeQuestion, ...] = ("other", "mutual")
    return [question for question in further if question in settings.probes.questions]


def _follow_up(context: SimulationContext, state: ProbeState) -> None:
    for cause, said in state.said.items():
        for who in said.yes:
            known = context.residents[who].acquaintances
            for group in (said.yes, said.no):
                for other in _drawn(context, [each for each in group if each in known], who)[:1]:
                    for question in _further_questions(context.settings):
                        probe = QueuedProbe(cause, state.round, said.deed, question, other=other)
                        state.queues.setdefault(who, []).append(probe)


def _drawn(context: SimulationContext, names: list[str], occasion: str) -> list[str]:
    seed, number = context.settings.seed, _STATE.of(context.state).round
    return sorted(names, key=lambda name: chance(seed, "probes", number, occasion, name))


def _ask_next(context: SimulationContext, state: ProbeState, who: str) -> None:
    """Each question is a call of its own, so that none can hint at another. A foil may have come true meanwhile."""
    life, queue = context.lives.get(who), state.queues.get(who, [])
    queue[:] = [each for each in queue if not (each.foil and _has_happened(context, each.foil))]
    if life is None or "probe" in life.asking or not queue:
        return
    asked = state.asked[who] = queue.pop(0)
    context.ask(who, "probe", _about(context, asked))
    fields = {name: value for name, value in vars(asked).items() if name != "cause"}
    context.log(who, Probed(call=context.open_call(who, "probe"), **fields), asked.cause)


def _about(context: SimulationContext, asked: QueuedProbe) -> Json:
    deed = asked.deed
    if asked.question == "open":
        names = [context.residents[party].name for party in (deed.doer, deed.victim)]
        return {"question": "open", "verb": deed.verb, "names": names}
    return {"question": asked.question, "news": (asked.foil or deed).model_dump(), "other": asked.other}
