"""The tables of a dataset: the log itself, and the tables derived from it."""

import dataclasses
import functools
import inspect
from collections.abc import Collection, Iterator
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from analysis.export.redaction import redacted
from analysis.export.table_files import FORMATS, Row, TableField, TableSpec
from analysis.logbook import Logbook
from analysis.metrics.base import FIXED, Figure
from analysis.metrics.count import FIGURES, TABLES, survey
from analysis.metrics.tables.table import TableLayout
from ledgers.events.records import SettingsChanged
from ledgers.runfile import database
from ledgers.runfile.archive import MANIFEST, PACKED
from ledgers.runfile.lines import AttemptLine, CallLine, DatasetLine, EventLine, PromptLine
from ledgers.runfile.reader import RunReader

FIGURES_JSON = "figures.json"
LEDGERS = ("people", "speech", "epitaphs", "grudges", "grief", "places", "news", "agreements", "options")
"""These come in all three formats. Without rows they come as CSV and Parquet, since Zenodo refuses an empty file."""
RUN = TableField("run", "string", "The run, as the table `runs` names it.")


def _spec_of(name: str, line: type[DatasetLine]) -> TableSpec:
    shapes = line.model_json_schema()["properties"]
    fields = (
        TableField(key, each.get("anyOf", [each])[0]["type"], each["description"]) for key, each in shapes.items()
    )
    return TableSpec(name, inspect.getdoc(line) or "", tuple(fields))


EVENTS, CALLS = _spec_of("events", EventLine), _spec_of("calls", CallLine)
ATTEMPTS = _spec_of("attempts", AttemptLine)
PROMPTS = dataclasses.replace(_spec_of("prompts", PromptLine), formats=(PACKED, "parquet"))
FIGURES_TABLE = TableSpec(
    "figures",
    "Each figure that `folkmoot stats` gives, with its rule and the files that it is worked out from.",
    (
        TableField("figure", "string", "Its key in `stats --json`."),
        TableField("topic", "string", "The group that it belongs to."),
        TableField("value", "any", "A number, text, or an object of numbers. Null if the run cannot tell."),
        TableField("rule", "string", "How it is counted."),
        TableField("files", "array", "The files that it rests on."),
        TableField("kinds", "array", "The kinds of event that it rests on."),
        TableField("fixed_by_settings", "string", "Why it could not have come out otherwise. Null if it could."),
    ),
)


def with_run_column(spec: TableSpec) -> TableSpec:
    """For an experiment, whose runs share each table: Zenodo takes neither folders nor more than a hundred files."""
    return dataclasses.replace(spec, fields=(RUN, *spec.fields))


def spec_for(layout: TableLayout) -> TableSpec:
    """Findings are many, and come as CSV alone, to stay within Zenodo's hundred files."""
    about = layout.description + " Exploratory: some rows will stand out by chance." * layout.exploratory
    fields = tuple(TableField(*column) for column in layout.columns)
    return TableSpec(layout.name, about, fields, FORMATS if layout.name in LEDGERS else ("csv",))


def log_tables(reader: RunReader, prompts: bool) -> Iterator[tuple[TableSpec, Iterator[Row]]]:
    yield EVENTS, _events(reader)
    yield CALLS, _calls(reader)
    yield ATTEMPTS, _attempts(reader)
    if prompts:
        yield PROMPTS, (list(vars(PromptLine.of(row.id, request)).values()) for row, request in reader.requests())


def _events(reader: RunReader) -> Iterator[Row]:
    for event in reader.events():
        data = event.data.__pydantic_serializer__.to_python(event.data, mode="json")
        data = redacted(data) if event.kind == SettingsChanged.kind else data
        yield event.seq, event.t, event.kind, event.actor, event.cause, data


def _calls(reader: RunReader) -> Iterator[Row]:
    models = {model: redacted(model) for model in reader.models()}
    for row in reader.call_rows(replaced=True):
        try:
            yield list(vars(CallLine.of(row._replace(model=models[row.model]))).values())
        except (ValidationError, ValueError, TypeError, AttributeError):
            raise database.damaged(reader.path, f"call {row.id} cannot be read") from None


def _attempts(reader: RunReader) -> Iterator[Row]:
    redact = functools.cache(redacted)  # a local server names the version that it served by its file
    for attempt in reader.attempts():
        shown = attempt._replace(served=redact(attempt.served), adapted=redact(attempt.adapted))
        yield [getattr(shown, name) for name in ATTEMPTS.names]


@dataclasses.dataclass(frozen=True)
class DerivedTables:
    """The figures and tables that this version computes from one run, as they would be read back from JSON."""

    figures: dict[str, Any]
    tables: dict[str, list[list[Any]]]
    """Tables for which the run has no data are left out."""

    def figure_rows(self) -> Iterator[Row]:
        for figure in FIGURES:
            kinds = [kind for kind in figure.kinds if kind != CALLS.name]
            value, fixed = self.figures[figure.key], self.figures[FIXED].get(figure.key)
            yield figure.key, figure.topic, value, figure.rule, _files_behind(figure), kinds, fixed


def derive_tables(reader: RunReader, tables: Collection[str] = TABLES) -> DerivedTables:
    with reader:
        count = survey(Logbook(reader), tables=tables)
        told = {name: table.rows for name, table in count.tables().items() if table.told}
        return DerivedTables(*from_json(to_json((count.figures(), told), inf_nan_mode="null")))


def _files_behind(figure: Figure) -> list[str]:
    events = [EVENTS.file()] if set(figure.kinds) - {CALLS.name} else []
    return [*events, *([CALLS.file(), ATTEMPTS.file()] if CALLS.name in figure.kinds else []), MANIFEST]
