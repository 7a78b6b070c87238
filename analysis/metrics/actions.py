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
    "offered": whole("Decisions whose menu held it."),
    "chosen": whole("Those that chose it."),
    **share_columns("Chosen over offered."),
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

    @figure(per_hour=True, on=("decided",))
    def decisions(self) -> int:
        """Choices from a menu that took effect. Superseded and unanswered menus are left out."""
        return self._decisions

    @figure(per_hour=True, on=("action_ended",))
    def failed_at_once(self) -> int:
        """Chosen options whose action failed in under a second."""
        return self._failed_at_once

    @figure(on=_MENUS)
    def options_offered(self) -> dict[str, int]:
        """For each option, the decisions whose menu held it, however many targets it had."""
        return dict(sorted(sum((each.offered for each in self._by_discontent.values()), Counter[str]()).items()))

    @figure(on=_MENUS)
    def options_chosen(self) -> dict[str, int]:
        """For each option that was offered, the decisions that chose it."""
        ledgers = self._by_discontent.values()
        return {option: sum(each.chosen[option] for each in ledgers) for option in self.options_offered()}

    @figure(on=("action_ended",))
    def actions_done(self) -> dict[str, int]:
        """For each option, the actions that ended as `done`."""
        return dict(sorted(self._done.items()))

    @figure(on=_MENUS)
    def first_option_bias(self) -> float | None:
        """Choices of a menu's first option, over as many as the shuffle would give if position played no part."""
        _, chosen, by_chance = self._at(1)
        return share(chosen, by_chance)

    @table(on=_MENUS, finding=True, option=_OPTION, **_CHOICE, done=whole("Its actions that ended as `done`."))
    def options(self) -> Rows:
        """Offered against chosen for each option, the most chosen first."""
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
        """Offered against chosen for each position in the menu, whatever option the shuffle put there."""
        for position in range(1, max(self._by_length, default=0) + 1):
            offered, chosen, by_chance = self._at(position)
            yield position, *_choice(offered, chosen), share(by_chance, offered)

    @table(
        on=_MENUS,
        finding=True,
        discontent=text("The chooser's highest axis when the menu was offered, or `tied`."),
        option=_OPTION,
        **_CHOICE,
    )
    def options_by_discontent(self) -> Rows:
        """Offered against chosen for each option under each highest discontent, the most chosen first."""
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
        """Offered against chosen for each option at each position in the menu."""
        for position, option in sorted(self._ledger.offered, key=lambda placing: placing[::-1]):
            yield (
                option,
                position,
                *_choice(self._ledger.offered[position, option], self._ledger.chosen[position, option]),
            )


def _choice(offered: int, chosen: int) -> tuple[int | float | None, ...]:
    return offered, chosen, *share_and_interval(chosen, offered)
