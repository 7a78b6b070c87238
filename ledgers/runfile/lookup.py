"""The questions about calls and checkpoints that both the writer and the reader answer."""

import zlib
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, bindparam, case, func, select

from ledgers.calls import CallKey, Json
from ledgers.runfile.database import damaged
from ledgers.runfile.rows import ADAPTED_SEPARATOR, IN_FLIGHT, Attempt, CallRow, Checkpoint, Spending
from ledgers.runfile.tables import attempts, calls, checkpoints

_UNDER_KEY = (
    select(calls)
    .where(*(calls.c[name] == bindparam(name) for name in CallKey._fields))
    .order_by(calls.c.replaced, calls.c.id.desc())
)
_OF_CALL = select(attempts).where(attempts.c.call == bindparam("call")).order_by(attempts.c.id)


def calls_under(connection: Connection, key: CallKey) -> list[CallRow]:
    """The one that the events rest on comes first."""
    return [CallRow(*row) for row in connection.execute(_UNDER_KEY, key._asdict())]


def attempts_of(connection: Connection, call: int) -> list[Attempt]:
    return [Attempt(*row) for row in connection.execute(_OF_CALL, {"call": call})]


def answer_in(row: Any, path: Path) -> Json | None:
    """The answer in a row of `calls`, or None if the call has none. Raises `SetupError` if it is damaged."""
    if row.state in ("pending", "unanswered") and row.answer is None:
        return None
    with suppress(ValueError, TypeError):
        if row.state == "answered" and isinstance(answer := from_json(row.answer, allow_inf_nan=False), dict):
            return answer
    raise damaged(path, f"the stored answer of call {row.id} is not a JSON object, or does not go with its state")


def newest_checkpoint(connection: Connection, *which: ColumnElement[bool]) -> Checkpoint | None:
    """Damaged ones are passed over."""
    for number in connection.scalars(select(checkpoints.c.id).where(*which).order_by(checkpoints.c.id.desc())).all():
        for _, t, seq, packed in connection.execute(select(checkpoints).where(checkpoints.c.id == number)).all():
            with suppress(zlib.error):
                return Checkpoint(t, seq, zlib.decompress(packed))
    return None


def total(column: Any, when: Any = None) -> ColumnElement[Any]:
    return func.coalesce(func.sum(column if when is None else case((when, column), else_=0)), 0)


def spending(connection: Connection, *which: ColumnElement[bool]) -> Spending:
    counts = select(func.count(), total(1, calls.c.strong), total(1, calls.c.state == "unanswered")).select_from(calls)
    asked, strong, failed = connection.execute(counts.where(*which)).one()
    groups_by = (attempts.c.fault, calls.c.model, attempts.c.served, attempts.c.adapted)
    sums = select(
        *groups_by,
        func.count().label("attempts"),
        total(attempts.c.tokens_in).label("tokens_in"),
        total(attempts.c.tokens_out).label("tokens_out"),
        total(attempts.c.cost_usd).label("cost_usd"),
        total(attempts.c.cost_usd, calls.c.inherited).label("inherited_usd"),
        total(attempts.c.held_usd, ~calls.c.inherited).label("held_usd"),
    ).join_from(attempts, calls, calls.c.id == attempts.c.call)
    groups = connection.execute(sums.where(*which).group_by(*groups_by)).all()
    faults: Counter[str] = Counter()
    served: defaultdict[str, Counter[str]] = defaultdict(Counter)
    adapted: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for group in groups:
        if group.fault not in (None, IN_FLIGHT):
            faults[group.fault] += group.attempts
        if group.served:
            served[group.model][str(group.served)] += group.attempts
        for change in str(group.adapted).split(ADAPTED_SEPARATOR) if group.adapted else ():
            adapted[group.model][change] += group.attempts
    return Spending(
        calls=asked,
        calls_strong=strong,
        calls_failed=failed,
        attempts=sum(group.attempts for group in groups),
        tokens_in=sum(group.tokens_in for group in groups),
        tokens_out=sum(group.tokens_out for group in groups),
        cost_usd=sum((group.cost_usd for group in groups), 0.0),
        inherited_usd=sum((group.inherited_usd for group in groups), 0.0),
        held_usd=sum((group.held_usd for group in groups), 0.0),
        faults=dict(faults),
        served={model: dict(counts) for model, counts in served.items()},
        adapted={model: dict(counts) for model, counts in adapted.items()},
    )
