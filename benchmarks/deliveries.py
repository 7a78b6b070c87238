"""How often a delivery fails to find its partner: `python -m benchmarks.deliveries [VILLAGERS [HOURS]]`.

The villages are `baseline`'s, in memory, with seeds 1 to 5.
"""

import sys
from collections import Counter

from benchmarks.measuring import report
from tests.folkmoot.engine.rehearsal import Rehearsal


def events_of(seed, villagers, hours):
    """A minute at a time, since a whole village's events and prompts would fill the memory."""
    village = Rehearsal(seed=seed, villagers=villagers)
    for minute in range(1, hours * 60 + 1):
        yield from village.lives(minute * 60).events
        village.events.clear()
        village.requests.clear()


def endings(events):
    """How each delivery ended. A failure says where the partner was, since the dead and the sailed cannot be found."""
    dead, overseas = set(), set()
    for event in events:
        if event.kind == "death":
            dead.add(event.actor)
        elif event.kind == "voyage":
            overseas ^= {event.actor}
        elif event.kind == "action_ended" and event.data.intent.option == "deliver":
            partner, ended = event.data.intent.person, event.data
            is_apart = (partner in overseas) != (event.actor in overseas)
            where = "dead" if partner in dead else "over the sea" if is_apart else "within reach"
            yield f"failed, {ended.reason}, partner {where}" if ended.result == "failed" else ended.result


def main(villagers=32, hours=6):
    seeds = {}
    for seed in range(1, 6):
        seeds[seed] = Counter(endings(events_of(seed, villagers, hours)))
        print(seed, dict(seeds[seed]), file=sys.stderr)
    total = sum(seeds.values(), Counter())
    failed = sum(count for ending, count in total.items() if ending.startswith("failed"))
    share = failed / (failed + total["done"])
    report({"seeds": seeds, "all": total, "failed_share": round(share, 4)}, {"under 5% fail": share < 0.05})


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
