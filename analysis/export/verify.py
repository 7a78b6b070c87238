"""Checking a dataset against itself. What a later version adds, be it a figure, a table or a column, is not missed."""

import itertools
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from analysis.corrections import CORRECTIONS
from analysis.experiments.measures import stored_measures
from analysis.export import citations, contents, table_files
from analysis.export.contents import ATTEMPTS, CALLS, EVENTS, FIGURES_JSON, FIGURES_TABLE, PROMPTS, DerivedTables
from analysis.export.experiment_source import RUNS, ExperimentSource
from analysis.export.table_files import TableField, TableSpec, same
from analysis.metrics.base import FIXED
from analysis.metrics.count import TABLES
from ledgers.errors import SetupError
from ledgers.runfile import archive
from ledgers.runfile.archive import MANIFEST, PACKED, SUMS, DatasetArchive, NewerFormat, TooLarge
from ledgers.runfile.reader import RunReader
from ledgers.runfile.replica import Replica

_MOST_FAILURES = 200
_NOT_WORKED_OUT = {each.name for each in (EVENTS, CALLS, ATTEMPTS, PROMPTS, RUNS)}


def verify(given: Path, tell: Callable[[str], None]) -> dict[str, Any]:
    found = archive.find(given) or ((DatasetArchive(given), "") if (given / SUMS).is_file() else None)
    if found is None or found[1]:
        why = f"it holds no {MANIFEST}" if given.is_dir() else "it is neither a folder nor a zip"
        raise SetupError(f"{given} is not a dataset: {why}. Give the folder that `folkmoot export` wrote.")
    for name in (SUMS, MANIFEST, FIGURES_JSON, citations.PACKAGE):
        found[0].require_small(name)  # before anything is unpacked
    with _on_disk(found[0]) as dataset:
        return _Inspection(dataset, tell).verdict()


@contextmanager
def _on_disk(dataset: DatasetArchive) -> Iterator[DatasetArchive]:
    """Parquet and an experiment's runs are read out of order, which is slow in a zip."""
    if isinstance(dataset.root, Path):
        yield DatasetArchive(dataset.place, checked=False)
        return
    with tempfile.TemporaryDirectory(prefix="folkmoot-") as scratch:
        names = [name for name in dataset.names() if archive.FILE_NAME.fullmatch(name)]
        if sum(map(dataset.size_of, names)) > shutil.disk_usage(scratch).free:
            raise SetupError(f"{dataset.place} unpacks to more than {scratch} has room for. Unpack it elsewhere.")
        for name in names:
            with dataset.open(name) as packed, (Path(scratch) / name).open("wb") as file:
                shutil.copyfileobj(packed, file)
        yield DatasetArchive(dataset.place, Path(scratch), checked=False)


class _Inspection:
    def __init__(self, dataset: DatasetArchive, tell: Callable[[str], None]) -> None:
        self._dataset, self._tell = dataset, tell
        self._failures: list[str] = []
        self._notes: list[str] = []
        self._corrected: dict[tuple[str, str], str] = {}
        self._checked: Counter[str] = Counter(files=0, tables=0, figures=0, results=0, prompts=0)

    def verdict(self) -> dict[str, Any]:
        self._tell("Checking the sums.")
        with self._attempt():
            self._check_sums()
        with self._attempt():
            manifest, tables = self._dataset.manifest, _sheets_of(self._dataset)
            self._tell("Comparing CSV and Parquet with JSON Lines.")
            for sheet in tables:
                for name in filter(self._dataset.has, map(sheet.file, ("jsonl", "csv"))):
                    self._dataset.require_short_lines(name)
                # A table with no rows has no JSON Lines, and is held to that.
                first = "jsonl" if "parquet" in sheet.formats and PACKED not in sheet.formats else sheet.formats[0]
                for suffix in (each for each in sheet.formats if each != first):
                    with self._attempt():
                        self._compare_formats(sheet, first, suffix)
            self._checked["tables"] = len(tables)
            for correction in CORRECTIONS[manifest.corrections :]:
                self._corrected |= {("figure", name): correction.why for name in correction.figures}
                self._corrected |= {("table", name): correction.why for name in correction.tables}
            figures = self._recompute([sheet for sheet in tables if sheet.name not in _NOT_WORKED_OUT])
            if failed := [name or "this run" for name, each in figures.items() if each["is_result"] is False]:
                self._notes.append(f"Too many calls went unanswered for a result in: {', '.join(failed)}.")
            if trusted := sorted({name for run in manifest.runs for name in stored_measures(run.meta)}):
                self._notes.append(f"Taken on trust, since plugins measured them: {', '.join(trusted)}.")
            if manifest.experiment:
                self._check_conclusions(figures)
        failures = list(dict.fromkeys(self._failures))
        more = [f"And {len(failures) - _MOST_FAILURES:,} more."] if len(failures) > _MOST_FAILURES else []
        return {
            "passed": not failures,
            **self._checked,
            "failures": failures[:_MOST_FAILURES] + more,
            "notes": list(dict.fromkeys(self._notes)),
        }

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        """A file that cannot be read is a failed check, and the others go on."""
        try:
            yield
        except SetupError as error:
            if isinstance(error, TooLarge) or (isinstance(error, NewerFormat) and not self._failures):
                raise
            self._failures.append(str(error))

    def _check_sums(self) -> None:
        dataset = self._dataset
        for name, listed in dataset.sums.items():
            if dataset.has(name):
                self._checked["files"] += 1
                if dataset.sum_of(name) != listed:
                    self._failures.append(f"{name} does not match its checksum.")
            elif dataset.is_empty(name):
                self._notes.append(f"{name} is absent. It was empty, and Zenodo takes no empty file.")
            elif name == citations.ZENODO:
                self._notes.append(f"{name} is absent, as hidden files often are after an upload.")
            else:
                self._failures.append(f"{name} is missing.")
        if strays := [name for name in dataset.names() if name not in (SUMS, *dataset.sums)]:
            self._notes.append(f"Not part of the dataset, and not checked: {', '.join(strays)}.")
        listed_too = {citations.PACKAGE: None} | {each["path"]: each["hash"] for each in _resources(dataset)}
        for name in dataset.sums:
            if name.partition(".")[2] in (*table_files.FORMATS, PACKED) and name not in listed_too:
                self._failures.append(f"{citations.PACKAGE} leaves out {name}, so its rows cannot be checked.")
        for name, stated in listed_too.items():
            if name not in dataset.sums:
                self._failures.append(f"{SUMS} leaves out {name}.")
            elif stated not in (None, f"sha256:{dataset.sums[name]}"):
                self._failures.append(f"{citations.PACKAGE} and {SUMS} give {name} different checksums.")

    def _compare_formats(self, sheet: TableSpec, first: str, suffix: str) -> None:
        pairs = itertools.zip_longest(*(table_files.read(self._dataset, sheet, each) for each in (first, suffix)))
        for number, (row, other) in enumerate(pairs, 1):
            if row != other and not (suffix == "csv" and row and other == table_files.as_csv_holds(row)):
                self._failures.append(f"{sheet.file(suffix)} differs from {sheet.file(first)} in row {number:,}.")
                return

    def _recompute(self, tables: list[TableSpec]) -> dict[str, dict[str, Any]]:
        dataset, manifest, figures = self._dataset, self._dataset.manifest, {}
        names = [run.name for run in manifest.runs]
        stated = dataset.json(FIGURES_JSON) if manifest.experiment else {"": dataset.json(FIGURES_JSON)}
        if not (
            isinstance(stated, dict) and list(stated) == names and all(type(each) is dict for each in stated.values())
        ):
            raise dataset.damaged(f"{FIGURES_JSON} does not give the figures of each run")
        parts = {sheet: _parts(dataset, sheet, names) for sheet in tables}
        for name in names:
            self._tell(f"Recomputing the figures{f' of {name}' if name else ''}.")
            replica = Replica(dataset, name)
            worked = contents.derive_tables(
                RunReader(replica), [sheet.name for sheet in tables if sheet.name in TABLES]
            )
            figures[name], where = worked.figures, f" for {name}" if name else ""
            self._check_figures(FIGURES_JSON + where, stated[name], worked)
            corrected = {key: value for key, value in stated[name].items() if ("figure", key) in self._corrected}
            figures[name] = figures[name] | corrected  # an experiment's conclusions were drawn from these
            if FIXED not in stated[name]:  # they were drawn before fixed figures were kept out of comparisons
                self._notes += [
                    f"{key} is fixed by the settings. {why}" for key, why in figures[name].pop(FIXED).items()
                ]
            self._checked["figures"] += len(stated[name]) - len(corrected)
            for sheet, rows in parts.items():
                with self._attempt():
                    self._check_table(sheet, where, next(rows, []), worked, stated[name])
            if manifest.prompts:
                with self._attempt():
                    self._checked["prompts"] += replica.count_true_prompts()
        return figures

    def _check_figures(self, place: str, stated: dict[str, Any], worked: DerivedTables) -> None:
        for key, value in stated.items():
            if why := self._corrected.get(("figure", key)):
                self._notes.append(f"The figure {key} was not checked, since its rule has been corrected. {why}")
                if key in worked.figures and not same(value, worked.figures[key]):
                    self._notes.append(f"{key} was {_short(value)}, and is now {_short(worked.figures[key])}.")
            elif key not in worked.figures:
                if value is not None:  # A null of a scenario that is not installed claims nothing.
                    self._failures.append(f"{place} has the figure {key}, which this Folkmoot cannot recompute.")
            elif not same(value, worked.figures[key]):
                self._failures.append(
                    f"{place} gives {key} as {_short(value)}, but the log gives {_short(worked.figures[key])}."
                )

    def _check_table(
        self, sheet: TableSpec, where: str, rows: list[dict[str, Any]], worked: DerivedTables, stated: dict[str, Any]
    ) -> None:
        place = sheet.file() + where
        if sheet.name == FIGURES_TABLE.name:
            listed = {str(row.get("figure")): row.get("value") for row in rows}
            self._check_figures(place, listed, worked)
            if list(listed) != list(stated) or len(listed) != len(rows):
                self._failures.append(f"{place} and {FIGURES_JSON} do not list the same figures.")
        elif why := self._corrected.get(("table", sheet.name)):
            self._notes.append(f"The table {sheet.name} was not checked, since its rule has been corrected. {why}")
        elif sheet.name not in TABLES:
            self._failures.append(f"{sheet.file()} is a table that this Folkmoot cannot recompute.")
        else:
            names, found = [column.name for column in TABLES[sheet.name].columns], worked.tables.get(sheet.name, [])
            found = found if "jsonl" in sheet.formats else list(map(table_files.as_csv_holds, found))
            self._check_rows(place, rows, [dict(zip(names, row, strict=True)) for row in found])

    def _check_conclusions(self, figures: dict[str, dict[str, Any]]) -> None:
        for name, found in ExperimentSource.of_dataset(self._dataset).conclusions(self._dataset, figures).items():
            if isinstance(found, str):
                continue  # a page changes with every release
            stated = self._dataset.json(name)
            if not isinstance(stated, list):
                raise self._dataset.damaged(f"{name} is not a list")
            self._checked["results"] += len(stated)
            self._check_rows(name, stated, found)

    def _check_rows(self, place: str, stated: Sequence[Any], found: Sequence[dict[str, Any]]) -> None:
        if len(stated) != len(found):
            self._failures.append(f"{place} has {len(stated):,} rows, but the log gives {len(found):,}.")
            return
        for number, (row, right) in enumerate(zip(stated, found, strict=True), 1):
            for key, value in () if row == right else row.items() if isinstance(row, dict) else [("", row)]:
                if key not in right or not same(value, right[key]):
                    gives = _short(right[key]) if key in right else "no such thing"
                    self._failures.append(
                        f"{place}, row {number:,}, has {key} {_short(value)}, but the log gives {gives}."
                    )
                    return


def _short(value: object) -> str:
    text = to_json(value).decode()
    return text if len(text) <= 80 else f"{text[:77]}..."


def _resources(dataset: DatasetArchive) -> list[dict[str, Any]]:
    try:
        resources = [
            each | {"path": str(each["path"]), "hash": each["hash"]}
            for each in dataset.json(citations.PACKAGE)["resources"]
        ]
    except (LookupError, TypeError):
        raise dataset.damaged(f"{citations.PACKAGE} does not list its files") from None
    if not all(archive.FILE_NAME.fullmatch(each["path"]) for each in resources):
        raise dataset.damaged(f"{citations.PACKAGE} names a file outside the dataset")
    return resources


def _sheets_of(dataset: DatasetArchive) -> list[TableSpec]:
    """The tables as this dataset describes them."""
    resources, tables = {each["path"]: each for each in _resources(dataset)}, []
    for path, resource in resources.items():
        if path.endswith(".csv"):
            name = path.removesuffix(".csv")
            try:
                fields = tuple(
                    TableField(str(each["name"]), str(each["type"]), "") for each in resource["schema"]["fields"]
                )
            except (LookupError, TypeError):
                raise dataset.damaged(f"{citations.PACKAGE} has no schema for {path}") from None
            tables.append(
                TableSpec(
                    name, "", fields, tuple(each for each in table_files.FORMATS if f"{name}.{each}" in resources)
                )
            )
    needed = [sheet.file(each) for sheet in (EVENTS, CALLS, ATTEMPTS, FIGURES_TABLE) for each in ("csv", "parquet")]
    if dataset.manifest.prompts and dataset.manifest.format > 1:
        tables.append(contents.with_run_column(PROMPTS) if dataset.manifest.experiment else PROMPTS)
        needed += map(PROMPTS.file, PROMPTS.formats)
    if lacking := [name for name in (*needed, FIGURES_JSON, MANIFEST) if name not in resources]:
        raise dataset.damaged(f"{citations.PACKAGE} leaves out {lacking[0]}")
    return tables


def _parts(dataset: DatasetArchive, sheet: TableSpec, runs: list[str]) -> Iterator[list[dict[str, Any]]]:
    """Each run's rows in turn."""
    names = sheet.names
    rows = (dict(zip(names, row, strict=True)) for row in table_files.read(dataset, sheet, sheet.formats[0]))
    shared = dataset.manifest.experiment
    groups = itertools.groupby(rows, lambda row: row.pop(contents.RUN.name, None) if shared else "")
    ahead = next(groups, None)
    for run in runs:
        part = []
        if ahead and ahead[0] == run:
            part, ahead = list(ahead[1]), next(groups, None)
        if ahead and run == runs[-1]:
            raise dataset.damaged(f"{sheet.file()} has rows of no run, or out of their order")
        yield part
