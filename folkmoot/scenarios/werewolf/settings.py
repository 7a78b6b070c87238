"""The settings of a game of werewolf."""

from typing import Annotated, get_args

from pydantic import Field

from folkmoot.scenarios.werewolf.events import Role
from folkmoot.scenarios.werewolf.rules import MOST_PLAYERS, WerewolfRules, winner_among
from ledgers.errors import SetupError
from world_configs.settings import FeatureSettings


class WerewolfSettings(WerewolfRules, FeatureSettings):
    table = "werewolf"
    roles: dict[Role, Annotated[int, Field(ge=0, le=MOST_PLAYERS)]] = {
        "wolf": 1,
        "madman": 1,
        "seer": 1,
        "bodyguard": 1,
    }
    """How many there are of each role, dealt by the seed. Unless `villager` is given, the seats left over get that."""
    deal: list[Role] = []
    """The role of each seat, in order. It replaces `roles`."""
    beliefs: bool = True
    """At each vote and attack, a separate call asks the player what it believes. Four of the marks need this."""
    talk_characters: Annotated[int, Field(ge=100, le=1_000_000)] = 8000
    """The room in a prompt for what was said, the latest first. Claims, votes and deaths are always all shown."""
    thought_characters: Annotated[int, Field(ge=100, le=1_000_000)] = 2000
    """The room in a prompt for the player's own earlier thoughts, the latest first."""

    @property
    def most_players(self) -> int:
        """The only number that will do, where the settings list every seat's role."""
        return len(self.deal) or (sum(self.roles.values()) if "villager" in self.roles else MOST_PLAYERS)

    def roles_for(self, players: int, count_key: str = "--villagers") -> list[Role]:
        """One for each seat. Unless they are those of `deal`, they have yet to be shuffled."""
        if not 3 <= players <= MOST_PLAYERS:
            raise SetupError(f"Werewolf is for 3 to {MOST_PLAYERS} players, not {players}. Change {count_key}.")
        key = "werewolf.deal" if self.deal else "werewolf.roles"
        roles = list(self.deal) or [role for role in get_args(Role) for _ in range(self.roles.get(role, 0))]
        if not self.deal and "villager" not in self.roles:
            roles += ["villager"] * (players - len(roles))
        if len(roles) != players:
            raise SetupError(f'"{key}" has {len(roles)} roles for {players} players. Change it, or {count_key}.')
        if winner_among(wolves := roles.count("wolf"), players):
            raise SetupError(
                f'With {wolves} wolves among {players} players the game is won before it begins. Give "{key}" '
                f"from 1 to {(players - 1) // 2} wolves."
            )
        if not self.attack_madman and roles.count("madman") > 1:
            raise SetupError(
                f'The wolves could be left with only madmen, whom they may not attack. Give "{key}" one madman, '
                'or turn "werewolf.attack_madman" on.'
            )
        return roles
