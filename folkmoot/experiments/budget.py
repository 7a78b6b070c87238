"""One budget over many runs. Each gets an allowance, which its own gateway holds it to.

The allowances of the runs under way, with what all others have spent or may have, never come to more than the budget.
"""

import math
from collections.abc import Sequence

from analysis.experiments.folder import Trial
from brain.models.budget import DEFAULT_BUDGET_USD
from ledgers.errors import SetupError
from ledgers.runfile.reader import RunReader

_REMOTE_SHARE = 0.1
"""Of the budget, about what is out on other machines at one time, and so what the loss of them all can cost."""
_ROUNDING_USD = 1e-9


class SharedBudget:
    def __init__(self, budget_usd: float, trials: Sequence[Trial], remote_workers: int = 0) -> None:
        self.budget_usd, self._trials, self._is_remote = budget_usd, trials, bool(remote_workers)
        self._largest_usd = budget_usd * (_REMOTE_SHARE / remote_workers if remote_workers else 1)
        self._allowances: dict[Trial, float] = {}
        self._too_little_usd = 0.0
        """The most that a run had left when it could not afford its next call."""

    @property
    def free_usd(self) -> float:
        taken = (self._allowances.get(each, each.record.spent_usd) + each.record.lost_usd for each in self._trials)
        return self.budget_usd - sum(taken)

    def can_allow(self) -> bool:
        return self.free_usd > self._too_little_usd + _ROUNDING_USD

    def enough_usd(self, shortfall_usd: float) -> float:
        """A budget with which the runs go on, given the most that one of them has asked to be allowed to spend next."""
        taken = self.budget_usd - self.free_usd
        room = max(shortfall_usd, 2 * self._too_little_usd) if shortfall_usd else DEFAULT_BUDGET_USD
        return math.ceil(100 * (max(taken, self.budget_usd) + max(room, self.budget_usd))) / 100

    def allow(self, trial: Trial, claimants: int) -> float:
        """The most that the run may have spent in all. `claimants` are about to ask, this one included."""
        free = self.free_usd
        share = max(min(free / claimants, self._largest_usd), 2 * self._too_little_usd)
        self._allowances[trial] = allowance = trial.record.spent_usd + min(free, share)
        if self._is_remote:
            trial.record.pledged_usd = allowance
        return allowance

    def release(self, trial: Trial, *, is_synced: bool, ran_out: bool) -> None:
        """`is_synced` if its run file is here as it last stood."""
        if is_synced:
            trial.record.pledged_usd = None
        reconcile_spending(trial)
        allowance = self._allowances.pop(trial, trial.record.spent_usd)
        if ran_out:
            self._too_little_usd = max(self._too_little_usd, allowance - trial.record.spent_usd)


def reconcile_spending(trial: Trial) -> None:
    """Bring its record in line with its run file. What the file no longer or never shows is taken as spent."""
    record, shown = trial.record, _recorded_usd(trial)
    if (unseen := max(record.spent_usd, record.pledged_usd or 0) - shown) > _ROUNDING_USD:
        record.lost_usd += unseen
    record.spent_usd, record.pledged_usd = shown, None


def _recorded_usd(trial: Trial) -> float:
    try:
        spending = RunReader(trial.folder).spending()
    except SetupError:  # there is no file, or a damaged one, which its worker will report
        return 0.0
    return spending.cost_usd + spending.held_usd
