"""The report of a run: one pass over its log, and then every section that has something to say."""

from pathlib import Path

from analysis.report.heading import heading
from analysis.report.pages import render
from analysis.report.report_data import ReportData
from analysis.report.section import SECTIONS, Section


def render_report(run: ReportData) -> str:
    sections = [section for make in SECTIONS.values() if (section := make(run)).applies()]
    replaced = {title for section in sections for title in section.replaces}
    sections = [section for section in sections if section.title not in replaced]
    readers = {kind: [run.count.see] for kind in run.count.kinds}
    for section in sections:
        for kind in section.kinds:
            readers.setdefault(kind, []).append(section.see)
    for event in run.logbook.events(readers):
        for see in readers[event.data.kind]:
            see(event)
    bodies = dict.fromkeys(section for section in sections if not section.within)
    for section in sorted(bodies, key=lambda each: each.title == "Audit"):  # it may have to wait for another process
        bodies[section] = _body(section, sections)
    parts = [(section.anchor(), section.title, body) for section, body in bodies.items() if body is not None]
    silent = [section.title for section, body in bodies.items() if body is None]
    return render(Path(__file__).with_name("report.html"), **heading(run), parts=parts, silent=silent, run=run)


def _body(section: Section, sections: list[Section]) -> str | None:
    inner = (_body(each, sections) for each in sections if each.within == section.title)
    section.subsections = [body for body in inner if body]
    if (facts := section.facts()) is None:
        return None
    return render(section.template(), **facts, subsections=section.subsections, run=section.run)
