"""The tables of the current format. A change here needs a migration and a higher `FORMAT`."""

from sqlalchemy import Boolean, Column, Float, Index, Integer, LargeBinary, MetaData, Table, Text, text

FORMAT = 2
"""Kept in `PRAGMA user_version`. It is also the name of the last migration."""
APPLICATION_ID = int.from_bytes(b"Folk", "big")

schema = MetaData()

meta = Table(
    "meta",
    schema,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# No index: one would cost a tenth of the file, and SQLite scans a long run's events in a moment.
events = Table(
    "events",
    schema,
    Column("seq", Integer, primary_key=True),
    Column("t", Float, nullable=False),
    Column("kind", Text, nullable=False),
    Column("actor", Text),
    Column("cause", Text, nullable=False),
    Column("data", Text, nullable=False),
)

calls = Table(
    "calls",
    schema,
    Column("id", Integer, primary_key=True),
    Column("villager", Text, nullable=False),
    Column("purpose", Text, nullable=False),
    Column("ordinal", Integer, nullable=False),
    Column("t", Float, nullable=False),
    Column("model", Text, nullable=False),
    Column("strong", Boolean, nullable=False),
    Column("sampling", Text, nullable=False),
    Column("digest", LargeBinary, nullable=False),
    Column("state", Text, nullable=False),
    Column("answer", Text),
    Column("replaced", Boolean, nullable=False),
    Column("inherited", Boolean, nullable=False),
    Column("previous", Integer),
    Column("request", LargeBinary, nullable=False),
    Index("calls_by_key", "villager", "purpose", "ordinal"),
)

attempts = Table(
    "attempts",
    schema,
    Column("id", Integer, primary_key=True),
    Column("call", Integer, nullable=False),
    Column("began", Float, nullable=False),
    Column("latency", Float),
    Column("fault", Text),
    Column("detail", Text),
    Column("raw", Text),
    Column("thinking", Text),
    Column("tokens_in", Integer, nullable=False),
    Column("tokens_out", Integer, nullable=False),
    Column("counted", Boolean, nullable=False),
    Column("cost_usd", Float, nullable=False),
    Column("held_usd", Float, nullable=False),
    Column("tokens_cached", Integer, nullable=False),
    Column("input_price", Float, nullable=False),
    Column("output_price", Float, nullable=False),
    Column("cached_price", Float, nullable=False),
    Column("tokens_written", Integer, nullable=False, server_default=text("0")),
    Column("written_price", Float, nullable=False, server_default=text("0")),
    Column("served", Text),
    Column("adapted", Text),
    Index("attempts_by_call", "call"),
)

checkpoints = Table(
    "checkpoints",
    schema,
    Column("id", Integer, primary_key=True),
    Column("t", Float, nullable=False),
    Column("seq", Integer, nullable=False),
    Column("state", LargeBinary, nullable=False),
)

notices = Table(
    "notices",
    schema,
    Column("id", Integer, primary_key=True),
    Column("at", Float, nullable=False),
    Column("kind", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("t", Float),
)
