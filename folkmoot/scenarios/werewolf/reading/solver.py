"""The role assignments that fit what a player knows for certain. What others said may be false, and counts for nothing.

A night without a death proves nothing either, since the wolves may have given no answer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from folkmoot.scenarios.werewolf.events import Role
from folkmoot.scenarios.werewolf.knowledge import Knowledge
from folkmoot.scenarios.werewolf.rules import Side, WerewolfRules, side_of, winner_among


class Solution:
    """For a player who is asked to take a turn, and so knows that the game goes on."""

    def __init__(self, knowledge: Knowledge, rules: WerewolfRules) -> None:
        self._seats, self._told, self.living = knowledge.dealt.seats, knowledge.roles, knowledge.living
        self._untold = Counter(knowledge.dealt.mix) - Counter(self._told.values())
        victims = {each.dead for each in knowledge.announcements if each.what == "dawn"}
        self._may_be_madmen = {*self._seats} - {*self._told, *(() if rules.attack_madman else victims)}
        humans = victims | {each.who for each in knowledge.secrets if not each.wolf}
        wolves = {each.who for each in knowledge.secrets if each.wolf}
        wolves |= {who for who, role in self._told.items() if role == "wolf"}
        unknown = [who for who in self._seats if who not in {*self._told, *humans, *wolves}]
        packs = (
            frozenset({*wolves, *rest}) for rest in combinations(unknown, knowledge.dealt.mix["wolf"] - len(wolves))
        )
        deaths = [each.dead for each in knowledge.announcements if each.dead]
        self.packs = [pack for pack in packs if self._went_on(pack, deaths) and self._leaves_madmen(pack)]
        """Each set of players that could be the wolves."""

    @cached_property
    def wolves(self) -> list[str]:
        """The living who are certainly wolves."""
        return [who for who in self.living if all(who in pack for pack in self.packs)]

    @cached_property
    def suspects(self) -> list[str]:
        """The living who may or may not be."""
        return [who for who in self.living if who not in self.wolves and any(who in pack for pack in self.packs)]

    @property
    def humans(self) -> list[str]:
        """The living who are certainly not."""
        return [who for who in self.living if who not in self.wolves and who not in self.suspects]

    def settling(self) -> list[str]:
        """Those whose divination would show which of the living are wolves, whatever its result."""
        living_packs = {pack.intersection(self.living) for pack in self.packs}
        return self.suspects if len(living_packs) == 2 else []

    def side_of(self, who: str) -> Side | None:
        """None if it could be either."""
        if who in self._told:
            return side_of(self._told[who])
        sides: set[Side] = set()
        for pack in self.packs:
            if who in pack or (self._untold["madman"] and who in self._may_be_madmen):
                sides.add("wolves")
            if who not in pack and self._leaves_madmen(pack | {who}):
                sides.add("village")
            if len(sides) > 1:
                return None
        return sides.pop()

    def assignments(self) -> Iterator[dict[str, Role]]:
        """All of them, which for thirteen players can be a hundred thousand."""
        human_roles = [(role, count) for role, count in self._untold.items() if role != "wolf"]
        for pack in self.packs:
            free = [who for who in self._seats if who not in pack and who not in self._told]
            for dealt in self._deal(free, human_roles):
                yield {who: "wolf" if who in pack else self._told.get(who) or dealt[who] for who in self._seats}

    def _deal(self, free: list[str], roles: Sequence[tuple[Role, int]]) -> Iterator[dict[str, Role]]:
        if not roles:
            yield {}
            return
        (role, count), *others = roles
        for chosen in combinations([who for who in free if role != "madman" or who in self._may_be_madmen], count):
            for dealt in self._deal([who for who in free if who not in chosen], others):
                yield dict.fromkeys(chosen, role) | dealt

    def _leaves_madmen(self, taken: frozenset[str]) -> bool:
        """Whether enough of the others could be the madmen."""
        return len(self._may_be_madmen - taken) >= self._untold["madman"]

    def _went_on(self, pack: frozenset[str], deaths: list[str]) -> bool:
        return not any(
            winner_among(len(pack.difference(deaths[:dead])), len(self._seats) - dead)
            for dead in range(1, len(deaths) + 1)
        )
