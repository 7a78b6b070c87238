"""Getting a long run's audit without waiting for it: from this user's cache, or else from a second process.

A verdict is kept under a digest of the run file's bytes and of the code that judged them, so it can never be taken
for that of another log or of other rules. It stays out of the run's folder, where it would travel to people who have
no reason to believe it.
"""

import gc
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from pydantic import TypeAdapter

from analysis.audit.auditor import Audit
from analysis.keys import key_in
from analysis.logbook import Logbook
from folkmoot.api.review import audit
from folkmoot.api.shadows import python_running
from ledgers.cache import cache_folder
from ledgers.runfile.reader import RunReader

WORTH_IT_EVENTS = 20_000
"""A shorter log is audited sooner than a process starts."""
_MOST_KEPT = 1000
_JUDGES = ("analysis", "brain/prompts", "ledgers", "world_configs", "folkmoot/api")


@contextmanager
def auditing(reader: RunReader) -> Iterator[Callable[[Logbook], Audit]]:
    """Do other work meanwhile, then call what this gives."""
    place = _place_for(reader)
    kept = _kept_at(place)
    with nullcontext() if kept else _second_process(reader) as process:

        def verdict(logbook: Logbook) -> Audit:
            found = _parsed(process.communicate()[0]) if process else kept
            if found is None or found.events < logbook.last_seq:
                found = audit(logbook)
            if place and not kept and place == _place_for(reader):
                _keep_at(place, found)
            return found

        yield verdict


def keep(reader: RunReader, found: Audit) -> None:
    """For the audit that ended a run, once its file is at rest."""
    place, logbook = _place_for(reader), Logbook(reader)
    if place and logbook.finished and logbook.last_seq == found.events:
        _keep_at(place, found)


def audit_for_parent(folder: str) -> None:
    gc.set_threshold(100_000)  # looking for cycles among fresh events takes a tenth of the time, and finds none
    sys.stdout.buffer.write(TypeAdapter(Audit).dump_json(audit(Logbook(RunReader(folder)))))


def _is_long(reader: RunReader) -> bool:
    """An imported log is not audited, so it takes no time."""
    logbook = Logbook(reader)
    return logbook.last_seq >= WORTH_IT_EVENTS and not logbook.imported


def _place_for(reader: RunReader) -> Path | None:
    """None for a short log, and where the file is not the whole log: for a dataset, and while it is being written."""
    side = reader.path.with_name(f"{reader.path.name}-wal")
    with suppress(OSError, RuntimeError):
        if _is_long(reader) and not reader.is_dataset and not (side.exists() and side.stat().st_size):
            with reader.path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
            root = Path(__file__).parents[2]
            for source in sorted(path for package in _JUDGES for path in (root / package).rglob("*.py")):
                digest.update(source.read_bytes())
            return cache_folder() / "audits" / f"{digest.hexdigest()}.json"
    return None


def _kept_at(place: Path | None) -> Audit | None:
    with suppress(OSError):
        return _parsed(place.read_bytes()) if place else None
    return None


def _parsed(text: bytes) -> Audit | None:
    with suppress(ValueError):
        return TypeAdapter(Audit).validate_json(text)
    return None


def _keep_at(place: Path, found: Audit) -> None:
    with suppress(OSError, ValueError):  # it only saves time
        if key_in(content := TypeAdapter(Audit).dump_json(found)):  # a breach quotes its event
            return
        place.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=place.parent, delete=False) as draft:
            draft.write(content)
        Path(draft.name).replace(place)
        for old in sorted(place.parent.iterdir(), key=os.path.getmtime)[:-_MOST_KEPT]:
            old.unlink()


@contextmanager
def _second_process(reader: RunReader) -> Iterator[subprocess.Popen[bytes] | None]:
    process = None
    if _is_long(reader):
        code = python_running(f"from {__name__} import audit_for_parent; audit_for_parent(sys.argv[1])")
        with suppress(OSError):
            process = subprocess.Popen([*code, reader.folder], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        if process:
            with process:
                process.kill()
