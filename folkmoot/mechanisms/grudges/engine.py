"""Confronting and forgiving are deeds, done once the first words have been heard."""

from body_bridge.senses.witnessing import commit
from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext
from folkmoot.engine.state import TalkState
from ledgers.events.percepts import Said
from ledgers.events.records import Confrontation, Forgiveness

_DEEDS = {"confront": Confrontation, "forgive": Forgiveness}


@ENGINE_HOOKS.register
class GrudgeEngine(EngineHooks):
    order = 20

    def on_heard(
        self, context: SimulationContext, talk: TalkState, speaker: str, seq: int, said: Said, listeners: list[str]
    ) -> None:
        if talk.turns == 1 and talk.addressee in listeners and talk.purpose in _DEEDS:
            commit(context.senses, speaker, _DEEDS[talk.purpose](victim=talk.addressee, at=said.at), seq)
