"""The budget: a hard cap on what is spent, held and in flight together."""

from dataclasses import dataclass

from ledgers.errors import RunPaused
from ledgers.runfile.rows import Attempt

DEFAULT_BUDGET_USD = 5.0


class OverBudget(RunPaused):
    """The next call could cost more than is left."""


@dataclass
class Budget:
    budget_usd: float
    cost_usd: float = 0.0
    held_usd: float = 0.0
    """Reserved for good, by attempts that reported no usage."""
    flying_usd: float = 0.0

    def affords(self, usd: float) -> bool:
        return not usd or self.cost_usd + self.held_usd + self.flying_usd + usd <= self.budget_usd

    def reserve(self, attempt: Attempt) -> None:
        self.flying_usd += attempt.held_usd

    def settle(self, reserved: Attempt, finished: Attempt) -> None:
        self.flying_usd = max(0.0, self.flying_usd - reserved.held_usd)
        self.cost_usd += finished.cost_usd
        self.held_usd += finished.held_usd

    def why_not(self, usd: float) -> str:
        held = f", {dollars(self.held_usd)} is held for attempts that reported no usage," if self.held_usd else ""
        return (
            f"The budget of {dollars(self.budget_usd)} is used up: {dollars(self.cost_usd)} is spent{held} "
            f"and the next call could cost {dollars(usd)}. Resume with a higher --budget."
        )


def dollars(usd: float) -> str:
    return f"${usd:,.2f}" if usd >= 1 or round(usd, 2) == usd else f"${usd:.4f}"
