"""Werewolf's figures and tables: those of any game, and those of a game within a village."""

from folkmoot.scenarios.werewolf.reading.metrics import WerewolfMetrics
from folkmoot.scenarios.werewolf.village.metrics import WerewolfVillageMetrics

__all__ = ["WerewolfMetrics", "WerewolfVillageMetrics"]
