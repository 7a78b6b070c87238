"""Finding the two logs of Project Will in a download, and reading their rows."""

import io
import itertools
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

import pydantic_core

from analysis.importers.base import damaged, lines, require_size
from ledgers.errors import SetupError

EVENTS, SPEECH = "events_longrun.jsonl", "speech_timeline.txt"
_LATER_STUDY = re.compile(r"(?:events|speech_timeline)_obs(?!1\b)(\d+)", re.ASCII)
_FOLDERS = ("", "data/", "*/", "*/data/")
_UTTERANCE = re.compile(
    r"T\+\S+ \| \S+ \| (?P<epoch>[0-9]{1,15}) \| (?P<who>[^|]{1,200}?)"
    r"\((?P<mbti>[^|/]{0,200})/(?P<trait>[^|]{0,200})\) -> (?P<to>[^|]{1,200}?) \|(?: (?P<words>.*))?"
)
_LARGEST_INNER_ZIP = 200_000_000
_LONGEST_LIST = 8
_HOUR_MS = 3_600_000
_LONGEST_GAP_MS = 30 * 24 * _HOUR_MS


class WillRow(NamedTuple):
    file: str
    line: int
    text: str
    fields: dict[str, Any]
    """Empty for the heading of the speech timeline."""

    @property
    def epoch(self) -> int:
        return int(self.fields.get("epoch", 0))


def read_logs(path: Path) -> dict[str, list[WillRow]]:
    """The rows of each log that is there. That of speech may be missing."""
    _refuse_later_study(path, [path.name] if path.is_file() else [])
    try:
        logs = _from_zip(path) if path.is_file() and path.name not in (EVENTS, SPEECH) else _from_folder(path)
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, UnicodeDecodeError, EOFError, RuntimeError) as error:
        raise SetupError(
            f"{path} cannot be read as a zip ({error}). Download it again, or give the folder that holds {EVENTS}."
        ) from None
    except OSError as error:
        raise SetupError(f"Cannot read {error.filename or path}: {error.strerror or error}.") from None
    if EVENTS not in logs:
        raise SetupError(f"{path} holds no {EVENTS}. Give the study's folder, or its zip as downloaded.")
    if not any(row.fields for rows in logs.values() for row in rows):
        raise SetupError(f"The logs in {path} are empty. Download them again.")
    return logs


def _from_folder(path: Path) -> dict[str, list[WillRow]]:
    if not path.exists():
        raise SetupError(f"There is no {path}. Give the study's folder, or its zip as downloaded.")
    folder = path if path.is_dir() else path.parent
    found = next(filter(None, (sorted(folder.glob(place + EVENTS)) for place in _FOLDERS)), [])
    _refuse_several(path, list(map(str, found)))
    if not found:
        _refuse_later_study(path, (each.name for place in _FOLDERS for each in sorted(folder.glob(place + "*_obs*"))))
    files = [each for events in found for each in (events, events.with_name(SPEECH)) if each.is_file()]
    return {file.name: _rows(file.name, file.open("rb")) for file in files}


def _from_zip(path: Path, inner: IO[bytes] | None = None) -> dict[str, list[WillRow]]:
    with zipfile.ZipFile(inner or path) as archive:
        members = {PurePosixPath(each.filename.replace("\\", "/")): each for each in archive.infolist()}
        found = [member for member in members if member.name == EVENTS]
        zips = [
            each for name, each in members.items() if name.suffix == ".zip" and each.file_size <= _LARGEST_INNER_ZIP
        ]
        if not found and len(zips) == 1 and inner is None:  # an archive's "download all" wraps the zip in another
            return _from_zip(path, io.BytesIO(archive.read(zips[0])))
        _refuse_several(path, list(map(str, found)))
        if not found:
            _refuse_later_study(path, (member.name for member in members))
        files = [each for events in found for each in (events, events.with_name(SPEECH)) if each in members]
        for file in files:
            require_size(file.name, members[file].file_size)
        return {file.name: _rows(file.name, archive.open(members[file])) for file in files}


def _refuse_later_study(path: Path, names: Iterable[str]) -> None:
    if later := next(filter(None, map(_LATER_STUDY.match, names)), None):
        raise SetupError(
            f"{path} is from the author's Observation #{later[1]}, as the name {later.string} shows. That is not "
            "Observation #1, the only study that can be imported. Download that from doi:10.5281/zenodo.21723921."
        )


def _refuse_several(path: Path, found: list[str]) -> None:
    if len(found) > 1:
        raise SetupError(f"{path} holds both {found[0]} and {found[1]}. Give the folder of just one of them.")


def _rows(file: str, stream: IO[bytes]) -> list[WillRow]:
    with stream:
        rows = list(_parsed(file, stream))
    timed = [row for row in rows if row.fields]
    for before, row in itertools.pairwise(timed):
        if not -_HOUR_MS <= row.epoch - before.epoch <= _LONGEST_GAP_MS:
            raise damaged(file, row.line, f"its epoch is far from that of line {before.line}")
    return rows


def _parsed(file: str, stream: IO[bytes]) -> Iterator[WillRow]:
    read = _event if file == EVENTS else _utterance
    for number, text in lines(file, stream):
        try:
            yield WillRow(file, number, text, read(text))
        except ValueError as error:
            raise damaged(file, number, str(error)) from None


def _event(text: str) -> dict[str, Any]:
    try:
        fields = pydantic_core.from_json(text)
    except ValueError as error:
        raise ValueError(f"it is not JSON ({str(error).replace('line 1 ', '')})") from None
    if not (isinstance(fields, dict) and isinstance(fields.get("e"), str)):
        raise ValueError('it has no kind of event, "e"')
    if type(fields.get("epoch")) not in (int, float) or not 0 <= fields["epoch"] < 10**15:
        raise ValueError('it has no time in milliseconds, "epoch"')
    if 10**9 <= fields["epoch"] < 10**10:
        raise ValueError('its "epoch" is in seconds, and should be in milliseconds')
    return {key: _shallow(value) for key, value in fields.items()}


def _shallow(value: object) -> object:
    """Only short, flat lists are read from a row. Anything more would take forty times its size in memory."""
    if isinstance(value, list):
        return ["..." if isinstance(each, list | dict) else each for each in value[:_LONGEST_LIST]]
    return {"...": "..."} if value and isinstance(value, dict) else value


def _utterance(text: str) -> dict[str, Any]:
    if text.lstrip().startswith("#"):
        return {}
    found = _UTTERANCE.fullmatch(text.lstrip())
    if not found:
        raise ValueError('it is not of the form "T+time | wall | epoch | speaker(MBTI/trait) -> listener | words"')
    return found.groupdict("")
