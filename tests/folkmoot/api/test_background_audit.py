import folkmoot
from analysis.logbook import Logbook
from folkmoot.api import auditing
from ledgers.runfile.reader import RunReader


def test_another_process_gives_the_same_audit(tmp_path, monkeypatch):
    run = folkmoot.run(out=tmp_path / "run", villagers=3, duration="2m")
    expected = run.audit()
    monkeypatch.setattr(auditing, "WORTH_IT_EVENTS", 0)
    monkeypatch.setattr(auditing, "audit", None)  # so that only the child can give it
    with auditing.background_audit(Logbook(RunReader(run))) as audit:
        assert audit() == expected
