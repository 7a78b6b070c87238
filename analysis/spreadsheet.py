"""CSV that a spreadsheet shows as it was written."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence

_ESCAPE = "'"
_SIGNS = tuple("=+-@＝＋－＠")


def escape_formula(cell: str) -> str:
    """Put an apostrophe before what could be taken for a formula, and before an apostrophe so that it can be undone."""
    is_risky = cell.startswith((_ESCAPE, "\t", "\r", "\n")) or cell.lstrip().startswith(_SIGNS)
    return _ESCAPE + cell if is_risky else cell


def unescape_formula(cell: str) -> str:
    return cell.removeprefix(_ESCAPE)


def csv_bytes(header: Sequence[str], rows: Iterable[Iterable[object]]) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles Japanese and Korean."""
    return codecs.BOM_UTF8 + csv_lines([header]) + csv_lines(rows)


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, str):
        return escape_formula(value)
    return str(value).lower() if isinstance(value, bool) else value
