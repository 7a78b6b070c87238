"""Writing a run's report."""

import os
from collections.abc import Callable
from pathlib import Path

from analysis.audit.auditor import Audit
from analysis.logbook import Logbook
from folkmoot.api.auditing import background_audit
from ledgers.errors import SetupError
from ledgers.runfile.reader import RunReader


def report(run: str | os.PathLike[str], *, out: str | os.PathLike[str] | None = None) -> Path:
    """Write a run's report as one HTML file, as `folkmoot report` does, and return its path.

    Without `out` it goes into the run's folder, or into the working folder if the run's cannot take it.
    """
    reader = RunReader(Path(run))
    logbook = Logbook(reader)
    with background_audit(logbook) as audit:
        return _write(logbook, audit, out)


def _write(logbook: Logbook, audit: Callable[[], Audit], out: str | os.PathLike[str] | None) -> Path:
    # These take a second to import, in which the audit can be under way.
    from analysis.report.pages import refuse_taken, save
    from analysis.report.report_data import ReportData
    from analysis.report.run_report import render_report
    from folkmoot.api.ground import ground_of

    reader = logbook.reader
    path = _free_name(reader) if out is None else Path(os.path.expanduser(out))  # noqa: PTH111 - as in `folder_for`
    refuse_taken(path)
    if path.suffix.lower() == ".pdf":
        raise SetupError("A report is HTML. Give --out a name that ends in .html, and print that to PDF in a browser.")
    with reader:
        page = render_report(ReportData(logbook, ground_of(logbook), audit))
    save(page, path)
    return path


def _free_name(reader: RunReader) -> Path:
    """`report.html`, then `report-2.html` and so on, since nothing is overwritten."""
    is_home = not reader.is_dataset and os.access(reader.folder, os.W_OK)
    folder, stem = (reader.folder, "report") if is_home else (Path(), f"{reader.folder.name}-report")
    path, number = folder / f"{stem}.html", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}.html"
    return path
