"""A mind's part in grudges."""

from collections.abc import Iterable, Iterator

from brain.actions.base import TalkOpening, action, towards
from brain.actions.company import by_wrongs
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.mechanisms.grudges.prompts import GrudgeWording

_CONFRONTING = TalkOpening(
    "You have come to confront {names}.",
    "{names} is confronting you.",
    "I saw what you did, and I have not forgotten it.",
)
_FORGIVING = TalkOpening(
    "You have come to forgive {names}.", "{names} is forgiving you.", "Let us put what happened behind us."
)


@AGENT_HOOKS.register
class GrudgeAgent(AgentHooks):
    order = 30

    def about_person(self, view: VillagerView, who: str) -> list[str]:
        wording = view.prompts[GrudgeWording]
        return [wording.held.format(wrong=wording.wrongs[grudge.wrong]) for grudge in view.grudges(who)]

    def history_with(self, mind: MindContext, who: str) -> Iterable[int]:
        return [grudge.source for grudge in mind.ledgers.grudges.against(who, mind.t)]


def _resented(view: VillagerView) -> list[str]:
    return [who for who in view.least_liked_first if view.grudges(who) and who in view.approachable]


@action("confront", weight=lambda facts: 0.1 * (6 - facts["levels"][1]), lean=by_wrongs, talk=_CONFRONTING)
def confront(view: VillagerView) -> Iterator[Choice]:
    for who in _resented(view):
        yield towards(view, who, wrong=view.prompts[GrudgeWording].wrongs[view.grudges(who)[-1].wrong])


@action("forgive", "end your grudges", weight=lambda f: 0.05 * f["levels"][0] * f["levels"][1] / 3, talk=_FORGIVING)
def forgive(view: VillagerView) -> Iterator[Choice]:
    return (towards(view, who) for who in _resented(view))
