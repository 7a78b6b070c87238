"""Going to a meeting, and addressing those who are there."""

from body_bridge.skills.base import SkillContext, Steps, needed, skill
from body_bridge.skills.roaming import head_for
from body_bridge.skills.steps import Converse, Pause

_LEAST_STAY_SECONDS = 6


@skill("attend", looks="idle", attention="at_leisure", ends_with_talk=True)
def attend(context: SkillContext) -> Steps[None]:
    yield from head_for(context, needed(context.intent.at))
    yield Pause(max(_LEAST_STAY_SECONDS, round(needed(context.intent.until) - context.t, 2)))


@skill("address", attention="at_leisure")
def address(context: SkillContext) -> Steps[None]:
    yield from context.do(Converse(None, "address"))
