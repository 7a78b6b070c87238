"""The audit of a run. For a report, a second process audits a long log while the rest is worked out."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from pydantic import TypeAdapter

from analysis.audit.auditor import Audit, Auditor
from analysis.logbook import Logbook
from brain.prompts.persona import LANGUAGES
from folkmoot.child_process import ChildProcess, wait_for_parent
from ledgers.runfile.reader import RunReader

WORTH_IT_EVENTS = 40_000


def auditor_of(logbook: Logbook) -> Auditor:
    return Auditor(logbook, " ".join(LANGUAGES.values()))


def audit(logbook: Logbook) -> Audit:
    with logbook.reader:
        auditor = auditor_of(logbook)
        for event in logbook.events():
            auditor.see(event)
        return auditor.close()


@contextmanager
def background_audit(logbook: Logbook) -> Iterator[Callable[[], Audit]]:
    """Gives a function that returns the audit. If the child fails or finds a breach, the log is audited again here."""
    child = None

    def result() -> Audit:
        with suppress(ValueError, OSError):
            found = TypeAdapter(Audit).validate_json(child.read_line() or b"") if child else None
            if found and found.passed and found.events == logbook.last_seq:
                return found
        return audit(logbook)

    with ExitStack() as processes:
        if logbook.finished and logbook.last_seq >= WORTH_IT_EVENTS and not logbook.reader.is_dataset:
            code = f"import gc; gc.set_threshold(500_000); from {__name__} import print_audit; print_audit(sys.argv[1])"
            with suppress(OSError):
                child = processes.enter_context(ChildProcess(code, logbook.reader.folder.absolute(), quiet=True))
        yield result


def print_audit(folder: str) -> None:
    """The child's side."""
    threading.Thread(target=wait_for_parent, daemon=True).start()
    sys.stdout.buffer.write(TypeAdapter(Audit).dump_json(audit(Logbook(RunReader(folder)))) + b"\n")
    sys.stdout.flush()
