"""One budget for all the runs of an experiment."""

import math
from collections.abc import Sequence

from analysis.experiments.folder import Trial
from brain.models.budget import DEFAULT_BUDGET_USD
from ledgers.errors import SetupError
from ledgers.runfile.reader import RunReader

_REMOTE_SHARE = 0.1
"""About this share of the budget is allowed to remote workers at once, which limits the cost of losing them all."""
_ROUNDING_USD = 1e-9


class SharedBudget:
    """Divides an experiment's budget into allowances, which each run's own gateway enforces.

    The runner calls `allow` when it starts a run and `release` when the run stops. The open allowances, plus all that
    the other runs have spent or may have spent, never exceed the budget.
    """

    def __init__(self, budget_usd: float, trials: Sequence[Trial], remote_workers: int = 0) -> None:
        self.budget_usd, self._trials, self._is_remote = budget_usd, trials, bool(remote_workers)
        self._largest_usd = budget_usd * (_REMOTE_SHARE / remote_workers if remote_workers else 1)
        self._allowances: dict[Trial, float] = {}
        self._too_little_usd = 0.0
        """The most that a run had left when it could not afford its next call."""

    @property
    def free_usd(self) -> float:
        taken = (
            self._allowances.get(each, each.record.spent_usd) + each.record.lost_usd + each.record.coding_usd
            for each in self._trials
        )
        return self.budget_usd - sum(taken)

    def can_allow(self) -> bool:
        return self.free_usd > self._too_little_usd + _ROUNDING_USD

    def enough_usd(self, shortfall_usd: float) -> float:
        """A budget to suggest for going on. `shortfall_usd` is the most that any run needs for its next call."""
        taken = self.budget_usd - self.free_usd
        room = max(shortfall_usd, 2 * self._too_little_usd) if shortfall_usd else DEFAULT_BUDGET_USD
        return math.ceil(100 * (max(taken, self.budget_usd) + max(room, self.budget_usd))) / 100

    def allow(self, trial: Trial, claimants: int) -> float:
        """Reserve and return the total that the run may spend. `claimants` runs are about to ask, this one included."""
        free = self.free_usd
        share = max(min(free / claimants, self._largest_usd), 2 * self._too_little_usd)
        self._allowances[trial] = allowance = trial.record.spent_usd + min(free, share)
        if self._is_remote:
            trial.record.pledged_usd = allowance
        return allowance

    def release(self, trial: Trial, *, is_synced: bool, ran_out: bool) -> None:
        """Free the unspent part of a run's allowance. `is_synced` says that its local run file is up to date."""
        if is_synced:
            trial.record.pledged_usd = None
        reconcile_spending(trial)
        allowance = self._allowances.pop(trial, trial.record.spent_usd)
        if ran_out:
            self._too_little_usd = max(self._too_little_usd, allowance - trial.record.spent_usd)


def reconcile_spending(trial: Trial) -> None:
    """Update a run's recorded spending from its file. Money that the file cannot account for counts as spent."""
    record, shown = trial.record, _recorded_usd(trial)
    if (unseen := max(record.spent_usd, record.pledged_usd or 0) - shown) > _ROUNDING_USD:
        record.lost_usd += unseen
    record.spent_usd, record.pledged_usd = shown, None


def _recorded_usd(trial: Trial) -> float:
    try:
        spending = RunReader(trial.folder).spending()
    except SetupError:  # there is no file, or a damaged one, which its worker will report
        return 0.0
    return max(0.0, spending.cost_usd - spending.inherited_usd) + spending.held_usd
