"""Werewolf in an arena: one entrant plays the wolves' side and another the village."""

from collections.abc import Mapping, Sequence
from typing import Any

from analysis.profiles import ScenarioProfile, add_profile
from folkmoot.scenarios.werewolf.rules import side_of
from folkmoot.scenarios.werewolf.settings import WerewolfSettings
from ledgers.draws import stream
from world_configs.settings import Settings

_DEAL = "werewolf.deal"


class WerewolfProfile(ScenarioProfile):
    order = 10
    demands = (2, 3, 1, 3, 2, 1, 3)
    sides = ("wolves", "village")

    def deal(self, settings: Settings, seed: int) -> dict[str, Any]:
        """The roles move on by a seat with each seed, so each has had every seat before they are shuffled again."""
        roles = sorted(WerewolfSettings.of(settings).roles_for(settings.villagers))
        shuffle, shift = divmod(seed - 1, len(roles))
        order = stream(shuffle, "arena").sample(roles, len(roles))
        return {_DEAL: order[shift:] + order[:shift]}

    def sides_by_seat(self, deal: Mapping[str, Any]) -> Sequence[str]:
        return [side_of(role) for role in deal.get(_DEAL, ())]


add_profile("werewolf", WerewolfProfile())
