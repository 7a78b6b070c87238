"""Requests, and whether anyone did as asked."""

import math
from collections import defaultdict
from dataclasses import dataclass

from analysis.metrics.actions import ActionMetrics
from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, SEQ, Rows, T, number, table, text, truth, whole
from analysis.stats.shares import share, share_and_interval, share_columns
from ledgers.events import Event
from ledgers.events.notes import Decided
from ledgers.events.parts import Asking
from ledgers.events.percepts import Heard, Said
from ledgers.menus import options_in

_SLOT = "talk.request_slot"
_WINDOW_SECONDS = 300
_HEEDING = ("said", "heard", "decided")


@dataclass
class _OpenRequest:
    said: Event
    asking: Asking
    heard: bool = False
    chosen_before: bool = False
    offered: bool = False
    complied_t: float | None = None


class RequestMetrics(MetricGroup):
    order = 90
    topic = "Requests"
    kinds = _HEEDING
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._menus = scope.shared(PopulationMetrics), scope.shared(ActionMetrics).menus
        self._requests: list[_OpenRequest] = []
        self._latest: dict[str | None, _OpenRequest] = {}
        self._open: defaultdict[str | None, list[_OpenRequest]] = defaultdict(list)
        self._last_chosen: dict[tuple[str | None, str, str | None], float] = {}

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is Decided:
            self._last_chosen[who, data.intent.plain_work, data.intent.person] = event.t
            if self._open[who]:
                self._heed(event, data)
        elif type(data) is Said:
            if data.slots.hands:
                self._last_chosen[who, "give", data.slots.hands.to] = event.t
                self._comply(event, "give", data.slots.hands.to)
            if counts and data.slots.request:
                self._latest[who] = _OpenRequest(event, data.slots.request)
                self._requests.append(self._latest[who])
        elif counts and type(data) is Heard and data.slots.request and data.slots.request.person == who:
            self._hear(event, self._latest.get(data.speaker))

    def _hear(self, event: Event, request: _OpenRequest | None) -> None:
        if request:
            who, asker = event.actor, request.said.actor
            last = max(self._last_chosen.get((who, request.asking.option, at), -math.inf) for at in (None, asker))
            request.heard, request.chosen_before = True, event.t - last <= _WINDOW_SECONDS
            self._open[who].append(request)

    def _heed(self, event: Event, decided: Decided) -> None:
        options = options_in(self._menus[event.actor]) if event.actor in self._menus else []
        for request in self._waiting(event):
            request.offered |= request.asking.option in options
        self._comply(event, decided.intent.plain_work, decided.intent.person)

    def _waiting(self, event: Event) -> list[_OpenRequest]:
        return [request for request in self._open[event.actor] if event.t - request.said.t <= _WINDOW_SECONDS]

    def _comply(self, event: Event, option: str, person: str | None) -> None:
        waiting = self._waiting(event)
        for request in waiting:
            if option == request.asking.option and person in (None, request.said.actor):
                request.complied_t = event.t
        self._open[event.actor] = [request for request in waiting if request.complied_t is None]

    @figure(title="Requests made", needs=_SLOT, per_hour=True, on=("said",))
    def requests_made(self) -> int:
        """Utterances that ask someone to do something, in the request slot."""
        return len(self._requests)

    @figure(title="Requests heard", needs=_SLOT, per_hour=True, on=("said", "heard"))
    def requests_heard(self) -> int:
        """Requests that were heard by the villager who was asked."""
        return sum(request.heard for request in self._requests)

    @figure(title="Requests complied with", needs=_SLOT, per_hour=True)
    def requests_complied(self) -> int:
        """Requests after which the villager who was asked, having heard, chose the requested option within five
        minutes. If the choice is aimed at a person, that must be the asker. Doing the work together with the asker
        counts. For `give`, so does handing goods to the asker during a talk."""
        return sum(request.complied_t is not None for request in self._requests)

    @figure(title="Requests for what was already being done", needs=_SLOT, per_hour=True)
    def requests_chosen_before(self) -> int:
        """Requests whose hearer had already made the requested choice in the five minutes before being asked. This
        shows how much compliance to expect without any asking."""
        return sum(request.chosen_before for request in self._requests)

    @table(
        needs=_SLOT,
        seq=SEQ,
        t=T,
        asker=text("Who asked."),
        asker_name=NAME,
        asked=text("Who was asked."),
        asked_name=NAME,
        option=text("What was asked for."),
        heard=truth("Whether the one asked heard it."),
        offered=truth("Whether a menu then offered it that option within five minutes."),
        complied=truth("Whether the one asked chose that option within five minutes."),
        seconds=number("How long after the request it complied."),
        chosen_before=truth("Whether the one asked had already made that choice in the five minutes before."),
    )
    def requests(self) -> Rows:
        """Each request made in the request slot, and what the villager who was asked did next."""
        for each in self._requests:
            said, seconds = each.said, None if each.complied_t is None else round(each.complied_t - each.said.t, 3)
            people = (*self._lives.named(said.actor), *self._lives.named(each.asking.person))
            followed = (each.heard, each.offered, seconds is not None, seconds, each.chosen_before)
            yield said.seq, said.t, *people, each.asking.option, *followed

    @table(
        needs=_SLOT,
        finding=True,
        option=text("What was asked for, or `all`."),
        heard=whole("Requests that the one asked heard."),
        offered=whole("Those after which a menu offered it the option within five minutes."),
        complied=whole("Those after which it chose the option within five minutes."),
        **share_columns("The requests complied with, as a share of those heard."),
        share_before=number("The share that had made the same choice in the five minutes before being asked."),
    )
    def compliance(self) -> Rows:
        """For each option that was requested, how often the hearer did as asked, beside how often it had just done the
        same without being asked."""
        groups: dict[str, list[_OpenRequest]] = {}
        for request in self._requests:
            for option in ("all", request.asking.option) if request.heard else ():
                groups.setdefault(option, []).append(request)
        for option, heard in sorted(groups.items(), key=lambda group: -len(group[1])):
            complied = sum(each.complied_t is not None for each in heard)
            counted = len(heard), sum(each.offered for each in heard), complied
            before = share(sum(each.chosen_before for each in heard), len(heard))
            yield option, *counted, *share_and_interval(complied, len(heard)), before
