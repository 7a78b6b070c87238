"""Watching a game within a village."""

from body_bridge.skills.base import SkillContext, Steps, needed, skill
from body_bridge.skills.steps import Pause

_WATCHING_SECONDS = 45
_BESIDE_THE_CIRCLE_M = 5


@skill("watch_game", looks="idle", attention="at_leisure", ends_with_talk=True)
def watch_game(context: SkillContext) -> Steps[None]:
    yield from context.travel(needed(context.intent.at), within=_BESIDE_THE_CIRCLE_M)
    yield Pause(_WATCHING_SECONDS)
