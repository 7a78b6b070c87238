"""Weddings, births and growing up."""

from body_bridge.senses.witnessing import commit, show
from folkmoot.engine.arrivals import arrive, draw_newcomer, introspect, next_id
from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext, TimerKind
from folkmoot.engine.state import TalkState, Timer
from ledgers.events.percepts import GrewUp, Said
from ledgers.events.records import Birth, Marriage
from world_configs.people import Person

_TOGETHER_M = 8
_CHECK_SECONDS = 15
_FIRST_CHILD, _GROWN_UP = TimerKind("first_child"), TimerKind("grow_up")


@ENGINE_HOOKS.register
class FamilyEngine(EngineHooks):
    order = 30

    def on_heard(
        self, context: SimulationContext, talk: TalkState, speaker: str, seq: int, said: Said, listeners: list[str]
    ) -> None:
        if said.slots.consent and talk.starter in listeners:
            talk.failure = (wed if talk.purpose == "court" else bear_child)(context, talk.starter, speaker, seq)


def wed(context: SimulationContext, suitor: str, beloved: str, consent: int) -> str | None:
    """Returns why not. A spouse who is only believed dead still counts."""
    one, other = context.residents[suitor], context.residents[beloved]
    if one.spouse in context.lives or other.spouse in context.lives:
        return "already_married"
    one.spouse, other.spouse = beloved, suitor
    at = context.senses.around.position_of(suitor)
    marriage = commit(context.senses, suitor, Marriage(victim=beloved, at=at), consent)
    if one.sex != other.sex:
        context.set_timer(context.settings.family.first_child_after, _FIRST_CHILD, suitor, marriage.seq)
    return None


@_FIRST_CHILD
def _await_first_child(context: SimulationContext, timer: Timer) -> None:
    """It comes when the couple are next together and awake."""
    who, marriage = timer.who, timer.about
    spouse = context.residents[who].spouse
    if spouse not in context.lives or context.deeds[f"{who} married {spouse}"] != marriage:
        return
    together = context.residents[spouse].awake and context.senses.in_view(who, spouse, _TOGETHER_M)
    if not together or bear_child(context, who, spouse, marriage):
        context.set_timer(_CHECK_SECONDS, _FIRST_CHILD, who, marriage)


def bear_child(context: SimulationContext, parent: str, other: str, cause: int) -> str | None:
    """Returns why not."""
    settings = context.settings
    if not settings.family.births or len(context.lives) + 1 > settings.villagers * settings.family.most_living:
        return "no_child"
    at, persona = context.senses.around.position_of(parent), draw_newcomer(context, Person())
    birth = context.log(parent, Birth(victim=other, at=at, child=next_id(context)), cause)
    child = arrive(context, persona, at, birth.seq, Person(), {}, (parent, other))
    show(context.senses, birth)
    context.set_timer(settings.family.childhood, _GROWN_UP, child)
    introspect(context, child)
    return None


@_GROWN_UP
def _grow_up(context: SimulationContext, timer: Timer) -> None:
    context.residents[timer.who].child = False
    context.log(timer.who, GrewUp())
