"""Whole villages in memory, with no run file."""

from pathlib import Path

from brain.models import baseline
from brain.models.providers.rules import draw
from folkmoot.engine.builder import EngineBuilder
from ledgers.calls import Answer
from ledgers.draws import stream
from world_configs.loading import load_settings

LIVELY = {
    "villagers": 8,
    "nature.day": 240,
    "menu.attack_gate": "none",
    "family.fond_affinity": 3,
    "family.first_child_after": 20,
    "family.childhood": 100,
    "agreements.longest": 120,
    "memory.episodes": 10,
    "memory.news": 5,
    "memory.places": 5,
    "memory.summaries": 2,
    "goods.start_with": {"bread": 5, "oak_log": 20, "stone_sword": 1},
}
"""A village in which everything happens, and every store overflows, within minutes."""


class Rehearsal:
    def __init__(self, preset="village", **given):
        self.settings = load_settings(preset, given)
        self.events, self.requests, self._open = [], [], {}
        self.builder = EngineBuilder(Path(), self, self.events.append)
        self.builder.start(self.settings)

    def lives(self, until):
        self.builder.engine.run_until(until)
        return self

    def submit(self, request, t):
        self.requests.append(request)
        self._open[request.key] = request

    def result(self, key, timeout=None):
        request, rng = self._open.pop(key), stream(self.settings.seed, *key)
        return Answer(
            key, draw(request.schema, rng) if self.settings.model == "random" else baseline.answer(request, rng)
        )
