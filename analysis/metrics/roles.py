"""The roles that villagers declare, against the work that they do."""

import statistics
from collections import Counter
from dataclasses import dataclass, field

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Rows, number, table, text, whole
from analysis.metrics.trades import WORK, trades_in
from analysis.stats.shares import share
from ledgers.events import Event
from ledgers.events.notes import Decided
from ledgers.events.percepts import ActionEnded

FEWEST_ACTIONS = 10


@dataclass
class _Tenure:
    who: str | None
    role: str
    declarations: int = 0
    done: Counter[str] = field(default_factory=Counter)


class RoleMetrics(MetricGroup):
    order = 50
    topic = "Roles"
    kinds = ("decided", "action_ended")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._tenures: dict[tuple[str | None, str], _Tenure] = {}
        self._holds: dict[str | None, _Tenure] = {}
        self._village: Counter[str] = Counter()

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is Decided and data.role:
            self._holds[who] = self._tenures.setdefault((who, data.role.casefold()), _Tenure(who, data.role))
            self._holds[who].declarations += counts
        elif counts and type(data) is ActionEnded and data.result == "done":
            self._village[data.intent.plain_work] += 1
            if who in self._holds:
                self._holds[who].done[data.intent.plain_work] += 1

    def _match(self, tenure: _Tenure) -> tuple[int | None, float | None, float | None, float | None]:
        """Its matching actions, their share, the village's share, and the ratio of the two."""
        work = {option for trade in trades_in(tenure.role) for option in WORK[trade]}
        if not work:
            return None, None, None, None
        own, everyones = (sum(done[option] for option in work) for done in (tenure.done, self._village))
        actions, all_actions = tenure.done.total(), self._village.total()
        return own, share(own, actions), share(everyones, all_actions), share(own * all_actions, everyones * actions)

    @figure(title="Role declarations", per_hour=True, on=("decided",))
    def role_declarations(self) -> int:
        """Decisions in which the villager named a role for itself, whether new or repeated."""
        return sum(tenure.declarations for tenure in self._tenures.values())

    @figure(title="Work in own role, relative to the village")
    def role_work_ratio(self) -> float | None:
        """Whether villagers do the work of the roles that they declare. For each villager and role, the share of its
        completed actions that are that role's work is divided by the same share for the whole village. This is the
        median of those ratios, over roles held for at least ten actions. At 1, a role makes no difference."""
        ratios = [self._match(each)[3] for each in self._tenures.values() if each.done.total() >= FEWEST_ACTIONS]
        known = [ratio for ratio in ratios if ratio is not None]
        return round(statistics.median(known), 6) if known else None

    @table(
        finding=True,
        villager=text("Who declared it."),
        villager_name=NAME,
        role=text("The role, in its own words."),
        declarations=whole("Decisions that named it."),
        actions=whole("Actions done while it was the villager's latest role."),
        commonest=text("The option that it completed most often in that time."),
        trades=text("The trades that the role's words name. Null if they name none."),
        matching=whole("The actions that are the work of those trades."),
        share=number("The matching actions, as a share of its actions."),
        village_share=number("The share of that work in all actions done by anyone."),
        ratio=number("The villager's share, divided by the village's."),
    )
    def roles(self) -> Rows:
        """Each role that a villager declared, beside the work that it did while it held the role. The role with the
        most actions comes first. A fixed list of English, Japanese and Korean words ties a role to trades, and trades
        to options. Work done with or for others counts as the same work done alone."""
        for tenure in sorted(self._tenures.values(), key=lambda tenure: -tenure.done.total()):
            if tenure.declarations or tenure.done:
                commonest = max(tenure.done, key=tenure.done.__getitem__, default=None)
                held = tenure.role, tenure.declarations, tenure.done.total(), commonest
                yield (
                    *self._lives.named(tenure.who),
                    *held,
                    " ".join(trades_in(tenure.role)) or None,
                    *self._match(tenure),
                )
