"""The one way to every model. The engine calls it from a single thread."""

import itertools
import math
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from brain.models.budget import DEFAULT_BUDGET_USD, Budget
from brain.models.dispatcher import CallDispatcher
from brain.models.notices import ModelNotice
from brain.models.pending_call import PendingCall
from brain.models.provider import Provider, Trouble
from brain.models.routes import Route, routes_of
from brain.models.verdict import schema_error
from ledgers.calls import Answer, CallKey, Json, Request
from ledgers.errors import FolkmootError
from ledgers.runfile import database, lookup, packing
from ledgers.runfile.reader import RunReader
from ledgers.runfile.rows import BAD_ANSWERS, Attempt, CallRow, Spending
from ledgers.runfile.writer import RunWriter
from world_configs.settings import Settings


class MissingAnswer(FolkmootError):
    """A replay needs an answer that its run never recorded."""

    def __init__(self, key: CallKey, reworded: bool) -> None:
        why = "was recorded with another prompt" if reworded else "has no recorded answer"
        super().__init__(f"Call {key.ordinal} of {key.villager} to {key.purpose} {why}.")
        self.key = key


class Gateway:
    """An answer already in the writer's file is reused if key, request, model and sampling all match.

    So is one in `recorded`, which is then copied to the writer's file. Up to the simulated time `shared_until`, a
    fork's past, `recorded` answers whichever model gave them. With `ask=False` it always does, no model is asked, and
    the writer may be None.
    """

    def __init__(
        self,
        settings: Settings,
        writer: RunWriter | None,
        recorded: RunReader | None = None,
        *,
        ask: bool = True,
        shared_until: float = -math.inf,
        guest: Provider | None = None,
    ) -> None:
        if ask and writer is None:
            raise ValueError("a model is never asked without a run file to record it in")
        self._book = writer.calls if writer else None
        self._recorded = recorded
        self._shared_until = shared_until if ask else math.inf
        self._open: dict[CallKey, PendingCall | Answer | MissingAnswer] = {}
        self._order = itertools.count()
        spent = self._book.spending() if self._book else Spending()
        self.calls = spent.calls
        """How many calls the run has made, over all its resumes."""
        budget_usd = DEFAULT_BUDGET_USD if settings.budget is None else settings.budget
        self._budget = Budget(budget_usd, max(0.0, spent.cost_usd - spent.inherited_usd), spent.held_usd)
        self._models: dict[bool | str, tuple[Route, Provider]] = {}
        self._dispatcher: CallDispatcher | None = None
        with ExitStack() as closing:
            if recorded:
                closing.enter_context(recorded)
            if ask and writer:
                self._connect(settings, writer, guest, closing)
            self._closing = closing.pop_all()

    @property
    def cost_usd(self) -> float:
        """What this run has spent, over all its resumes. A fork's inherited calls cost it nothing."""
        return self._budget.cost_usd

    @property
    def held_usd(self) -> float:
        """What attempts that reported no usage may have cost besides."""
        return self._budget.held_usd

    def submit(self, request: Request, t: float) -> None:
        """Ask a model at simulated time `t`. Follow it with `result`."""
        if request.key not in self._open:
            self._open[request.key] = self._begin(request, t)

    def ready(self, key: CallKey) -> bool:
        """Whether `result` would return or raise without waiting."""
        entry = self._open[key]
        return not isinstance(entry, PendingCall) or self._dispatcher is None or self._dispatcher.has_outcome(entry)

    def result(self, key: CallKey, timeout: float | None = None) -> Answer | None:
        """Wait for an answer and hand it over, once. None means that `timeout` passed. Raises `RunPaused`."""
        entry = self._open[key]
        if isinstance(entry, MissingAnswer):
            raise entry
        if isinstance(entry, PendingCall) and self._dispatcher and not self._dispatcher.wait_for(entry, timeout):
            return None
        del self._open[key]
        return entry.answer if isinstance(entry, PendingCall) else entry

    def notices(self) -> list[ModelNotice]:
        """What the user should be told since this was last called. Each is already in the run's journal."""
        return self._dispatcher.notices() if self._dispatcher else []

    def close(self, grace: float = 1.0) -> None:
        """Send nothing more, and give what is in flight `grace` seconds to land. Close the writer afterwards."""
        with self._closing:
            if self._dispatcher:
                self._dispatcher.close(grace)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self, settings: Settings, writer: RunWriter, guest: Provider | None, closing: ExitStack) -> None:
        routes, providers = routes_of(settings), {}
        for route in dict.fromkeys(routes.values()):
            _ = route.price  # an unknown one is an error now, not at the first call
            providers[route] = route.connect(guest)
            closing.callback(providers[route].close)
        self._models = {asker: (route, providers[route]) for asker, route in routes.items()}
        if distant := [route for route, provider in providers.items() if not provider.in_process]:
            self._dispatcher = CallDispatcher(distant, settings, writer, self._budget)

    def _begin(self, request: Request, t: float) -> PendingCall | Answer | MissingAnswer:
        spelt = packing.spell_out(request)
        digest = packing.digest_of(spelt)
        asker = request.key.villager if request.key.villager in self._models else request.strong
        route, provider = self._models.get(asker, (None, None))

        def fits(row: CallRow) -> bool:
            if row.digest != digest:
                return False
            if route and (row.model, row.sampling) == (route.spec, route.sampling):
                return True
            return t <= self._shared_until and row.state != "pending" and not row.replaced

        earlier = self._book.under(request.key) if self._book else []
        row, answer = next(filter(fits, earlier), None), None
        if self._book:
            for other in earlier:
                self._book.check_request(other)
            answer = _stored_answer(row, request, self._book.path) if row else None
        theirs = []
        if self._recorded and row is None:
            theirs = self._recorded.calls_under(request.key)
            for their_row, attempts in theirs:
                self._recorded.check_request(their_row)
                if their_row.state != "pending" and fits(their_row):
                    answer = _stored_answer(their_row, request, self._recorded.folder)
                    row = self._inherit(request, spelt, t, their_row, attempts)
                    break
        if self._book:
            for other in earlier:
                self._book.record(other._replace(replaced=other is not row))
        if row and row.state != "pending":
            return Answer(request.key, answer)
        if not (self._book and route and provider):
            return MissingAnswer(request.key, reworded=any(their_row.digest != digest for their_row, _ in theirs))
        if row:
            bad_answers = sum(attempt.fault in BAD_ANSWERS for attempt in self._book.attempts_of(row))
            row = row._replace(replaced=False)
        else:
            bad_answers, row = 0, self._book.begin_call(request, spelt, digest, t, route.spec, route.sampling)
            self.calls += 1
        return self._ask(PendingCall(request, spelt, route, provider, row, next(self._order), bad_answers))

    def _inherit(self, request: Request, spelt: bytes, t: float, theirs: CallRow, attempts: list[Attempt]) -> CallRow:
        self.calls += 1
        if self._book is None:
            return theirs
        row = self._book.begin_call(request, spelt, theirs.digest, t, theirs.model, theirs.sampling)
        row = row._replace(state=theirs.state, answer=theirs.answer, inherited=True)
        copies = [attempt._replace(id=self._book.begin_attempt(row).id, call=row.id) for attempt in attempts]
        self._book.record(row, *copies)
        return row

    def _ask(self, call: PendingCall) -> PendingCall | Answer:
        assert self._book
        if self._dispatcher and not call.provider.in_process:
            self._dispatcher.submit(call)
            return call
        while call.answer is None:
            attempt, began = self._book.begin_attempt(call.row), time.monotonic()
            reply = call.ask(call.seed)
            if isinstance(reply, Trouble):  # the engine's own thread cannot wait one out
                self._book.record(call.row, call.take_trouble(reply, attempt, time.monotonic() - began))
                raise call.pause_for(reply) from reply
            attempt = call.take_reply(reply, attempt, time.monotonic() - began)
            self._book.record(call.row, attempt)
        return call.answer


def _stored_answer(row: CallRow, request: Request, path: Path) -> Json | None:
    """It fitted the schema when it was recorded, and minds rely on that."""
    answer = lookup.answer_in(row, path)
    if answer is not None and (complaint := schema_error(answer, request.schema)):
        raise database.damaged(path, f"the stored answer of call {row.id} does not fit its schema: {complaint[:200]!r}")
    return answer
