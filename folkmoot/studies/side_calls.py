"""Asking a model outside any run. Calls go through the gateway into a file of their own, so none is paid for twice."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Self

from filelock import FileLock

from analysis.annotations import FILE_NAME, Annotations, read_annotations
from analysis.experiments.folder import write_whole
from analysis.keys import without_keys
from analysis.logbook import Logbook
from brain.models.budget import DEFAULT_BUDGET_USD, OverBudget, dollars
from brain.models.gateway import Gateway
from brain.models.preflight import preflight
from brain.models.routes import routes_of
from ledgers.calls import CallKey, Json, Request
from ledgers.errors import RunPaused, SetupError, quoted
from ledgers.runfile import database, packing
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import RunWriter
from world_configs.loading import Override, parts_of
from world_configs.mind import MindSettings, Seat
from world_configs.settings import Settings
from world_configs.stored import with_changes

FOLDER = "annotation-calls"
_POLL_SECONDS = 0.5
_AGAIN = "Give the same command again to go on: the answers so far are kept."


def settings_for(run: Settings, changes: Sequence[Override]) -> Settings:
    """The run's own cheap model and seats, or else the model that the changes name. The budget is not the run's."""
    for change in changes:
        if parts_of(change)[0] not in ("model", "models", "gateway", "budget"):
            raise SetupError(f"{change.place}: {quoted(change.key)} has no effect here. Set only models or gateway.")
    own: dict[str, object] = {"budget": None, "strong_model": None, "mind": MindSettings()}
    own["seats"] = {number: Seat(model=seat.model) for number, seat in run.seats.items()}
    if model := next((str(each.value) for each in reversed(changes) if each.key == "model"), None):
        # A role's table, with its prices, holds only for the model that had the role.
        role = {run.strong_model: "strong", run.model: "cheap"}.get(model, "")
        tables = {name: table for name, table in run.models.items() if name not in ("cheap", "strong")}
        own |= {"seats": {}, "models": tables | ({"cheap": run.models[role]} if role in run.models else {})}
    settings = with_changes(run.model_copy(update=own), changes)
    return settings.model_copy(update={"strong_model": settings.model})


def require_writable(logbook: Logbook) -> None:
    if logbook.reader.is_dataset:
        raise SetupError(
            f"{logbook.reader.folder} is a dataset, which never changes. Use the run's own folder, or make one with "
            f"`folkmoot fork --at {logbook.end:g}`."
        )


@contextmanager
def annotating(logbook: Logbook) -> Iterator[Annotations]:
    """Yields the run's annotations as they now stand, and saves them afterwards."""
    path = logbook.reader.folder / FILE_NAME
    try:
        with FileLock(path.with_suffix(".lock")):
            annotations = read_annotations(logbook.reader, logbook.meta)
            yield annotations
            write_whole(path, without_keys(annotations.model_dump_json()).encode())
    except OSError as error:
        raise SetupError(f"{path} cannot be written ({error.strerror}). Copy the run to a folder of yours.") from None
    logbook.annotations = annotations


def spent_beside(run: Path) -> float:
    """The most that a run's later interviews and coding have cost."""
    if not (run / FOLDER / database.FILE_NAME).is_file():
        return 0.0
    spending = RunReader(run / FOLDER).spending()
    return spending.cost_usd + spending.held_usd


class SideCalls:
    """Use it in a `with`. The budget of its settings caps all that the file in `folder` has ever spent."""

    def __init__(self, folder: Path, settings: Settings, report: Callable[[str], None]) -> None:
        self._report, self._routes = report, routes_of(settings)
        with ExitStack() as closing:
            is_begun = (folder / database.FILE_NAME).is_file()
            opened = (
                RunWriter.reopen(folder) if is_begun else RunWriter.create(folder, settings.model_dump(mode="json"))
            )
            self._writer = closing.enter_context(opened)
            self._gateway = closing.enter_context(Gateway(settings, self._writer))
            self._closing = closing.pop_all()
        self._before_usd = self.total_usd

    @classmethod
    def beside(cls, logbook: Logbook, settings: Settings, report: Callable[[str], None]) -> Self:
        """For a run's annotations. The budget caps what is spent from now on."""
        for line in preflight(settings):
            report(line.replace("the run pauses", "this stops"))
        folder = logbook.reader.folder
        budget = spent_beside(folder) + (DEFAULT_BUDGET_USD if settings.budget is None else settings.budget)
        return cls(folder / FOLDER, settings.model_copy(update={"budget": budget}), report)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()

    @property
    def total_usd(self) -> float:
        return self._gateway.cost_usd

    @property
    def spent_usd(self) -> float:
        """Since this was opened."""
        return self.total_usd - self._before_usd

    def model_of(self, villager: str) -> str:
        return self._routes.get(villager, self._routes[False]).spec

    def ask(self, requests: Sequence[Request]) -> list[Json | None]:
        """The answers, in order. A request is known by its content, and one that went unanswered is asked anew."""
        keyed = [replace(request, key=self._key_for(request)) for request in requests]
        try:
            for request in keyed:
                self._gateway.submit(request, 0.0)
            answers = {key: self._wait_for(key) for key in dict.fromkeys(request.key for request in keyed)}
        except OverBudget as pause:
            words = f"The budget is used up: {dollars(self.spent_usd)} is spent, and the next call might pass it."
            raise OverBudget(f"{words}\n{_AGAIN} It may need a higher --budget.", needs=pause.needs) from None
        except (RunPaused, KeyboardInterrupt) as stop:
            raise RunPaused(f"{str(stop) or 'Stopped by the user.'}\n{_AGAIN}") from None
        return [answers[request.key] for request in keyed]

    def _key_for(self, request: Request) -> CallKey:
        key, model = request.key, self.model_of(request.key.villager)
        digest = hashlib.sha256(model.encode() + packing.spell_out(request)).digest()
        key = key._replace(ordinal=int.from_bytes(digest[:6], "big"))
        while any(row.state == "unanswered" for row in self._writer.calls.under(key)):
            key = key._replace(ordinal=key.ordinal + 1)
        return key

    def _wait_for(self, key: CallKey) -> Json | None:
        while (answer := self._gateway.result(key, _POLL_SECONDS)) is None:
            for notice in self._gateway.notices():
                self._report(notice.text)
        return answer.value
