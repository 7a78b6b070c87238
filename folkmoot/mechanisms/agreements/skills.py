from body_bridge.skills.base import SkillContext, Steps, skill
from body_bridge.skills.company import give, track_down


@skill("deliver")
def deliver(context: SkillContext) -> Steps[None]:
    yield from track_down(context)
    yield from give(context)
