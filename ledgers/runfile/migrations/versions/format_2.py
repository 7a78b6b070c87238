"""Attempts gain the model version that was served, what was adapted, and cache writes."""

from alembic import op

revision = "2"
down_revision = "1"

_NEW_COLUMNS = (
    "tokens_written INTEGER NOT NULL DEFAULT 0",
    "written_price FLOAT NOT NULL DEFAULT 0",
    "served TEXT",
    "adapted TEXT",
)


def upgrade() -> None:
    for column in _NEW_COLUMNS:
        op.execute(f"ALTER TABLE attempts ADD COLUMN {column}")
