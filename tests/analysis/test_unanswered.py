"""When unanswered calls stop a run from being a result."""

import gzip
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

import folkmoot
from analysis.unanswered import count_unanswered
from ledgers.runfile.reader import RunReader
from ledgers.runfile.rows import Spending
from ledgers.runfile.writer import RunWriter

_CALL = """
    INSERT INTO calls (ordinal, model, villager, t, state,
        purpose, strong, sampling, digest, replaced, inherited, request)
    VALUES (?, ?, ?, ?, ?, 'decide', 0, '{}', x'00', 0, 0, x'00')
"""


def judged(*groups, state="unanswered", **stretch):
    """Each group is a model, a villager, its calls, and how many of them went unanswered."""
    rows = [
        (model, who, n, state if n < lost else "answered") for model, who, calls, lost in groups for n in range(calls)
    ]
    with tempfile.TemporaryDirectory() as folder:
        RunWriter.create(Path(folder), {}).close()
        with closing(sqlite3.connect(Path(folder, "run.db"))) as file, file:
            file.executemany(_CALL, [(number, *row) for number, row in enumerate(rows)])
        reader = RunReader(folder)
        reader.spending = lambda *_: Spending(faults={"rate_limit": 50, "cut_off": 9, "blocked": 2})
        return count_unanswered(reader, **stretch)


@pytest.mark.parametrize(
    ("groups", "failure"),
    [
        ([("a", "v001", 100, 10)], None),
        ([("a", "v001", 100, 11)], "11 of 100 calls got"),
        ([("a", "v001", 900, 0), ("b", "v001", 20, 3)], "3 of 20 calls to b got"),
        ([("a", "v001", 900, 0), ("b", "v001", 5, 2)], None),
        ([("a", "v001", 900, 0), ("b", "v001", 1, 1)], "1 of 1 calls to b got"),
        ([("a", "v001", 900, 0), ("a", "v002", 9, 5)], "5 of 9 calls of villager v002 got"),
        ([("a", "v001", 900, 0), ("a", "v002", 10, 5), ("a", "v003", 2, 2)], None),
    ],
)
def test_the_run_each_model_and_each_villager_are_judged(groups, failure):
    found = judged(*groups).failure
    assert found is None if failure is None else found.startswith(failure) and "max_output_tokens" in found


def test_calls_still_out_and_calls_outside_the_stretch_do_not_count():
    assert judged(("a", "v001", 10, 4), state="pending").calls == 6
    assert judged(("a", "v001", 10, 4), since=2, until=5).share == 0.5
    assert (judged().share, judged().failure) == (None, None)


def test_an_imported_run_has_no_share(tmp_path):
    kept = Path(__file__).with_name("importers") / "imported-will-1.db.gz"
    (tmp_path / "run.db").write_bytes(gzip.decompress(kept.read_bytes()))
    run = folkmoot.open_run(tmp_path)
    assert [(each["unanswered_share"], each["is_result"]) for each in (run.stats(), run.status())] == [(None, None)] * 2
