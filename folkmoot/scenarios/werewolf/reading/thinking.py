"""How much each turn's player thought, and how much of that it had thought before."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from analysis.logbook import Logbook
from analysis.stats.shares import share
from folkmoot.scenarios.werewolf.reading.game import ReadTurn
from folkmoot.scenarios.werewolf.reading.words import repeats_in


class ThinkingLengths(NamedTuple):
    model: str
    hidden: str
    """What a reasoning model thought before it began its answer."""
    characters: int | None
    """None without an answer."""
    repeats: int
    stretches: int


def thinking_by_turn(logbook: Logbook, turns: Sequence[ReadTurn]) -> dict[int, ThinkingLengths]:
    calls = {call.key: call for call in logbook.reader.calls() if not call.replaced}
    hidden = {attempt.call: attempt.thinking or "" for attempt in logbook.reader.attempts()}
    seen: defaultdict[str, set[str]] = defaultdict(set)
    found = {}
    for turn in turns:
        call, seat = turn.call and calls.get(turn.call), logbook.settings.seat_of(turn.who)
        model = call.model if call else (seat and seat.model) or logbook.settings.model
        before = hidden.get(call.id, "") if call else ""
        text = f"{before} {turn.thought or ''}".strip()
        characters = len(text) if text or turn.thought is not None else None
        found[turn.seq] = ThinkingLengths(model, before, characters, *repeats_in(text, seen[turn.who]))
    return found


def length_and_repetition(thinking: Iterable[ThinkingLengths]) -> tuple[float | None, float | None]:
    known = [each for each in thinking if each.characters is not None]
    length = share(sum(each.characters or 0 for each in known), len(known))
    return length, share(sum(each.repeats for each in known), sum(each.stretches for each in known))
