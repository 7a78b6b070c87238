"""What each entrant of an arena cost, and how often it answered badly."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from analysis.experiments.folder import Trial
from analysis.experiments.plan import ExperimentPlan
from ledgers.errors import SetupError
from ledgers.runfile.reader import RunReader
from ledgers.runfile.rows import BAD_ANSWERS
from world_configs.mind import villager_of


@dataclass
class Bill:
    cost_usd: float = 0.0
    answers: int = 0
    """Every reply, second chances included."""
    invalid: int = 0
    calls: int = 0
    """Those that ended, and were not asked again after a resume."""
    unanswered: int = 0


Bills: TypeAlias = Mapping[tuple[str, str | None], Bill]
"""By entrant and game."""
OpenRun: TypeAlias = Callable[[Trial], RunReader]
"""It raises `SetupError` for a run that has not begun."""


def bills_of(plan: ExperimentPlan, trials: Sequence[Trial], open_run: OpenRun) -> Bills:
    """Every attempt of every run, finished or not, is charged to whoever had the seat."""
    bills: dict[tuple[str, str | None], Bill] = defaultdict(Bill)
    conditions = {each.name: each for each in plan.conditions}
    for trial in trials:
        condition = conditions[trial.condition]
        sides = enumerate(condition.profile.sides_by_seat(condition.by_seed.get(trial.seed, {})), start=1)
        seats = {villager_of(seat): condition.profile.sides.index(side) for seat, side in sides}
        with suppress(SetupError), open_run(trial) as reader:
            players = {}
            for call in reader.calls():
                players[call.id] = player = condition.players[seats.get(call.key.villager, 0)]
                if call.state != "pending" and not call.replaced:
                    bills[player, condition.game].calls += 1
                    bills[player, condition.game].unanswered += call.state == "unanswered"
            for attempt in reader.attempts():
                bill = bills[players[attempt.call], condition.game]
                bill.cost_usd += attempt.cost_usd
                bill.answers += attempt.fault is None or attempt.fault in BAD_ANSWERS
                bill.invalid += attempt.fault in BAD_ANSWERS
    return bills
