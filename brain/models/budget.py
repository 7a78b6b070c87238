"""The budget: a hard cap on what is spent, held and in flight together."""

import math
from dataclasses import dataclass

from ledgers.errors import RunPaused
from ledgers.runfile.rows import Attempt

DEFAULT_BUDGET_USD = 5.0
_LEAST_ADVISED_USD = 1.0
_ADVISED_WORST_CASES = 10


class OverBudget(RunPaused):
    """The next call could cost more than is left."""


@dataclass
class Budget:
    """The gateway makes one for each run. The dispatcher reserves each attempt's worst case, and settles it later."""

    limit_usd: float
    cost_usd: float = 0.0
    held_usd: float = 0.0
    """Reserved for good, by attempts that may have been billed but reported no usage."""
    in_flight_usd: float = 0.0

    def affords(self, usd: float) -> bool:
        return not usd or self.cost_usd + self.held_usd + self.in_flight_usd + usd <= self.limit_usd

    def reserve(self, attempt: Attempt) -> None:
        self.in_flight_usd += attempt.held_usd

    def settle(self, reserved: Attempt, finished: Attempt) -> None:
        self.in_flight_usd = max(0.0, self.in_flight_usd - reserved.held_usd)
        self.cost_usd += finished.cost_usd
        self.held_usd += finished.held_usd

    def pause_before(self, usd: float) -> OverBudget:
        """The pause for a call that could cost `usd`. It advises a budget that lasts at least as long again."""
        used = self.cost_usd + self.held_usd
        enough = max(2 * self.limit_usd, 2 * used, used + _ADVISED_WORST_CASES * usd, _LEAST_ADVISED_USD)
        held = f", {dollars(self.held_usd)} is held for attempts that reported no usage," if self.held_usd else ""
        return OverBudget(
            f"The budget of {dollars(self.limit_usd)} is used up: {dollars(self.cost_usd)} is spent{held} "
            f"and the next call could cost {dollars(usd)}. Resume with a higher --budget.",
            needs={"budget": math.ceil(enough)},
        )


def dollars(usd: float) -> str:
    return f"${usd:,.2f}" if usd >= 1 or round(usd, 2) == usd else f"${usd:.4f}"
