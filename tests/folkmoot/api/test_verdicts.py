"""A verdict from the cache or from a second process is the one that an audit would give now."""

import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

import folkmoot
from analysis.logbook import Logbook
from folkmoot.api import audit_cache
from ledgers.runfile.reader import RunReader


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(audit_cache, "WORTH_IT_EVENTS", 0)
    monkeypatch.setenv("FOLKMOOT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def run(cache, tmp_path):
    return folkmoot.run(out=tmp_path / "run", villagers=3, duration="3m")


def verdict_on(run):
    reader = RunReader(run.folder)
    with audit_cache.auditing(reader) as audit:
        return audit(Logbook(reader))


def without_a_second_process(monkeypatch):
    monkeypatch.setattr(audit_cache, "python_running", lambda _: [sys.executable, "-c", "raise SystemExit(1)"])


def test_the_audit_that_ended_a_run_is_not_made_again(run, monkeypatch):
    without_a_second_process(monkeypatch)
    monkeypatch.setattr(audit_cache, "audit", None)
    assert verdict_on(run) == run.audit()


def test_a_changed_log_is_audited_afresh_by_a_second_process(run, monkeypatch):
    with closing(sqlite3.connect(run.folder / "run.db")) as file, file:
        file.execute("UPDATE events SET data = json_set(data, '$.thought', '改竄') WHERE kind = 'decided'")
    monkeypatch.setattr(audit_cache, "audit", None)
    found = verdict_on(run)
    assert not found.passed
    assert found == run.audit()


def test_other_rules_do_not_take_the_old_verdict(run, cache, monkeypatch):
    without_a_second_process(monkeypatch)
    monkeypatch.setattr(audit_cache, "_JUDGES", ("ledgers",))
    verdict_on(run)
    assert len(list(cache.glob("audits/*.json"))) == 2


@pytest.mark.parametrize("mishap", ["damaged", "unwritable"])
def test_with_neither_cache_nor_process_the_log_is_audited_all_the_same(run, cache, monkeypatch, mishap):
    (kept,) = cache.glob("audits/*.json")
    kept.write_text('{"passed": true')
    if mishap == "unwritable":
        shutil.rmtree(cache)
        cache.touch()
    without_a_second_process(monkeypatch)
    assert verdict_on(run) == run.audit()
