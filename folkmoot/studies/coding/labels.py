"""A user's own labels, from a spreadsheet, to set beside a coder's."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

from analysis.annotations import Coding, LogEnd
from analysis.logbook import Logbook
from folkmoot.studies.coding.texts import texts_of
from ledgers.errors import SetupError, quoted
from ledgers.text import decode, name_to_store
from world_configs.codebook import Code

MOST_BYTES = 50_000_000
_VERDICTS = dict.fromkeys(("1", "1.0", "true", "yes", "y"), True) | dict.fromkeys(
    ("0", "0.0", "false", "no", "n"), False
)


def read_labels(path: Path, logbook: Logbook, codes: Mapping[str, Code]) -> list[Coding]:
    """The file has a column `seq`, and one for each code that it judges. Blank cells and other columns are ignored."""
    rows = _rows_in(path)
    heads = [head.strip().casefold() for head in rows[0][1]]
    judged = {label: heads.index(label.casefold()) for label in codes if label.casefold() in heads}
    if "seq" not in heads or not judged:
        raise SetupError(
            f'{path} must be a CSV file whose first row has "seq" and at least one of the codes: {", ".join(codes)}. '
            "`folkmoot stats RUN --table speech --out FILE.csv` writes one to add columns to."
        )
    source_of = {str(text.seq): text.source for text in texts_of(logbook, {s for c in codes.values() for s in c.on})}
    verdicts: dict[str, dict[int, bool]] = {label: {} for label in judged}
    for line, row in rows[1:]:
        cells = [cell.strip().casefold() for cell in row] + [""] * len(heads)
        seq = cells[heads.index("seq")].removesuffix(".0")
        for label, cell in ((label, cells[column]) for label, column in judged.items() if cells[column]):
            if source_of.get(seq) not in codes[label].on:
                raise SetupError(
                    f"{path}, line {line}: seq {quoted(seq)} is no text that {label} applies to in this run."
                )
            if cell not in _VERDICTS:
                raise SetupError(f"{path}, line {line}: {label} is {quoted(cell)}. Write 1 or 0, or leave it blank.")
            if verdicts[label].setdefault(int(seq), _VERDICTS[cell]) != _VERDICTS[cell]:
                raise SetupError(f"{path}, line {line}: seq {seq} has both 1 and 0 for {label}. Keep one row.")
    if not any(verdicts.values()):
        raise SetupError(f"{path} holds no labels. Write 1 or 0 under {' or '.join(judged)}.")
    end = LogEnd.at(logbook.reader.event(logbook.last_seq))
    assert end
    return [
        Coding(
            label=label,
            by="user",
            coder=name_to_store(path),
            definition={},
            end=end,
            texts=len(given),
            hits=sorted(seq for seq in given if given[seq]),
            misses=sorted(seq for seq in given if not given[seq]),
        )
        for label, given in verdicts.items()
        if given
    ]


def _rows_in(path: Path) -> list[tuple[int, list[str]]]:
    """Each that is not blank, with its line. There is at least one."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > MOST_BYTES:
        raise SetupError(f"{path} is over {MOST_BYTES // 10**6} MB. Keep only the column seq and your labels.")
    text = decode(content, path).lstrip("\ufeff \r\n").rstrip("\x1a")
    try:
        delimiter = csv.Sniffer().sniff(text[:10_000].splitlines()[0], ",;\t").delimiter
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        return [(reader.line_num, row) for row in reader if row]
    except (csv.Error, IndexError):
        raise SetupError(
            f'{path} is not a whole CSV file with "seq" and codes in its first row. Save it again as CSV.'
        ) from None
