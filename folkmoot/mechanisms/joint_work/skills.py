"""Outings with others, standing guard, and work that was promised."""

from body_bridge.skills.base import SKILLS, Failed, SkillContext, Steps, needed, skill
from body_bridge.skills.company import hail, track_down
from body_bridge.skills.roaming import head_for
from body_bridge.skills.steps import Look, Pause, ReportWork
from folkmoot.mechanisms.joint_work.raising import raise_house
from ledgers.agreements import GUARD_WORK

_GUARD_SECONDS, _GLANCE_SECONDS = 120, 10
_SETTING_OUT_SECONDS = 6
"""One who leads others to a confrontation waits this long for them to choose."""
_BACKING_SECONDS = 180


@skill("lead", "join", "build_with")
def work_together(context: SkillContext) -> Steps[None]:
    match work := needed(context.intent.work):
        case "guard":
            yield from _guard(context)
        case "confront":
            yield Pause(_SETTING_OUT_SECONDS)
            yield from track_down(context)
            yield from context.approach(context.hail_m, None)
            yield Pause(2)
            yield from hail(context, "confront")
        case "build_my_house" | "build_our_house":
            yield from raise_house(context, is_shared=work == "build_our_house")
        case _:
            yield from head_for(context, needed(context.intent.at))
            yield from SKILLS[work].script(context)


@skill("back_up", attention="at_leisure", ends_with_talk=True, takes_sides=True)
def back_up(context: SkillContext) -> Steps[None]:
    """It keeps beside the leader until a talk, which is normally the confrontation."""
    until, last_seen = context.t + _BACKING_SECONDS, context.intent.at
    while context.t < until:
        last_seen = (yield from context.approach(3, last_seen)).at
        yield Pause(1)
    raise Failed("not_found")


@skill("work_for")
def work_for(context: SkillContext) -> Steps[None]:
    work, completes = needed(context.intent.work), False
    if work == GUARD_WORK:
        yield from _guard(context)
    else:
        completes = yield from raise_house(context, is_shared=False)
    yield ReportWork(context.person, work, completes)


def _guard(context: SkillContext) -> Steps[None]:
    yield from head_for(context, needed(context.intent.at))
    until = context.t + _GUARD_SECONDS
    while context.t < until:
        yield Pause(_GLANCE_SECONDS)
        yield Look()
