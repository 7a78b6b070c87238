"""Noticing a model that has stopped giving valid answers, before its failures reach the village."""

import bisect
from collections import Counter, deque

from brain.models.pending_call import PendingCall, one_line
from ledgers.errors import RunPaused
from ledgers.runfile.rows import Attempt

_UNANSWERED, _AMONG = 12, 15
"""The run pauses when this many are unanswered among that many calls in a row."""
_BAD_REPLIES_BEFORE_BLAME = 4
_CAUSES = {
    "cut_off": "its replies are cut off at the limit of {limit:,} tokens",
    "blocked": "its service filters or refuses the prompts",
    "invalid_json": "its replies are not JSON",
    "wrong_shape": "its replies do not fit the schema",
}


class UnansweredWatch:
    """The dispatcher keeps one for each model.

    Calls are counted in the order in which they were asked, not the one in which they ended. Bad answers end last,
    since they take two attempts, so a few scattered ones would otherwise look like a streak.
    """

    def __init__(self) -> None:
        self._asked = 0
        self._unfinished: list[int] = []
        self._unanswered: list[int] = []
        self._places: dict[PendingCall, int] = {}
        """Of the calls that the engine has not yet taken."""
        self._replies: deque[tuple[PendingCall, Attempt] | None] = deque(maxlen=2 * _AMONG)
        """The latest replies. A valid one is None."""
        self.has_tripped = False

    def on_asked(self, call: PendingCall) -> None:
        self._asked += 1
        self._places[call] = self._asked
        self._unfinished.append(self._asked)

    def on_reply(self, call: PendingCall, attempt: Attempt) -> None:
        self._replies.append(None if call.row.state == "answered" else (call, attempt))
        if call.answer is None:
            return
        place = self._places[call]
        self._unfinished.remove(place)
        if call.row.state == "unanswered":
            bisect.insort(self._unanswered, place)
            first = bisect.bisect_right(self._unanswered, place - _AMONG)
            near = self._unanswered[first : first + 2 * _AMONG]
            self.has_tripped |= any(b - a < _AMONG for a, b in zip(near, near[_UNANSWERED - 1 :], strict=False))

    def holds_back(self, call: PendingCall) -> bool:
        """An unanswered call is kept from the engine while the calls around it could still make it part of a streak."""
        if call.row.state != "unanswered":
            return False
        place = self._places[call]
        nearest = bisect.bisect_right(self._unfinished, place - _AMONG)
        return nearest < len(self._unfinished) and self._unfinished[nearest] < place + _AMONG

    def on_taken(self, call: PendingCall) -> None:
        del self._places[call]

    def untaken_failures(self) -> list[PendingCall]:
        return [call for call in self._places if call.row.state == "unanswered"]

    @property
    def wastes_the_budget(self) -> bool:
        """Whether nearly all the latest replies were bad, though there may be too few of them for a streak."""
        bad = sum(reply is not None for reply in self._replies)
        return bad >= _BAD_REPLIES_BEFORE_BLAME and bad >= 0.9 * len(self._replies)

    def pause(self) -> RunPaused:
        """It names the commonest fault of the latest replies, the server's words and the fix."""
        bad = [reply for reply in self._replies if reply]
        fault = Counter(attempt.fault for _, attempt in bad).most_common(1)[0][0]
        call, attempt = next(reply for reply in reversed(bad) if reply[1].fault == fault)
        route, limit = call.route, call.provider.max_output_tokens
        said = [attempt.detail] if attempt.detail else []
        if attempt.raw and fault != "cut_off":
            said.append(f"it wrote: {one_line(attempt.raw[:120], call.provider)}")
        words = f" ({'; '.join(said)})" if said else ""
        needs: dict[str, object]
        if fault == "cut_off" and route.role and limit >= route.tuning.max_output_tokens:
            setting = f"models.{route.role}.max_output_tokens"
            fix, needs = f"Raise {setting} or lower its thinking", {"settings": {setting: _more_room(limit)}}
        elif fault == "cut_off":
            fix, needs = "Raise its max_output_tokens, lower its thinking or name another model", {}
        else:
            remedy = "Relax the service's filter" if fault == "blocked" else "Make the server follow JSON schemas"
            option = {"cheap": "model", "strong": "strong_model"}.get(route.role or "")
            fix, needs = f"{remedy} or name another model", {option: None} if option else {}
        return RunPaused(
            f"{route.spec} gives no valid answers: {_CAUSES[str(fault)].format(limit=limit)}{words}. {fix}, then "
            "resume, and the open calls are asked again. To let villagers idle instead, set "
            "gateway.pause_on_unanswered=false.",
            needs=needs,
        )


def _more_room(limit: int) -> int:
    return min(max(4 * limit, 8192), 1_000_000)
