import gzip
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import folkmoot
from ledgers.errors import SetupError
from ledgers.runfile import database, tables
from ledgers.runfile.reader import RunReader
from ledgers.runfile.writer import RunWriter
from tests.ledgers.runfile.keep import KEPT, what_it_says
from tests.ledgers.runfile.scribe import woke

NEXT_MIGRATION = """
from alembic import op
revision, down_revision = "{next}", "{current}"
def upgrade():
    op.execute("CREATE TABLE weather (t FLOAT)")
    op.execute("{statement}")
"""


def layout(path):
    with closing(sqlite3.connect(path)) as connection:
        ask = lambda query: connection.execute(query).fetchall()  # noqa: E731
        parts = ask("SELECT type, name FROM sqlite_master WHERE name NOT LIKE '%alembic%'")
        return {name: ask(f"PRAGMA {kind}_info({name})") for kind, name in parts} | {
            "stamps": [ask("PRAGMA user_version"), ask("PRAGMA application_id"), ask("SELECT * FROM alembic_version")]
        }


@pytest.mark.parametrize("number", range(1, tables.FORMAT + 1))
def test_a_kept_run_of_each_format_reads_as_it_did_and_resumes(tmp_path, number):
    (tmp_path / "run.db").write_bytes(gzip.decompress((KEPT / f"format-{number}.db.gz").read_bytes()))
    run = folkmoot.open_run(tmp_path)
    assert RunReader(tmp_path).format == number
    assert what_it_says(run) == json.loads((KEPT / f"format-{number}.json").read_text())
    assert run.status()["state"] == "paused" and run.audit().passed
    past = list(run.events())
    longer = list(folkmoot.resume(run, model="baseline").events())
    assert longer[: len(past)] == past != longer
    assert run.status()["state"] == "finished" and run.audit().passed


def test_the_migrations_build_the_file_that_a_new_run_gets(writer, folder, tmp_path):
    database.upgrade(tmp_path / "migrated.db")
    assert layout(tmp_path / "migrated.db") == layout(folder / "run.db")


@pytest.fixture
def next_format(writer, tmp_path, monkeypatch):
    """Makes the run at hand an old one, by adding a format whose migration runs this statement."""
    writer.append(woke(1))
    writer.close()

    def add(statement):
        migrations = shutil.copytree(database.MIGRATIONS, tmp_path / "100% migrations")
        script = NEXT_MIGRATION.format(next=tables.FORMAT + 1, current=tables.FORMAT, statement=statement)
        (migrations / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(database, "MIGRATIONS", migrations)
        monkeypatch.setattr(tables, "FORMAT", tables.FORMAT + 1)

    return add


def test_an_older_file_is_upgraded_by_a_writer_but_only_in_a_copy_by_a_reader(next_format, folder):
    next_format("UPDATE events SET actor = 'v999'")
    before = (folder / "run.db").read_bytes()
    assert list(RunReader(folder).events()) == [woke(1, "v999")]
    assert (folder / "run.db").read_bytes() == before
    RunWriter.reopen(folder).close()
    assert (RunReader(folder).format, RunReader(folder).last_event()) == (tables.FORMAT, woke(1, "v999"))


def test_an_upgrade_that_fails_changes_nothing(next_format, folder):
    next_format("DROP TABLE no_such_table")
    before = layout(folder / "run.db")
    with pytest.raises(SetupError):
        RunWriter.reopen(folder)
    assert layout(folder / "run.db") == before


def test_a_run_of_format_1_is_read_whole_in_a_read_only_folder_and_stays_as_it_was(tmp_path):
    stored = gzip.decompress((KEPT / "format-1.db.gz").read_bytes())
    (path := tmp_path / "run.db").write_bytes(stored)
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as connection:
        rows = connection.execute("SELECT * FROM attempts ORDER BY id").fetchall()
    path.chmod(0o444)
    tmp_path.chmod(0o555)
    try:
        assert [tuple(each) for each in RunReader(tmp_path).attempts()] == [(*row, 0, 0, None, None) for row in rows]
        assert folkmoot.open_run(tmp_path).audit().passed
        assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], stored)
    finally:
        tmp_path.chmod(0o755)
