"""Going to a place that may not be where it was said to be."""

from body_bridge.skills.base import SkillContext, Steps, needed, skill
from body_bridge.skills.roaming import head_for


@skill("go_to")
def go_to(context: SkillContext) -> Steps[None]:
    yield from head_for(context, needed(context.intent.at))
