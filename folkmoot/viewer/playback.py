"""A reel is a few minutes of the map: where each villager is, what it is doing, and what is said and done."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from folkmoot.viewer.log_query import LogQuery, by, of_kind
from folkmoot.viewer.overview import RunOverview
from folkmoot.viewer.whereabouts import SOMEWHERE, place_in
from ledgers.calls import Json
from ledgers.events import KINDS, Event
from ledgers.events.percepts import ActionBegan, Said
from ledgers.events.records import Deed, Walked

_PLACING = ("arrived", "looked", "action_began", "said", "walked", "named", "moved")
"""The kinds that tell where their actor stands."""
_STATES = {
    "action_began": "action",
    "action_ended": "action",
    "fell_asleep": "asleep",
    "woke": "asleep",
    "joined_talk": "talking",
    "left_talk": "talking",
}
_DEEDS = tuple(name for name, kind in KINDS.items() if issubclass(kind, Deed))
LONGEST_LEG_SECONDS = 300
_LOOK_BACK_SECONDS = 1800
"""Nobody keeps to one action, talk or sleep for longer, unless a day is longer."""
_LINGER_SECONDS = 30
"""How long before a reel something can be said or done and still show in it."""


class PositionSample(NamedTuple):
    t: float
    x: int
    z: int
    walking: bool
    """Whether the villager goes on from here towards the next sample, or stands until then."""


def reel_seconds(founders: int) -> int:
    return max(10, min(300, 9600 // founders))


def reel(log: LogQuery, overview: RunOverview, start: float, end: float, day_seconds: float, last_seq: int) -> Json:
    look_back = max(_LOOK_BACK_SECONDS, day_seconds)
    times = start - look_back, start - _LINGER_SECONDS, end, end + LONGEST_LEG_SECONDS
    long_before, before, upto, beyond = (log.seq_at(t, last_seq) for t in times)
    living = overview.living_between(start, end)

    past = log.each_ones_last(long_before, before, of_kind(*_PLACING, *_STATES), SOMEWHERE)
    for who in living.keys() - {event.actor for event in past if event.kind in _PLACING}:
        past += log.last(living[who].seq - 1, long_before, by(who), of_kind(*_PLACING), SOMEWHERE)
    present = log.first(before, upto, of_kind(*_PLACING, *_STATES, *_DEEDS))
    # A leg is logged when it ends, so one that is under way lies beyond the reel.
    ahead = log.first(upto, beyond, of_kind(Walked.kind))
    under_way = [event for event in ahead if type(event.data) is Walked and event.t - event.data.seconds <= end]

    lives: dict[str | None, list[Event]] = defaultdict(list)
    for event in past + present + under_way:
        lives[event.actor].append(event)
    return {
        "people": {who: {"track": track(lives[who]), **_states(lives[who])} for who in living},
        "speech": [
            {"seq": event.seq, "t": event.t, "who": event.actor, "words": event.data.words}
            for event in present
            if type(event.data) is Said and event.data.in_game != "whispered"
        ],
        "deeds": [
            {"t": event.t, "kind": event.kind, "at": place_in(event)}
            for event in present
            if isinstance(event.data, Deed)
        ],
    }


def track(events: Iterable[Event]) -> list[PositionSample]:
    """Every logged position in order. Only between the two ends of a logged walk is anyone shown on the move."""
    fixes: list[PositionSample] = []
    for event in events:
        data = event.data
        if type(data) is Walked:
            began, on_the_way = round(event.t - data.seconds, 3), []
            while fixes and fixes[-1].t > began:
                on_the_way.append(fixes.pop()._replace(walking=True))
            fixes += [PositionSample(began, data.start.x, data.start.z, True), *reversed(on_the_way)]
            fixes.append(PositionSample(event.t, data.end.x, data.end.z, False))
        elif event.kind in _PLACING and (at := place_in(event)):
            fixes.append(PositionSample(event.t, at.x, at.z, False))
    return fixes


def _states(events: Iterable[Event]) -> dict[str, list[tuple[float, str | bool]]]:
    changes: dict[str, list[tuple[float, str | bool]]] = {state: [] for state in _STATES.values()}
    for event in events:
        if type(event.data) is ActionBegan:
            # An imported log has no endings, and would leave the villager at it for ever.
            changes["action"].append((event.t, bool(place_in(event)) and event.data.intent.option))
        elif event.kind in _STATES:
            changes[_STATES[event.kind]].append((event.t, event.kind in ("fell_asleep", "joined_talk")))
    return changes
