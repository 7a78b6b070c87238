"""Recording where each piece of news came from, and whether it is true."""

from brain.messages import Speech
from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SimulationContext
from ledgers.events.records import NewsTold


@ENGINE_HOOKS.register
class NewsEngine(EngineHooks):
    def on_said(self, context: SimulationContext, speaker: str, seq: int, speech: Speech) -> None:
        if news := speech.slots.news:
            deed = context.deeds.get(f"{news.doer} {news.verb} {news.victim}")
            context.log(speaker, NewsTold(news=news, source=speech.news_source, deed=deed, true=deed is not None), seq)
