"""What one player knows for certain: a fold over its percepts, the same in its mind and over a log."""

from dataclasses import dataclass, field

from folkmoot.scenarios.werewolf.events import Announced, Role, RoleLearnt, SecretLearnt
from ledgers.events import Data


@dataclass
class Knowledge:
    me: str
    dealt: RoleLearnt
    announcements: list[Announced] = field(default_factory=list)
    secrets: list[SecretLearnt] = field(default_factory=list)

    def observe(self, percept: Data) -> None:
        if type(percept) is Announced:
            self.announcements.append(percept)
        elif type(percept) is SecretLearnt:
            self.secrets.append(percept)

    @property
    def day(self) -> int:
        return self.announcements[-1].day if self.announcements else 0

    @property
    def is_night(self) -> bool:
        return not self.announcements or self.announcements[-1].what == "verdict"

    @property
    def living(self) -> list[str]:
        dead = {each.dead for each in self.announcements}
        return [who for who in self.dealt.seats if who not in dead]

    @property
    def roles(self) -> dict[str, Role]:
        """Those that it has been told."""
        revealed = {each.dead: each.role for each in self.announcements if each.dead and each.role}
        return {self.me: self.dealt.role, **self.dealt.allies, **revealed}

    @property
    def results(self) -> list[SecretLearnt]:
        """A seer's or a medium's."""
        return [secret for secret in self.secrets if secret.how != "attack"]
