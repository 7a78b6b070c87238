"""Keeps what `Villager.seconds_since` tells."""

from collections.abc import Sequence

from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.view import MindContext
from folkmoot.plugins.interface import HISTORY
from ledgers.events import Event
from ledgers.events.percepts import ActionEnded
from ledgers.private import Noted


@AGENT_HOOKS.register
class PluginAgent(AgentHooks):
    percepts = (ActionEnded,)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        if mind.settings.plugins and isinstance(ended := event.data, ActionEnded):
            history = HISTORY.of(mind.state)
            if history.first is None:
                history.first = event.t - ended.seconds
            if ended.result == "done":
                history.last_done[ended.intent.option] = event.t
        return []
