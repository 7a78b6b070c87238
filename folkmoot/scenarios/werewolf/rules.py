"""What a table agrees on before it plays."""

from collections.abc import Collection, Iterable
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from folkmoot.scenarios.werewolf.events import Phase, Role
from ledgers.events.base import Plain

Side: TypeAlias = Literal["village", "wolves"]
MOST_PLAYERS = 16
"""As many as can sit within earshot of each other."""
PHASES: tuple[Phase, ...] = get_args(Phase)
"""In the order of a day and its night."""
SPOKEN: tuple[Phase, ...] = ("talk", "confer")
BY_DAY: tuple[Phase, ...] = ("talk", "vote")
PURPOSES: dict[Phase, str] = {phase: f"ww_{phase}" for phase in PHASES} | {"talk": "ww_speak"}
"""The purposes under which each phase's calls are recorded."""
BELIEFS = "ww_beliefs"
"""That of the call which asks what a player believes, beside its choice in one of these phases."""
WITH_BELIEFS: tuple[Phase, ...] = ("vote", "attack")
RESULT_OF: dict[str, str] = {"seer": "divination", "medium": "medium"}


class WerewolfRules(Plain):
    first_divination: bool = True
    """The seer divines once before day 1."""
    rounds: Annotated[int, Field(ge=0, le=10)] = 2
    """Rounds of speech in a day."""
    first_speaker: Literal["after_victim", "first_seat"] = "after_victim"
    """Where a round starts. After a night without a victim, it starts at the first seat."""
    public_votes: bool = False
    """Whether players are told who voted for whom. If not, only the counts are announced."""
    self_votes: bool = True
    """Players may vote for themselves."""
    ties: Literal["lot", "nobody"] = "lot"
    """Who is executed after a tied vote. The wolves' ties are always drawn by lot."""
    reveal_roles: bool = False
    """The role of whoever dies is announced."""
    self_guard: bool = False
    """A bodyguard may guard itself."""
    attack_madman: bool = True
    """Whether the wolves may attack the madman. If not, they are told who it is."""
    confer_rounds: Annotated[int, Field(ge=0, le=10)] = 1
    """Rounds of speech among the wolves before each attack, while two or more live."""
    most_days: Annotated[int, Field(ge=1, le=100)] = 20
    """After this many days and nights the game ends without a winner."""


def side_of(role: Role) -> Side:
    return "wolves" if role in ("wolf", "madman") else "village"


def winner_among(wolves: int, living: int) -> Side | None:
    return "village" if not wolves else "wolves" if wolves >= living - wolves else None


def targets(rules: WerewolfRules, phase: Phase, me: str, living: Iterable[str], allies: Collection[str]) -> list[str]:
    """It takes only what the chooser knows, so a menu gives nothing away."""
    may_choose_self = rules.self_votes if phase == "vote" else phase == "guard" and rules.self_guard
    spared = allies if phase == "attack" else ()
    return [who for who in living if who not in spared and (who != me or may_choose_self)]
