"""What the analysis needs to know about each scenario. A scenario says it in its folder's `profile.py`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from ledgers.calls import Json
from ledgers.events.games import GameTurn
from ledgers.features import Catalog, Hooks
from world_configs.settings import Settings


class ScenarioProfile(Hooks):
    """Tells the figures, the report and the arena how to treat one scenario. `order` is its place in an arena."""

    has_menus: ClassVar[bool] = False
    """Whether its villagers choose actions from menus."""
    demands: ClassVar[tuple[int, ...]] = ()
    """How much it asks of each of the arena's `ABILITIES`, from 1 to 3. With these, an arena plays it by default."""
    sides: ClassVar[tuple[str, ...]] = ()
    """For a game that is played head to head, the two values that the figure `winner` can have."""

    def deal(self, settings: Settings, seed: int) -> dict[str, Any]:
        """For a game with sides: the changes of settings that fix who sits where in an arena's game on this seed."""
        raise NotImplementedError

    def sides_by_seat(self, deal: Mapping[str, Any]) -> Sequence[str]:
        """The side of each seat under what `deal` returned."""
        return ()

    def is_complete(self, state: Json) -> bool | None:
        """For a game in turns: whether its last state is a success, if it has such a thing."""
        return None

    def mistakes(self, earlier: Sequence[GameTurn], turn: GameTurn) -> Iterator[tuple[str, str, list[str]]]:
        """For a game in turns: each case of miscoordination in this turn, as its kind, its words and its players."""
        return iter(())

    def still_known(self, told: Sequence[str]) -> Sequence[str]:
        """For a game in turns: which of the things that a player has been told bear on its move."""
        return told[-1:]


PROFILES: Catalog[ScenarioProfile] = Catalog("a scenario's profile", "profile")
_DEFAULT = ScenarioProfile()


def add_profile(scenario: str, profile: ScenarioProfile) -> None:
    PROFILES.add(scenario, profile, profile.order)


def profile_of(scenario: str | None) -> ScenarioProfile:
    return PROFILES.get(scenario or "", _DEFAULT)


def counted_as(scenario: str) -> str:
    """A scenario without a profile, such as another package's, has the figures of a village."""
    return scenario if scenario in PROFILES else "village"


def all_sides() -> list[str]:
    return list(dict.fromkeys(side for profile in PROFILES.values() for side in profile.sides))
