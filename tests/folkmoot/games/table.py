"""Whole games in memory."""

import math

from analysis.metrics.base import MetricScope
from analysis.metrics.count import GROUPS
from analysis.metrics.games import GameHistory
from ledgers.calls import Answer
from tests.folkmoot.engine.rehearsal import Rehearsal


class Table(Rehearsal):
    """`script(who, turn)` gives a move, or None for no valid answer. All else is left to the settings' model."""

    def __init__(self, preset, script=None, **given):
        self._script = script
        super().__init__(preset, **given)

    def result(self, key, timeout=None):
        if not (self._script and key.purpose == "move"):
            return super().result(key)
        move = self._script(key.villager, self._open.pop(key).facts["turn"])
        return Answer(key, None if move is None else {"thought": "As planned.", "choice": move})

    def plays(self):
        return self.lives(self.settings.duration)

    def of(self, kind, who=None):
        return [event.data for event in self.events if event.kind == kind and who in (None, event.actor)]

    def asked(self, purpose, who=None):
        return [each for each in self.requests if each.key.purpose == purpose and who in (None, each.key.villager)]

    def figures(self):
        scope = MetricScope(None, 0, math.inf)
        groups = [group(scope) for group in GROUPS if group.topic == "Games"]
        for event in self.events:
            if event.kind in GameHistory.kinds:
                scope.shared(GameHistory).see(event, True)
        return {figure.key: getattr(group, figure.key)() for group in groups for figure in group.figures()}
