"""Writing a table as JSON Lines, CSV and Parquet, and reading each back to the same cells."""

import csv
import io
import itertools
import lzma
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

import pyarrow as pa
import pyarrow.parquet as pq
from pydantic_core import from_json, to_json

from analysis.export.redaction import LeakDetector
from analysis.spreadsheet import csv_bytes, csv_lines, unescape_formula
from ledgers.runfile.archive import LONGEST_LINE, PACKED, DatasetArchive

Row: TypeAlias = Sequence[Any]
FORMATS = ("jsonl", "csv", "parquet")
_ARROW = {"string": pa.string(), "integer": pa.int64(), "number": pa.float64(), "boolean": pa.bool_()}
"""A cell of any other type is JSON text in CSV and Parquet."""
_FROM_TEXT: dict[str, Callable[[str], Any]] = {"string": unescape_formula, "integer": int, "number": float}
_BATCH = 2000
_XZ_PRESET = 1
_GROUP_BYTES = 2**24
_LINE_BREAKS = [(sign.encode(), f"\\u{ord(sign):04x}".encode()) for sign in "\x85\u2028\u2029"]


class TableField(NamedTuple):
    name: str
    type: str
    """As Frictionless names it."""
    description: str


@dataclass(frozen=True)
class TableSpec:
    """The name, columns and file formats of one table of a dataset."""

    name: str
    description: str
    fields: tuple[TableField, ...]
    formats: tuple[str, ...] = FORMATS
    """The first is the one that the others must agree with."""

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.fields]

    def file(self, suffix: str | None = None) -> str:
        return f"{self.name}.{suffix or self.formats[0]}"


class TableWriter:
    """Streams one table's rows into all its formats. The export makes one for each table, and must call `close`."""

    def __init__(self, folder: Path, spec: TableSpec, leaks: LeakDetector) -> None:
        self.spec, self.rows, self._leaks = spec, 0, leaks
        self._schema = pa.schema(
            pa.field(field.name, _ARROW.get(field.type, pa.string()), metadata={"description": field.description})
            for field in spec.fields
        )
        self._batches: list[pa.RecordBatch] = []
        with ExitStack() as files:
            self._files = {each: files.enter_context((folder / spec.file(each)).open("xb")) for each in spec.formats}
            if "csv" in self._files:
                self._files["csv"].write(csv_bytes(spec.names, ()))
            if "parquet" in self._files:
                self._parquet = pq.ParquetWriter(self._files["parquet"], self._schema, compression="zstd")
                files.callback(self._parquet.close)
                files.callback(self._write_row_group)
            self.close = files.pop_all().close

    def add(self, rows: Iterable[Row]) -> int:
        """Returns the byte at which these rows begin in a `PACKED` table."""
        if PACKED not in self._files:
            self._add(iter(rows), self._files.get("jsonl"))
            return 0
        start = self._files[PACKED].tell()
        with lzma.open(self._files[PACKED], "wb", preset=_XZ_PRESET) as packing:
            self._add(iter(rows), packing)
        return start

    def _add(self, rows: Iterator[Row], jsonl: IO[bytes] | None) -> None:
        names = self.spec.names
        while batch := list(itertools.islice(rows, _BATCH)):
            self.rows += len(batch)
            lines = json_lines(dict(zip(names, row, strict=True)) for row in batch)
            self._leaks.scan(self.spec.file(), lines)
            if jsonl:
                jsonl.write(lines)
            columns = list(zip(self.spec.fields, zip(*batch, strict=True), strict=True))
            flat = [cells if field.type in _ARROW else list(map(_json_text, cells)) for field, cells in columns]
            shown = [
                list(map(_number_or, cells, texts)) if field.type == "any" else texts
                for (field, cells), texts in zip(columns, flat, strict=True)
            ]
            if "csv" in self._files:
                self._files["csv"].write(csv_lines(zip(*shown, strict=True)))
            if "parquet" in self._files:
                self._batches.append(pa.record_batch(flat, schema=self._schema))
                if sum(each.nbytes for each in self._batches) >= _GROUP_BYTES:
                    self._write_row_group()

    def _write_row_group(self) -> None:
        waiting, self._batches = self._batches, []
        if waiting:
            self._parquet.write_table(pa.Table.from_batches(waiting))


def json_lines(values: Iterable[object]) -> bytes:
    """Unicode's own line breaks are escaped, since some readers split at them."""
    lines = b"".join([to_json(value) + b"\n" for value in values])
    if not lines.isascii():
        for sign, escaped in _LINE_BREAKS:
            lines = lines.replace(sign, escaped)
    return lines


def as_csv_holds(row: Row) -> list[Any]:
    """CSV cannot tell empty text from null."""
    return [None if cell == "" else cell for cell in row]


def same(stated: Any, found: Any) -> bool:
    """Equality that allows for floats, whose last digits may differ from one machine to another."""
    if isinstance(stated, dict) and isinstance(found, dict):
        return stated.keys() == found.keys() and all(same(value, found[key]) for key, value in stated.items())
    if isinstance(stated, list) and isinstance(found, list):
        return len(stated) == len(found) and all(map(same, stated, found))
    if type(stated) is type(found) is float:
        return math.isclose(stated, found, rel_tol=1e-9, abs_tol=1e-12)
    return bool(stated == found)


def read(dataset: DatasetArchive, spec: TableSpec, suffix: str) -> Iterator[list[Any]]:
    """The rows of one of a table's files. Raises `SetupError` if the file does not hold that table."""
    reader = {"jsonl": _from_jsonl, PACKED: _from_packed, "csv": _from_csv, "parquet": _from_parquet}[suffix]
    with dataset.open(spec.file(suffix)) as stream:
        try:
            yield from reader(stream, spec)
        except (ValueError, TypeError, OSError, csv.Error, pa.ArrowException) as error:
            raise dataset.damaged(f"{spec.file(suffix)}: {str(error).strip()[:200]}") from None


def _json_text(cell: object) -> str | None:
    return None if cell is None else to_json(cell).decode()


def _number_or(cell: object, text: str | None) -> object:
    """Keep a number as a number. As text, a negative one would be escaped like a formula."""
    return cell if type(cell) in (int, float) else text


def _require_columns(found: Iterable[str], spec: TableSpec) -> None:
    if list(found) != spec.names:
        raise ValueError("its columns are not those that datapackage.json gives")


def _from_jsonl(stream: IO[bytes], spec: TableSpec) -> Iterator[list[Any]]:
    names = spec.names
    while line := stream.readline(LONGEST_LINE):
        record = from_json(line)
        if type(record) is not dict or list(record) != names:
            _require_columns((), spec)
        yield list(record.values())


def _from_packed(stream: IO[bytes], spec: TableSpec) -> Iterator[list[Any]]:
    with lzma.open(stream) as unpacked:
        yield from _from_jsonl(unpacked, spec)


def _from_csv(stream: IO[bytes], spec: TableSpec) -> Iterator[list[Any]]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    rows = csv.reader(io.TextIOWrapper(stream, encoding="utf-8-sig", newline=""), strict=True)
    _require_columns(next(rows, ()), spec)
    parsers = [_FROM_TEXT.get(field.type, from_json) for field in spec.fields]
    for row in rows:
        yield [parse(cell) if cell else None for parse, cell in zip(parsers, row, strict=True)]


def _from_parquet(stream: IO[bytes], spec: TableSpec) -> Iterator[list[Any]]:
    file = pq.ParquetFile(stream)
    _require_columns(file.schema_arrow.names, spec)
    for batch in file.iter_batches(_BATCH, use_threads=False):
        columns = [
            cells if field.type in _ARROW else [None if cell is None else from_json(cell) for cell in cells]
            for field, cells in zip(spec.fields, (column.to_pylist() for column in batch.columns), strict=True)
        ]
        yield from map(list, zip(*columns, strict=True))
