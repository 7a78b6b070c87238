"""Writing a dataset. Its figures are worked out from the files just written, so they rest on nothing withheld."""

import dataclasses
import functools
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from importlib import metadata
from pathlib import Path
from typing import Any

from analysis.annotations import META_KEY
from analysis.corrections import CORRECTIONS
from analysis.experiments.measures import stored_measures
from analysis.export import citations, contents, documents, methods
from analysis.export.experiment_source import PLAN, RUNS, ExperimentSource, experiment_at
from analysis.export.metadata import DatasetMetadata, RunDescription
from analysis.export.output_folder import OutputFolder, new_output_folder
from analysis.export.publisher import Publisher, licence_for
from analysis.export.redaction import LeakDetector, redacted_meta, redacted_notice
from analysis.export.table_files import Row, TableSpec, TableWriter
from analysis.importers.source import source_in
from analysis.logbook import Logbook
from analysis.metrics.base import FIXED
from analysis.metrics.count import TABLES
from analysis.unanswered import count_unanswered
from ledgers.errors import SetupError
from ledgers.events.records import SettingsChanged
from ledgers.runfile.archive import FORMAT, MANIFEST, SUMS, ArchivedRun, DatasetArchive, Manifest
from ledgers.runfile.reader import RunReader
from ledgers.runfile.replica import Replica

ZENODO_FILES, ZENODO_BYTES, ZENODO_DOWNLOAD_ALL_BYTES = 100, 50 * 10**9, 300 * 10**6
_DATA = {
    MANIFEST: "The dataset's format, and each run's settings, seed, version and state.",
    contents.FIGURES_JSON: "What `folkmoot stats --json` prints. For an experiment, that under each run's name.",
    PLAN: "The conditions, seeds and measures, as fixed beforehand.",
    "results.json": "Each condition against its control, for each measure.",
    "summary.json": "How each measure spreads over each condition's runs.",
    "leaderboard.json": "The entrants' scores and ratings.",
    "report.html": "The results, as a page.",
    "leaderboard.html": "The leaderboard, as a page.",
}
_PAPERS = {
    "METHODS.md": "How the data were made, and what threatens their validity: a draft for a paper's methods.",
    "DICTIONARY.md": "The data dictionary.",
    "LICENSE.txt": "The licence, and that of any source.",
    "CITATION.cff": "How to cite it.",
    "datacite.json": "Metadata for DataCite.",
    citations.ZENODO: "Metadata for Zenodo.",
    citations.PACKAGE: "The Frictionless description, with each table's schema.",
    SUMS: "The checksum of every other file.",
}


class _TableWriters(ExitStack):
    """The tables being written. An experiment's runs all add to the same ones."""

    def __init__(self, output: OutputFolder) -> None:
        super().__init__()
        self._output = output
        self.by_name: dict[str, TableWriter] = {}

    def add(self, sheet: TableSpec, rows: Iterable[Row], run: str = "") -> int:
        if sheet.name not in self.by_name:
            writer = TableWriter(
                self._output.folder, contents.with_run_column(sheet) if run else sheet, self._output.leaks
            )
            self.by_name[sheet.name] = writer
            self.callback(writer.close)
        return self.by_name[sheet.name].add(((run, *row) for row in rows) if run else rows)

    def finish(self) -> list[tuple[TableSpec, int]]:
        """Each table with its number of rows. One with none loses its JSON Lines, as Zenodo refuses an empty file."""
        self.close()
        tables = []
        for writer in sorted(self.by_name.values(), key=lambda each: "parquet" not in each.spec.formats):
            spec = writer.spec
            if not writer.rows and "jsonl" in spec.formats:
                (self._output.folder / spec.file("jsonl")).unlink()
                spec = dataclasses.replace(spec, formats=spec.formats[1:])
            tables.append((spec, writer.rows))
        return tables


def export(
    source: Path, folder: Path, publisher: Publisher, prompts: bool | None, tell: Callable[[str], None]
) -> list[str]:
    """Returns what the publisher should know before uploading. With `prompts` None, they go in if there are any."""
    study = experiment_at(source)
    openers = study.openers if study else {"": functools.partial(RunReader, source)}
    if not openers:
        raise SetupError(f"No run of {source} has begun, so there is nothing to export. Run the experiment first.")
    if prompts is None:
        first = next(iter(openers.values()))()
        prompts = first.has_prompts and not source_in(first.meta)
    with new_output_folder(folder, LeakDetector([source, folder])) as output, _TableWriters(output) as writers:
        runs = [_copy_log(name, opener(), publisher, prompts, writers, tell) for name, opener in openers.items()]
        writers.close()
        version = metadata.version("folkmoot")
        manifest = Manifest(
            format=FORMAT,
            exported_by=version,
            corrections=len(CORRECTIONS),
            experiment=bool(study),
            prompts=prompts,
            runs=runs,
        )
        output.write_json(MANIFEST, manifest.model_dump(mode="json"))
        dataset = DatasetArchive(output.folder, checked=False)
        descriptions = _work_out(dataset, study, writers, output, tell)
        sheets = writers.finish()
        records = [each.record for each in study.trials.values()] if study else []
        ended = [each.state == "finished" or each.is_no_result for each in records] or [descriptions[0].finished]
        named = f"{study.plan.kind} {study.plan.name}" if study else None
        label = DatasetMetadata(
            publisher,
            manifest,
            descriptions,
            named,
            ended.count(False),
            sum(each.is_no_result for each in records),
            sheets,
        )
        output.write("METHODS.md", methods.methods(label, study.plan if study else None))
        _describe(label, dataset, output)
        return [*_cautions(label, dataset, study), *output.leaks.cautions()]


def _copy_log(
    name: str,
    reader: RunReader,
    publisher: Publisher,
    prompts: bool,
    writers: _TableWriters,
    tell: Callable[[str], None],
) -> ArchivedRun:
    if reader.writer_alive:
        raise SetupError(f"{reader.folder} is still running. Wait for it to end, or pause it with Ctrl-C.")
    if prompts and not reader.has_prompts:
        raise SetupError(f"The dataset {reader.folder} has no prompts. Leave --prompts out, or export the run itself.")
    with reader:
        logbook = Logbook(reader)
        meta, added = logbook.meta, logbook.annotations
        licence_for(publisher, filter(None, [source_in(meta)]))  # refused before the long work
        tell(f"Writing the log of {name or reader.folder.name}.")
        starts = {sheet: writers.add(sheet, rows, name) for sheet, rows in contents.log_tables(reader, prompts)}
        if reader.writer_alive or reader.meta != meta:
            raise SetupError(f"{reader.folder} was resumed during the export. Export it again once it has ended.")
        if added.interviews or added.codings:
            meta = meta | {META_KEY: added.model_dump(mode="json")}
        notices = list(map(redacted_notice, reader.notices()))
        return ArchivedRun(
            name=name, meta=redacted_meta(meta), notices=notices, prompts_at=starts.get(contents.PROMPTS, 0)
        )


def _work_out(
    dataset: DatasetArchive,
    study: ExperimentSource | None,
    writers: _TableWriters,
    output: OutputFolder,
    tell: Callable[[str], None],
) -> list[RunDescription]:
    descriptions, figures, untold = [], {}, {}
    for name in (run.name for run in dataset.manifest.runs):
        tell(f"Working out the tables and figures{f' of {name}' if name else ''}.")
        reader = RunReader(Replica(dataset, name))
        worked = contents.derive_tables(reader)
        writers.add(contents.FIGURES_TABLE, worked.figure_rows(), name)
        for table, rows in worked.tables.items():
            if rows or table in contents.LEDGERS:
                writers.add(contents.spec_for(TABLES[table]), rows, name)
        figures[name], untold[name] = worked.figures, [table for table in TABLES if table not in worked.tables]
        descriptions.append(_description(Logbook(reader), untold[name], worked.figures[FIXED]))
        if study:
            study.judge(name, descriptions[-1].calls)
    output.write_json(contents.FIGURES_JSON, figures if study else figures[""])
    if study:
        writers.add(RUNS, study.rows(untold))
        output.write_json(PLAN, study.plan.model_dump(mode="json"))
        for name, found in study.conclusions(dataset, figures).items():
            (output.write if isinstance(found, str) else output.write_json)(name, found)
    return descriptions


def _description(logbook: Logbook, untold: list[str], fixed: dict[str, str]) -> RunDescription:
    meta, settings = logbook.meta, logbook.settings
    return RunDescription(
        scenario=settings.scenario,
        seed=settings.seed,
        models=logbook.reader.models(),
        seconds=logbook.end,
        finished=logbook.finished,
        forked_at=meta.get("parent", {}).get("at"),
        version=meta["version"],
        stretches=logbook.stretches,
        began=meta["began"],
        kinds=list(logbook.reader.event_counts()),
        untold=untold,
        source=logbook.imported,
        calls=count_unanswered(logbook.reader),
        spending=logbook.reader.spending(),
        fixed=fixed,
        plugin_measures={name: meta["measures"][name]["plugin"] for name in stored_measures(meta)},
        history=logbook.history,
        setting_changes=[
            (event.t, event.data.changes)
            for event in logbook.events([SettingsChanged.kind])
            if isinstance(event.data, SettingsChanged) and not event.cause
        ],
        coders=sorted({coding.coder for coding in logbook.annotations.codings if coding.by == "model"}),
    )


def _describe(label: DatasetMetadata, dataset: DatasetArchive, output: OutputFolder) -> None:
    """The checksums come last, so that an export that was cut short does not open."""
    data, sum_of = {name: about for name, about in _DATA.items() if dataset.has(name)}, functools.cache(dataset.sum_of)

    def measure(name: str) -> dict[str, Any]:
        return {"bytes": (output.folder / name).stat().st_size, "hash": f"sha256:{sum_of(name)}"}

    output.write("README.md", documents.readme(label, data | _PAPERS))
    output.write("DICTIONARY.md", documents.dictionary(label))
    output.write("LICENSE.txt", documents.licence(label))
    output.write("CITATION.cff", citations.citation(label))
    output.write_json("datacite.json", citations.datacite(label))
    output.write_json(citations.ZENODO, citations.zenodo(label))
    described = citations.package(label, data, measure)
    output.write_json(citations.PACKAGE, described)
    names = {"README.md", *_PAPERS, *(resource["path"] for resource in described["resources"])} - {SUMS}
    output.write(SUMS, "".join(f"{sum_of(name)}  {name}\n" for name in sorted(names)))


def _cautions(label: DatasetMetadata, dataset: DatasetArchive, study: ExperimentSource | None) -> Iterator[str]:
    if label.failure:
        yield label.failure
    if (doi := label.publisher.doi) and re.search(r"/zenodo\.(?!\d+$)", doi):
        yield f"{doi} is not of the form that Zenodo gives. Export again with the DOI that you reserve there."
    if label.unfinished:
        yield f"{label.unfinished} of the planned runs did not finish." if label.study else "The run is not finished."
    if study and (measures := study.recounted()):
        yield f"Counted again from the logs, {', '.join(measures)} came out otherwise than in the experiment's folder."
    sizes = [(dataset.place / name).stat().st_size for name in dataset.names()]
    if len(sizes) > ZENODO_FILES or sum(sizes) > ZENODO_BYTES:
        yield f"Zenodo takes at most {ZENODO_FILES} files and {ZENODO_BYTES // 10**9} GB. Upload a zip of the folder."
    elif sum(sizes) > ZENODO_DOWNLOAD_ALL_BYTES:
        yield 'Above 300 MB, Zenodo offers no "Download all". Upload a zip of the folder, which Folkmoot opens as well.'
