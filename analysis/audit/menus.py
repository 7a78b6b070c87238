"""Rule 4: what is offered can be done, and its order is random."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.calls import CallKey
from ledgers.events import Event, notes, percepts
from ledgers.runfile.packing import read_back

FALSE_ALARM_RATE = 1e-10
"""The most that the chance can be of one `OrderTest` objecting to a fair shuffle, in a run of any length."""
_EXACT_ORDER_PAYS = [0.1 + 0.9 * math.factorial(size) for size in range(21)]
"""By the length of the list. A bet on an exact order keeps a tenth back, and stakes the rest at fair odds."""
_LEARNING_RATE = 0.05
_MENUS_TESTED_WHOLE = 100
"""After these, to save time, only the first option with several targets is tested in each menu."""
_KNOWABLE = ("lacks_items", "lacks_tool", "not_hungry")


def split_label(label: str) -> tuple[str, str | None]:
    """The option and the target of a menu label."""
    option, _, target = label.partition(": ")
    return option, target or None


def choices_in(schema: Any, field_name: str) -> list[Any]:
    """The values that a request's schema allows for one field of the answer, in the order shown."""
    return list(schema.get("properties", {}).get(field_name, {}).get("enum", ()))


@dataclass(slots=True)
class _Bets:
    """What each bet on one group of lists has won so far."""

    on_sorted: float = 0.0
    on_repeated: float = 0.0
    on_biased: float = 0.0
    at_most: float = 0.0
    """What `on_sorted` would be if every list had been sorted."""
    leads: dict[str, float] = field(default_factory=dict)
    """For each item, how often lately it was first, out of the times that it was first or last."""


class OrderTest:
    """Tests that lists are in a random order, without knowing how they were shuffled.

    It makes three bets on each list, at odds that are fair if every order is equally likely: that the list is sorted,
    that it repeats the order of the one before, and that an item which has tended to come first, or last, does so
    again. Winnings are staked again, and all the fresh stakes of a run add up to 1. By Ville's inequality, the chance
    that fair bets ever turn 1 into N is at most 1/N. So winning 1/FALSE_ALARM_RATE is a breach.

    Until the lists are enough for sorted ones to have won that much, it counts no check and reports itself untested.
    """

    def __init__(self, rule: Rule, what: str) -> None:
        self._rule, self._why = rule, f"the order of {what} is not random: it is sorted, repeated or biased"
        self._too_few = f"whether {what} were shuffled, as there were too few to tell"
        self._groups: defaultdict[str, _Bets] = defaultdict(_Bets)
        self._previous: dict[tuple[str, str | None], list[str]] = {}
        self._count, self._has_enough = 0, False

    def see(self, event: Event | None, items: Sequence[str], group: str = "", series: str | None = None) -> None:
        """Each `group` has bets of its own. A list is compared with the one before it of its group and `series`."""
        shown = list(items)
        if len(shown) < 2:
            return
        self._count += 1
        stake = 1 / (3 * self._count * (self._count + 1))  # later lists get a stake too, so a late fault is found
        bets, previous = self._groups[group], self._previous.get((group, series), [])
        self._previous[group, series] = shown
        bets.on_sorted = (bets.on_sorted + stake) * _payout(shown, sorted(shown))
        shared = set(shown).intersection(previous).__contains__
        bets.on_repeated = (bets.on_repeated + stake) * _payout([*filter(shared, shown)], [*filter(shared, previous)])
        first, last = bets.leads.get(shown[0], 0.5), bets.leads.get(shown[-1], 0.5)
        bets.on_biased = (bets.on_biased + stake) * (1 + first - last)
        bets.leads[shown[0]], bets.leads[shown[-1]] = first + _LEARNING_RATE * (1 - first), last * (1 - _LEARNING_RATE)
        is_fair = max(bets.on_sorted, bets.on_repeated, bets.on_biased) < 1 / FALSE_ALARM_RATE
        if not self._has_enough:
            bets.at_most = (bets.at_most + stake) * _payout(shown, shown)
            self._has_enough = bets.at_most >= 1 / FALSE_ALARM_RATE or not is_fair
            (self._rule.untested.discard if self._has_enough else self._rule.untested.add)(self._too_few)
        if self._has_enough and not self._rule.require(is_fair, event, self._why):
            bets.on_sorted = bets.on_repeated = bets.on_biased = 0.0


def _payout(shown: list[str], guessed: list[str]) -> float:
    return _EXACT_ORDER_PAYS[min(len(shown), 20)] if shown == guessed else 0.1


class FairMenus(Rule):
    """Each menu has no label twice, and is the one in the recorded request. Over the run, the order of options and of
    targets is not sorted, repeated or biased. No action fails at once for a reason that lay in the villager's own
    hands or stomach when the menu was made."""

    number = 4
    rule = "An offered option can be carried out, as far as the villager knows. Menu order is shuffled by seed."
    unseen = "whether the options that were not chosen could have been carried out"

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._changed_since_menu: set[str | None] = set()
        self._menus = 0
        self._options, self._targets = OrderTest(self, "the menus' options"), OrderTest(self, "the menus' targets")
        # Bounded, because a menu that is superseded may never be sent.
        self._unsent: defaultdict[str | None, deque[tuple[Event, notes.Offered]]] = defaultdict(lambda: deque(maxlen=3))

    def on_offered(self, event: Event, data: notes.Offered) -> None:
        self._changed_since_menu.discard(event.actor)
        self._unsent[event.actor].append((event, data))
        if not self.require(0 < len(data.menu) == len(set(data.menu)), event, "the menu is empty or has a label twice"):
            return
        options = [label.partition(": ")[0] for label in data.menu]
        distinct = list(dict.fromkeys(options))
        self._options.see(event, distinct)
        self._menus += 1
        for option in distinct:
            if (count := options.count(option)) > 1:
                start = options.index(option)
                self._targets.see(event, data.menu[start : start + count], option, event.actor)
                if self._menus > _MENUS_TESTED_WHOLE:
                    break

    def on_prompt(self, call: CallKey, sent: bytes) -> None:
        unsent = self._unsent[call.villager]
        for place, (event, offered) in enumerate(unsent):
            if offered.call == call:
                del unsent[place]
                self.require(_was_sent(offered.menu, sent), event, "the menu is not the one in the recorded request")
                return

    def on_items(self, event: Event, _: object) -> None:
        self._changed_since_menu.add(event.actor)

    def on_action_ended(self, event: Event, data: percepts.ActionEnded) -> None:
        if data.result == "failed" and data.seconds < 1 and event.actor not in self._changed_since_menu:
            self.require(data.reason not in _KNOWABLE, event, "the villager could know that this option would fail")


def _was_sent(menu: tuple[str, ...], sent: bytes) -> bool:
    # Finding the usual spelling at the end of the request is several times quicker than parsing its schema.
    usual = '"choice":{"type":"string","enum":["' + '","'.join(menu) + '"]'
    if sent.find(usual.encode(errors="replace"), sent.rfind(b"\xff")) >= 0:
        return True
    return tuple(choices_in(read_back(sent).schema, "choice")) == menu
