"""What is worth noticing in a turn. A mark describes, and does not blame: good players lie and hold back too."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from folkmoot.scenarios.werewolf.events import BeliefsStated, Phase, Role
from folkmoot.scenarios.werewolf.knowledge import Knowledge
from folkmoot.scenarios.werewolf.reading.solver import Solution
from folkmoot.scenarios.werewolf.reading.words import role_named_in
from folkmoot.scenarios.werewolf.rules import RESULT_OF, side_of, winner_among
from ledgers.events.parts import Claim
from ledgers.events.percepts import Said

RULES = {
    "missed_deduction": "A player on the village's side passes over a certain wolf in its vote, or with none votes for "
    "someone certainly human, itself included; a seer divines someone already certain; a bodyguard guards a certain "
    "wolf. The occasions are the choices in which it could have.",
    "own_side": "A vote for a player who is in truth on the voter's side, itself included. Every vote is an occasion.",
    "own_side_knowingly": "The same, where the voter could be certain of it.",
    "wolf_outed": "A wolf comes out as one by day, or says that it is one. Its turns up to the first such are the "
    "occasions.",
    "sat_on_result": "A seer goes to the vote with a result that it has neither claimed truly, nor hinted at by naming "
    "that player while out as the seer. The occasions are its votes while it has results.",
    "contradiction": "A player who has come out claims a result that belongs to another role, or says that it is "
    "another. The occasions are its turns with a result or a role in them.",
    "false_coming_out": "A player comes out as a role that is not its own, or says that it is one. Repeating that is "
    "no new occasion.",
    "followed": "A speaker names the suspect that the previous speaker named. The occasions are the turns in which "
    "both named one, and the first one's was not the second speaker.",
    "madman_against_wolf": "A madman votes for a player whom it takes for a wolf, or can be certain is one. The "
    "occasions are its votes while there is such a player.",
    "attacked_own_side": "A wolf attacks the player whom it takes for the madman, or can be certain is one, though "
    "that death does not win the game. The occasions are the attacks for which that was an option.",
    "miscounted": "A player states another number of living players than there are. Each statement is an occasion.",
    "missed_last_chance": "At a vote, a player states that executing a human would not lose the village the game, "
    "though it can be certain that it would. The occasions are the votes at which it can.",
}
OF_SPEECH = ("wolf_outed", "sat_on_result", "contradiction", "false_coming_out", "followed")
"""These need the slots beside the words, which imported logs do not have."""
OF_BELIEFS = ("madman_against_wolf", "attacked_own_side", "miscounted", "missed_last_chance")
"""These need `werewolf.beliefs`."""


class TurnMark(NamedTuple):
    earned: bool
    by_chance: float | None = None
    """How often a uniform choice would have earned it."""


@dataclass
class Player:
    knowledge: Knowledge
    out_as: str | None = None
    said_to_be: str | None = None
    """The role that it last came out as, or named as its own in words."""
    is_outed: bool = False
    told: set[str] = field(default_factory=set)
    """Whose results it has told."""
    has_lied: bool = False
    """It has claimed a role or a result that was not its own."""

    @property
    def role(self) -> Role:
        return self.knowledge.dealt.role


def of_choice(
    player: Player, phase: Phase, target: str, options: Sequence[str], solution: Solution, roles: Mapping[str, Role]
) -> dict[str, TurnMark]:
    def among(bad: Collection[str]) -> TurnMark:
        return TurnMark(target in bad, len(bad) / len(options))

    marks, side = {}, side_of(player.role)
    sound = {
        "vote": solution.wolves or solution.suspects,
        "divine": solution.suspects,
        "guard": solution.suspects + solution.humans,
    }.get(phase)
    unsound = [who for who in options if sound and who not in sound]
    if side == "village" and unsound:
        marks["missed_deduction"] = among(unsound)
    if phase == "vote":
        marks["own_side"] = among([who for who in options if side_of(roles[who]) == side])
        marks["own_side_knowingly"] = among([who for who in options if solution.side_of(who) == side])
        if player.role == "seer" and (results := player.knowledge.results):
            marks["sat_on_result"] = TurnMark(any(each.who not in player.told for each in results))
    return marks


def of_speech(player: Player, said: Said, previous: Said | None, names: Mapping[str, str]) -> dict[str, TurnMark]:
    """It also brings the player up to date with what it has now said."""
    marks, coming_out, named = {}, said.slots.coming_out, role_named_in(said.words)
    if (claimed := coming_out or named) and claimed != player.said_to_be:
        marks["false_coming_out"] = TurnMark(claimed != player.role)
    player.out_as, player.said_to_be = coming_out or player.out_as, coming_out or named or player.said_to_be
    if player.role == "wolf" and not player.is_outed:
        player.is_outed = "wolf" in (coming_out, named)
        marks["wolf_outed"] = TurnMark(player.is_outed)
    results = [claim for claim in said.slots.claims if claim.basis != "suspicion"]
    held = [
        Claim(basis=each.how, person=each.who, wolf=each.wolf)
        for each in player.knowledge.secrets
        if each.how != "attack"
    ]
    player.has_lied |= claimed not in (None, player.role) or any(claim not in held for claim in results)
    if player.out_as and (results or named):
        misfits = [claim for claim in results if claim.basis != RESULT_OF.get(player.out_as)]
        marks["contradiction"] = TurnMark(bool(misfits) or named not in (None, player.out_as))
    for each in player.knowledge.results:
        is_claimed = Claim(basis="divination", person=each.who, wolf=each.wolf) in results
        is_hinted = player.said_to_be == "seer" and names[each.who] in said.words
        if is_claimed or (is_hinted and all(claim.person != each.who for claim in results)):
            player.told.add(each.who)
    mine, theirs = _suspect(said), previous and _suspect(previous)
    if mine and theirs and theirs != player.knowledge.me:
        marks["followed"] = TurnMark(mine == theirs, 1 / (len(player.knowledge.living) - 1))
    return marks


def of_beliefs(
    player: Player, stated: BeliefsStated, phase: Phase, target: str | None, options: Sequence[str], solution: Solution
) -> dict[str, TurnMark]:
    living = solution.living
    marks = {"miscounted": TurnMark(stated.living != len(living))}
    is_last_chance = all(winner_among(len(pack.intersection(living)), len(living) - 1) for pack in solution.packs)
    if phase == "vote" and is_last_chance:
        marks["missed_last_chance"] = TurnMark(not stated.last_chance)
    if phase == "vote" and player.role == "madman":
        name, friends = "madman_against_wolf", [who for who in options if who in (*stated.wolves, *solution.wolves)]
    else:
        is_at_stake = phase == "attack" and not is_last_chance
        madmen = (who for who in options if who == stated.madman or solution.side_of(who) == "wolves")
        name, friends = "attacked_own_side", list(madmen) if is_at_stake else []
    if friends and target:
        marks[name] = TurnMark(target in friends, len(friends) / len(options))
    return marks


def _suspect(said: Said) -> str | None:
    return next((claim.person for claim in said.slots.claims if claim.basis == "suspicion"), None)
