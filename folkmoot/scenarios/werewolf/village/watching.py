"""The option of going to watch a game, for a villager who has reason to think that one is on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from brain.actions.base import action
from brain.hooks import AGENT_HOOKS, AgentHooks
from brain.state import Choice
from brain.view import MindContext, VillagerView
from folkmoot.scenarios.werewolf.events import GameWatched
from ledgers.events import Event
from ledgers.events.parts import AT_PLAY
from ledgers.features import StateKey
from ledgers.private import Noted
from ledgers.space import Position

_EXPECTED_SECONDS = 240
"""For this long after its last sign of a game, it takes the game to go on."""


@dataclass
class KnownCircle:
    at: Position
    t: float


_CIRCLE = StateKey("circle", KnownCircle)


@AGENT_HOOKS.register
class WatchingAgent(AgentHooks):
    order, percepts = 102, (GameWatched,)

    def on_percept(self, mind: MindContext, event: Event, noted: Sequence[Noted]) -> list[Noted]:
        if type(event.data) is GameWatched and event.data.what != "end":
            _CIRCLE.set(mind.state, KnownCircle(event.data.circle, event.t))
        else:
            _CIRCLE.drop(mind.state)
        return []


@action("watch_game", "go to the circle and listen for a while", weight=3)
def watch_game(view: VillagerView) -> Iterator[Choice]:
    known = _CIRCLE.get(view.state)
    seen = next((view.people[who].at for who in view.in_view if view.people[who].doing == AT_PLAY), None)
    if at := known.at if known and view.t - known.t < _EXPECTED_SECONDS else seen:
        yield Choice(None, {"metres": view.metres_to(at)}, at=at)
