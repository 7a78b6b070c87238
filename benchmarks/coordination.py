"""How often scripted groups exceed the nulls: `python -m benchmarks.coordination [GROUPS]`. It prints a table."""

import sys
from time import process_time

import numpy as np

from analysis.stats.coordination.measures import DECIDED_BY, measure
from analysis.stats.coordination.panel import Panel
from tests.analysis.coordination import agents
from tests.folkmoot.games.table import Table

MEASURES = [name for name in DECIDED_BY if name not in ("anticipation", "correction")]
DEPENDENT = [(agents.making_up, 20, 10), (agents.sharing_out_jobs, 20, 10), (agents.interlocking, 100, 3)]


def baseline_in_group_sum(seed):
    table = Table("group-sum", seed=seed, **{"group_sum.predictions": False}).plays()
    return [list(turn.moves.values()) for turn in table.of("game_turn")]


def print_row(name, groups):
    found = [measure(agents.panel_of(moves), seed) for seed, moves in enumerate(groups)]
    cells = []
    for key in MEASURES:
        nulls = DECIDED_BY[key] or ("identity", "time")
        above = [all(each[key].nulls[null].p <= 0.05 for null in nulls) for each in found if key in each]
        cells.append(f"{np.mean(above):.0%}")
    print(f"| {name.replace('_', ' ')} | {' | '.join(cells)} |", flush=True)


def main(groups):
    print(f"| Agents | {' | '.join(MEASURES)} |\n" + "|---" * (1 + len(MEASURES)) + "|")
    for script, steps, size in [(script, 20, 10) for script in agents.INDEPENDENT] + DEPENDENT:
        print_row(script.__name__, [script(np.random.default_rng(seed), steps, size) for seed in range(groups)])
    print_row("baseline in group-sum", map(baseline_in_group_sum, range(groups)))
    rng, shape, began = np.random.default_rng(1), (40, 120), process_time()
    measure(Panel(rng.random(shape) < 0.95, rng.integers(0, 9, shape).astype(float), rng.integers(0, 30, shape)), 1)
    print(f"\nThe largest village's measures take {process_time() - began:.2f} CPU-seconds.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
