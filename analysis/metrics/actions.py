"""What villagers were offered, what they chose, and how it went."""

from collections import Counter, defaultdict

from analysis.metrics.base import WITH_MENUS, MetricGroup, MetricScope, figure
from analysis.metrics.tables.table import Columns, Rows, number, table, text, whole
from analysis.stats.shares import share, share_and_interval, share_columns
from ledgers.events import Event
from ledgers.events.notes import Decided, Offered
from ledgers.events.percepts import ActionEnded
from ledgers.menus import MenuLedger, options_in

AT_ONCE_SECONDS = 1.0
_MENUS = ("offered", "decided")
_OPTION = text("The option.")
_POSITION = whole("Its place in the menu, from 1. An option's targets stand together and take one place.")
_CHOICE: Columns = {
    "offered": whole("Decisions in which it was on the menu."),
    "chosen": whole("Decisions that chose it."),
    **share_columns("The times chosen, divided by the times offered."),
}


def highest(discontent: tuple[int, ...]) -> int | None:
    """The place of the highest axis, or None in a tie."""
    most = max(discontent, default=0)
    return discontent.index(most) if discontent.count(most) == 1 else None


class ActionMetrics(MetricGroup):
    order = 40
    topic = "Decisions"
    kinds = ("offered", "decided", "action_ended")
    played_in = WITH_MENUS

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self.menus: dict[str | None, Offered] = {}
        """Each villager's latest."""
        self._by_discontent: defaultdict[int | None, MenuLedger[str]] = defaultdict(MenuLedger)
        self._by_length: defaultdict[int, Counter[int]] = defaultdict(Counter)
        """For each length of menu, the choices at each position."""
        self._decisions = 0
        self._done: Counter[str] = Counter()
        self._failed_at_once = 0

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if type(data) is Offered:
            self.menus[event.actor] = data
        elif counts and type(data) is Decided:
            self._decisions += 1
            if offered := self.menus.get(event.actor):
                options, chosen = options_in(offered), data.intent.option
                self._by_discontent[highest(offered.discontent)].enter(options, chosen)
                if chosen in options:
                    self._by_length[len(options)][options.index(chosen) + 1] += 1
        elif counts and type(data) is ActionEnded:
            if data.result == "done":
                self._done[data.intent.option] += 1
            self._failed_at_once += data.result == "failed" and data.seconds < AT_ONCE_SECONDS

    def _at(self, position: int) -> tuple[int, int, float]:
        """The menus that reach this position, the choices there, and as many as chance would put there."""
        reaching = {length: choices for length, choices in self._by_length.items() if length >= position}
        offered = sum(choices.total() for choices in reaching.values())
        chosen = sum(choices[position] for choices in reaching.values())
        return offered, chosen, sum(choices.total() / length for length, choices in reaching.items())

    @figure(title="Decisions", per_hour=True, on=("decided",))
    def decisions(self) -> int:
        """Choices from a menu that took effect. A menu does not count if it got no valid answer, or if a newer one
        replaced it first."""
        return self._decisions

    @figure(title="Actions that failed at once", per_hour=True, on=("action_ended",))
    def failed_at_once(self) -> int:
        """Chosen actions that failed in under a second."""
        return self._failed_at_once

    @figure(title="Times offered", on=_MENUS)
    def options_offered(self) -> dict[str, int]:
        """For each option, the number of decisions in which it was on the menu. An option with several targets counts
        once for a menu."""
        return dict(sorted(sum((each.offered for each in self._by_discontent.values()), Counter[str]()).items()))

    @figure(title="Times chosen", on=_MENUS)
    def options_chosen(self) -> dict[str, int]:
        """For each option that was offered, the number of decisions that chose it."""
        ledgers = self._by_discontent.values()
        return {option: sum(each.chosen[option] for each in ledgers) for option in self.options_offered()}

    @figure(title="Actions completed", on=("action_ended",))
    def actions_done(self) -> dict[str, int]:
        """For each option, the number of its actions that were completed (that ended as `done`)."""
        return dict(sorted(self._done.items()))

    @figure(title="Bias toward the first option", on=_MENUS)
    def first_option_bias(self) -> float | None:
        """How often the first option on a menu was chosen, divided by how often it would be if position made no
        difference. Menus are shuffled, so 1 means no bias."""
        _, chosen, by_chance = self._at(1)
        return share(chosen, by_chance)

    @table(on=_MENUS, finding=True, option=_OPTION, **_CHOICE, done=whole("Its actions that were completed."))
    def options(self) -> Rows:
        """For each option, how often it was offered and how often it was chosen. The most chosen comes first."""
        offered, chosen = self.options_offered(), Counter(self.options_chosen())
        for option in sorted({*offered, *self._done}, key=lambda option: (-chosen[option], option)):
            yield option, *_choice(offered.get(option, 0), chosen[option]), self._done[option]

    @table(
        on=_MENUS,
        finding=True,
        position=_POSITION,
        **_CHOICE,
        by_chance=number("The share to expect if position played no part: the mean of one over the menu's length."),
    )
    def positions(self) -> Rows:
        """For each position in the menu, how often an option stood there and how often it was chosen. Menus are
        shuffled, so this shows the effect of position alone."""
        for position in range(1, max(self._by_length, default=0) + 1):
            offered, chosen, by_chance = self._at(position)
            yield position, *_choice(offered, chosen), share(by_chance, offered)

    @table(
        on=_MENUS,
        finding=True,
        discontent=text("The chooser's highest kind of discontent when the menu was offered, or `tied`."),
        option=_OPTION,
        **_CHOICE,
    )
    def options_by_discontent(self) -> Rows:
        """How often each option was offered and chosen, split by which kind of discontent was highest in the chooser.
        The most chosen comes first."""
        rows = [
            ("tied" if place is None else self.scope.logbook.axes[place], option, offered, ledger.chosen[option])
            for place, ledger in self._by_discontent.items()
            for option, offered in ledger.offered.items()
        ]
        for axis, option, offered, chosen in sorted(rows, key=lambda row: (-row[3], row)):
            yield axis, option, *_choice(offered, chosen)


class MenuPositionMetrics(MetricGroup):
    """Separate from `ActionMetrics`, so that it is computed only when its table is asked for."""

    order = 154
    kinds = ("decided",)
    played_in = WITH_MENUS

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._menus = scope.shared(ActionMetrics).menus
        self._ledger: MenuLedger[tuple[int, str]] = MenuLedger()

    def see(self, event: Event, counts: bool) -> None:
        if counts and type(event.data) is Decided and (offered := self._menus.get(event.actor)):
            options, chosen = options_in(offered), event.data.intent.option
            if chosen in options:
                self._ledger.enter(enumerate(options, start=1), (options.index(chosen) + 1, chosen))

    @table(on=_MENUS, option=_OPTION, position=_POSITION, **_CHOICE)
    def options_by_position(self) -> Rows:
        """How often each option was offered and chosen at each position in the menu."""
        for position, option in sorted(self._ledger.offered, key=lambda placing: placing[::-1]):
            yield (
                option,
                position,
                *_choice(self._ledger.offered[position, option], self._ledger.chosen[position, option]),
            )


def _choice(offered: int, chosen: int) -> tuple[int | float | None, ...]:
    return offered, chosen, *share_and_interval(chosen, offered)
