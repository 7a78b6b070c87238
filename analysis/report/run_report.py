"""The report of a run: one pass over its log, and then every section that has something to say."""

from pathlib import Path

from analysis.report.heading import heading
from analysis.report.pages import render
from analysis.report.report_data import ReportData
from analysis.report.section import Section
from ledgers.features import registry


def render_report(run: ReportData) -> str:
    sections = [section for sort in _sorts() if (section := sort(run)).applies()]
    readers = {kind: [run.count.see] for kind in run.count.kinds}
    for section in sections:
        for kind in section.kinds:
            readers.setdefault(kind, []).append(section.see)
    for event in run.logbook.events(readers):
        for see in readers[event.data.kind]:
            see(event)
    parts, silent = [], []
    for section in sections:
        if (facts := section.facts()) is None:
            silent.append(section.title)
        else:
            parts.append((section.template().stem, section.title, render(section.template(), **facts, run=run)))
    return render(Path(__file__).with_name("report.html"), **heading(run), parts=parts, silent=silent, run=run)


def _sorts() -> list[type[Section]]:
    registry().import_part("report")
    return sorted(Section.__subclasses__(), key=lambda sort: (sort.order, sort.title))
