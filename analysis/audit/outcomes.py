"""Rules 7, 9 and 10: outcomes are true, urgent percepts interrupt, and everything ends once."""

from collections import deque

from analysis.audit.indexes import RecentDict
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, percepts, records

ROUNDING_SECONDS = 0.011
"""Logged lengths of time are rounded."""


class OutcomesAreTrue(Rule):
    """Events are numbered without gaps, time never goes back, and causes come first. A deed is witnessed, and words
    are heard, as and when they happened. An action's length is true, and giving is done only once the goods arrived."""

    number = 7
    rule = "Outcomes are reported as they happened, when they happened."

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._seq, self._t = 0, 0.0
        self._gave: set[str | None] = set()
        self._stored: set[str | None] = set()

    def on_event(self, event: Event, _: object) -> None:
        seq, cause = event.seq, event.cause
        in_order = seq == self._seq + 1 and event.t >= self._t and (not cause or max(cause) < seq)
        self.require(in_order, event, "it is out of order, follows a gap, or comes before its cause")
        self._seq, self._t = event.seq, event.t

    def on_witnessed(self, event: Event, data: percepts.Witnessed) -> None:
        found = self.village.cause_of(event, records.Deed)
        same = found and (*told_as(*found)[1:], found[1].at) == (data.verb, data.victim, data.at)
        same = same and found and data.doer in (None, told_as(*found)[0])
        if self.require(same, event, "the deed was not as it was witnessed") and found:
            self.require(data.goods in (None, vars(found[1]).get("goods")), event, "the goods were others")
            self._require_at_once(event, found[0])

    def on_heard(self, event: Event, _: object) -> None:
        if found := self.village.cause_of(event, percepts.Said):
            self._require_at_once(event, found[0])

    def on_gift(self, event: Event, _: object) -> None:
        if not self.village.is_handing_over(event):
            self._gave.add(event.actor)

    def on_chest_seen(self, event: Event, _: object) -> None:
        self._stored.add(event.actor)

    def on_action_began(self, event: Event, _: object) -> None:
        self._gave.discard(event.actor)
        self._stored.discard(event.actor)

    def on_action_ended(self, event: Event, data: percepts.ActionEnded) -> None:
        if began := self.village.acting.get(event.actor):
            self.require(abs(event.t - began.t - data.seconds) < ROUNDING_SECONDS, event, "it took another time")
        if data.result == "done" and data.intent.person and data.intent.goods:
            delivered = self._stored if data.intent.option == "put_in_chest" else self._gave
            self.require(event.actor in delivered, event, "it is called done, but no goods arrived")

    def _require_at_once(self, event: Event, cause: Event) -> None:
        self.require(event.t - cause.t <= self.village.lag_seconds, event, "it was perceived late")


def told_as(event: Event, deed: records.Deed) -> tuple[str | None, str, str | None]:
    """The doer, verb and victim of a deed, as a witness would report it."""
    return *deed.seen_as(event.actor), event.actor if isinstance(deed, records.Death) else deed.victim


class UrgentPerceptsInterrupt(Rule):
    """Nobody witnesses one deed twice. The first blow of an assault reaches its victim as urgent, and so does a death
    to those who see it. The action, conversation or pending decision that an urgent percept finds ends in that
    instant, or within five seconds in Minecraft."""

    number = 9
    rule = "An urgent percept arrives once and interrupts at once."

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._witnessed: RecentDict[tuple[str | None, tuple[int, ...]], bool] = RecentDict()
        self._blows: deque[tuple[Event, str | None]] = deque()
        self._alarms: deque[tuple[Event, set[int]]] = deque()

    def on_attack(self, event: Event, data: records.Attack) -> None:
        if data.first:
            self._blows.append((event, data.victim))

    def on_witnessed(self, event: Event, data: percepts.Witnessed) -> None:
        first = self._witnessed.is_first((event.actor, event.cause[:1]), data.urgent)
        self.require(first, event, "the villager had already witnessed this deed")
        if data.verb in ("killed", "died") and event.actor not in (data.doer, data.victim):
            self.require(data.urgent, event, "a death was not urgent")
        if data.urgent:
            self._alarms.append((event, self._under_way(event.actor)))

    def on_time(self, t: float) -> None:
        overdue = t - self.village.lag_seconds
        while self._blows and self._blows[0][0].t < overdue:
            blow, victim = self._blows.popleft()
            felt = self._witnessed.get((victim, (blow.seq,))) or victim in self.village.died
            self.require(felt, blow, "the victim had no urgent percept of the blow")
        while self._alarms and self._alarms[0][0].t < overdue:
            alarm, begun = self._alarms.popleft()
            self.require(begun.isdisjoint(self._under_way(alarm.actor)), alarm, "the villager carried on as before")

    def _under_way(self, who: str | None) -> set[int]:
        village = self.village
        return {doings[who].seq for doings in (village.acting, village.talking, village.deciding) if who in doings}


class ActionsEndOnce(Rule):
    """An action ends before the villager's next begins, only once, and with the intent it began with. So does each
    menu and each part in a conversation. Death ends them all. Those open when the log ends are in progress."""

    number = 10
    rule = "Each action has exactly one logged ending."

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._deaths: deque[Event] = deque()

    def on_action_began(self, event: Event, _: object) -> None:
        self.require(event.actor not in self.village.acting, event, "the villager's last action never ended")

    def on_action_ended(self, event: Event, data: percepts.ActionEnded) -> None:
        began = self.village.acting.get(event.actor)
        ends_it = began and event.cause[:1] == (began.seq,) and vars(began.data)["intent"] == data.intent
        self.require(ends_it, event, "no such action was under way")

    def on_offered(self, event: Event, _: object) -> None:
        self.require(event.actor not in self.village.deciding, event, "the villager's last menu was never closed")

    def on_joined_talk(self, event: Event, _: object) -> None:
        self.require(event.actor not in self.village.talking, event, "the villager never left its last conversation")

    def on_left_talk(self, event: Event, data: percepts.LeftTalk) -> None:
        joined = self.village.talking.get(event.actor)
        self.require(joined and vars(joined.data)["talk"] == data.talk, event, "it was not in that conversation")

    def on_death(self, event: Event, _: object) -> None:
        self._deaths.append(event)

    def on_time(self, t: float) -> None:
        village = self.village
        while self._deaths and self._deaths[0].t < t - village.lag_seconds:
            death = self._deaths.popleft()
            busy = any(death.actor in doings for doings in (village.acting, village.talking, village.deciding))
            self.require(not busy, death, "what the villager was doing never ended")
