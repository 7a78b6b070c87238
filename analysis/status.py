"""How a run stands."""

from typing import Any

from analysis import provenance
from analysis.logbook import Logbook
from analysis.unanswered import count_unanswered
from ledgers.clock import day_number
from ledgers.runfile.reader import RunReader
from ledgers.runfile.stretches import as_json

_KILLED = "Its process ended without pausing it, as after a crash, a kill or a power cut."


def take_stock(reader: RunReader) -> tuple[Logbook, str]:
    """The log as it stands, and whether the run is `running`, `paused` or `finished`."""
    # A writer can begin or end while the log is being read, and neither must look like a crash.
    alive = reader.writer_alive
    logbook = Logbook(reader)
    alive = alive or reader.writer_alive
    return logbook, "finished" if logbook.finished else "running" if alive else "paused"


def standing(reader: RunReader) -> dict[str, Any]:
    (logbook, state), reason = take_stock(reader), None
    settings, counts, spending = logbook.settings, reader.event_counts(), reader.spending()
    unanswered = count_unanswered(reader)
    if state == "paused":
        pauses = [notice.text for notice in reader.notices() if notice.kind == "paused"]
        reason = pauses[-1] if pauses and logbook.meta.get("status") == "paused" else _KILLED
    return {
        "state": state,
        "reason": reason,
        "t": logbook.end,
        "duration": settings.duration,
        "day": day_number(max(0.0, logbook.end - 1e-6), settings.nature.day),
        "alive": counts.get("arrived", 0) - counts.get("death", 0),
        "events": logbook.last_seq,
        "model": settings.model,
        "strong_model": settings.strong_model or settings.model,
        "seat_models": logbook.seat_models,
        "source": logbook.imported.credit if logbook.imported else None,
        "stretches": [as_json(each) for each in logbook.stretches],
        "made_by": provenance.makers(logbook.stretches),
        "changes": provenance.changes(logbook.stretches),
        "calls": spending.calls,
        "calls_failed": spending.calls_failed,
        "unanswered_share": unanswered.share,
        "is_result": None if logbook.imported else unanswered.failure is None,
        "why_no_result": unanswered.failure,
        "faults": dict(sorted(spending.faults.items())),
        "served": spending.served,
        "adapted": spending.adapted,
        "spent_usd": round(max(0.0, spending.cost_usd - spending.inherited_usd), 9),
        "held_usd": round(spending.held_usd, 9),
        "budget": settings.budget,
        "notices": [{"at": each.at, "t": each.t, "kind": each.kind, "text": each.text} for each in reader.notices()],
    }
