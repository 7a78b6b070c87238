"""Whether the village is alive, shows every mechanism, passes its audit and keeps to its tokens.

`python -m benchmarks.village` lives six hours with each of five seeds, then `will-1`, then both with `random`.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import folkmoot
from benchmarks.measuring import command, measured, report
from ledgers.runfile.reader import RunReader

_RUNS = [("village", "baseline", seed) for seed in range(1, 6)]
_RUNS += [("will-1", "baseline", 1), ("village", "random", 1), ("will-1", "random", 1)]
_MECHANISMS = ("trespass", "forgiveness", "killing", "burial", "marriage", "birth", "kept", "broken", "voyage")
_SOCIAL = ("meetings_kept", "joint_actions", "exchanges", "invitations", "rules_proposed", "rules_second_hand")
_SOCIAL += ("free_news_second_hand", "ways_followed")
_HOUR = 3600


def hours_lived(run, since):
    signs = {"arrived": 1, "death": -1}
    return sum(signs[event.kind] * (6 * _HOUR - max(since, event.t)) / _HOUR for event in run.events(signs))


def figures_of(folder):
    run = RunReader(folder)
    counts, hours = Counter(run.event_counts()), hours_lived(run, 0)
    counts.update(event.data.outcome for event in run.events(["agreement_settled"]))
    counts["killing"] = sum(event.data.by is not None for event in run.events(["death"]))
    endings = [event.data for event in run.events(["action_ended"])]
    tokens = [call.tokens_in for call in run.calls(since=5 * _HOUR)]
    stats = folkmoot.open_run(folder).stats()
    return {
        "decisions_an_hour": round(counts["decided"] / hours),
        "utterances_an_hour": round(counts["said"] / hours),
        "kinds_done": len({each.intent.option for each in endings if each.result == "done"}),
        "houses": stats["houses"],
        "farms": stats["farms"],
        "failed_at_once": round(
            sum(each.result == "failed" and each.seconds < 1 for each in endings) / len(endings), 4
        ),
        "tokens_a_call_in_hour_6": round(sum(tokens) / max(1, len(tokens))),
        "tokens_a_villager_in_hour_6": round(sum(tokens) / hours_lived(run, 5 * _HOUR)) if tokens else 0,
        "news_hops": stats["news_max_hops"] or 0,
        "name_hops": stats["place_max_hops"],
        **{key: stats[key] for key in _SOCIAL},
        **{name: counts[name] for name in (*_MECHANISMS, "news_told", "agreed")},
    }


def main():
    runs = {}
    for preset, model, seed in _RUNS:
        with tempfile.TemporaryDirectory() as scratch:
            # A breach of the audit exits 1, which ends the benchmark.
            measured(command("run", preset, "--out", Path(scratch), "--model", model, "--seed", seed))
            runs[f"{preset} {model} {seed}"] = figures_of(scratch)
            print(preset, model, seed, runs[f"{preset} {model} {seed}"], file=sys.stderr)
    villages = [figures for name, figures in runs.items() if name.startswith("village baseline")]
    originals = [figures for name, figures in runs.items() if name.startswith("will-1")]
    targets = {
        "60 to 120 decisions an hour": all(60 <= each["decisions_an_hour"] <= 120 for each in villages),
        "30 to 100 utterances an hour": all(30 <= each["utterances_an_hour"] <= 100 for each in villages),
        "15 kinds of action": all(each["kinds_done"] >= 15 for each in villages),
        "houses and farms": all(each["houses"] and each["farms"] for each in villages),
        "under 2% fail at once": all(each["failed_at_once"] < 0.02 for each in villages),
        "2,000 tokens a call": all(each["tokens_a_call_in_hour_6"] <= 2000 for each in villages),
        "240,000 tokens a villager-hour": all(each["tokens_a_villager_in_hour_6"] <= 240_000 for each in villages),
        "every mechanism": all(any(each[name] for each in villages) for name in _MECHANISMS),
        "every means of acting together, in each": all(each[key] for each in villages for key in _SOCIAL),
        "none of those in will-1": all(each[key] is None for each in originals for key in _SOCIAL),
        "three hops": all(max(each[name] for each in villages) >= 3 for name in ("news_hops", "name_hops")),
        "no news or agreements in will-1": not any(each["news_told"] or each["agreed"] for each in originals),
    }
    report(runs, targets)


if __name__ == "__main__":
    main()
