"""How a game went, the measures of coordination, and the cases in which it failed."""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from operator import itemgetter
from typing import Any

from analysis.report.markup import prose
from analysis.report.plots import Curve
from analysis.report.report_data import ReportData
from analysis.report.section import Section
from analysis.report.wording import moment, number, percent, spaced
from analysis.stats.coordination.measures import DECIDED_BY, SHUFFLES
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.games import GameTurn

_MOST_CASES, _MOST_TURNS, _LEVEL = 40, 200, 0.05
_TITLES = {
    "duplication": "Several at one chest",
    "revisit": "At an emptied chest",
    "overshoot": "The sum overshot",
    "wrong_way": "The sum went the wrong way",
    "broken_agreement": "Agreements taken to be broken",
    "sought_the_dead": "Actions aimed at the dead",
}
_NARROWER = {
    "broken_agreement": ("agreements_broken", "leaves out those in which a party died before the deadline"),
    "sought_the_dead": ("visits_to_dead", "counts only visits"),
}
"""The figures that a reader would take for the same count, and how each differs."""


class CoordinationSection(Section):
    title = "Coordination"
    kinds = ("game_turn",)
    order = 72

    def __init__(self, run: ReportData) -> None:
        super().__init__(run)
        self._turns: list[GameTurn] = []

    def see(self, event: Event) -> None:
        if isinstance(event.data, GameTurn) and len(self._turns) < _MOST_TURNS:
            self._turns.append(event.data)

    def facts(self) -> Mapping[str, Any] | None:
        measures, kinds = self.run.table("coordination"), self._cases_by_kind()
        if not (measures or kinds or self._turns):
            return None
        return self._game() | {
            "measures": [_in_a_row(each) for each in measures],
            "missing": [spaced(name) for name in DECIDED_BY if name not in map(itemgetter("measure"), measures)],
            "rules": [(spaced(name).capitalize(), prose(self.run.rule(name))) for name in DECIDED_BY],
            "shuffles": SHUFFLES,
            "kinds": kinds,
        }

    def _game(self) -> Json:
        figures, turns, names = self.run.figures, self._turns, self.run.names
        done, shares = figures["completion"], {key: figures[key] for key in ("duplication", "revisits")}
        is_sum = self.run.settings.scenario == "group-sum" and turns
        return {
            "game": bool(turns),
            "tiles": [
                ("completed", None if done is None else bool(done)),
                ("turns", figures["turns"]),
                *((key, percent(share)) for key, share in shares.items() if share is not None),
                ("last error", figures["sum_error"]),
            ],
            "errors": is_sum and Curve("error", [(each.turn, each.state["error"]) for each in turns]),
            "guesses": is_sum
            and [Curve(names[who], [(each.turn, each.moves.get(who)) for each in turns]) for who in names],
            "move_heads": ["Turn", *names.values()],
            "moves": [[each.turn, *(_spelt(each.moves.get(who)) for who in names)] for each in turns],
        }

    def _cases_by_kind(self) -> list[Json]:
        cases: defaultdict[str, list[list[Json]]] = defaultdict(list)
        for _, rows in itertools.groupby(self.run.table("miscoordination"), itemgetter("case")):
            parts = list(rows)
            cases[parts[0]["kind"]].append(parts)
        return [
            {
                "title": _TITLES[kind],
                "count": len(found),
                "narrower": _NARROWER.get(kind),
                "cases": list(map(_case, found[:_MOST_CASES])),
            }
            for kind, found in cases.items()
        ]


def _spelt(move: object) -> object:
    return move.removeprefix("take: ") if isinstance(move, str) else move


def _case(parts: list[Json]) -> Json:
    first, people = parts[0], ", ".join(part["villager_name"] for part in parts)
    when = f"Turn {first['turn']}" if first["turn"] else moment(first["t"])
    return {"caption": f"{when}: {first['what']} ({people})", "parts": parts}


def _in_a_row(measure: Json) -> list[object]:
    cells: list[object] = [spaced(measure["measure"]).capitalize(), measure["value"]]
    for null in ("identity", "time"):
        low, high, p = (measure[f"{null}_{part}"] for part in ("low", "high", "p"))
        cells += [f"{number(low)} to {number(high)}", f"{p:.2f}"]
    if measure["p"] is None:
        return [*cells, "Describes only"]
    nulls = DECIDED_BY[measure["measure"]]
    named = "both shuffles" if len(nulls) > 1 else f"the {nulls[0]} shuffles"
    return [*cells, f"{'Above' if measure['p'] <= _LEVEL else 'Not above'} {named}"]
