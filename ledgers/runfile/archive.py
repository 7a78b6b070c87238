"""A dataset as it arrives: a flat folder of files, or a zip of one. Nothing here writes to it."""

import hashlib
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, Annotated, Any, TypeAlias, cast

from pydantic import BaseModel, Field, ValidationError
from pydantic_core import from_json

from ledgers.errors import SetupError
from ledgers.runfile.rows import Notice

FORMAT = 2
MANIFEST = "folkmoot.json"
SUMS = "SHA256SUMS"
PACKED = "jsonl.xz"
"""JSON Lines in one xz stream for each run. It is how format 2 holds prompts."""
_EMPTY_SUM = hashlib.sha256().hexdigest()
LONGEST_LINE = 16_000_000
_LARGEST_SUMS, _LARGEST_JSON = 1_000_000, 100_000_000
_MOST_VALUES = 5_000_000
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError)
FILE_NAME = re.compile(r"\.?\w[\w.-]*", re.ASCII)
_SUM = re.compile(rf"([0-9a-f]{{64}})  ({FILE_NAME.pattern})", re.ASCII)
_RUN = re.compile(rb'\{"run":("[^"]*"),')

Root: TypeAlias = Path | zipfile.Path


class ArchivedRun(BaseModel):
    """What a run has besides its tables."""

    name: str
    """Its folder within its experiment, or nothing."""
    meta: dict[str, Any]
    notices: Annotated[list[Notice], Field(fail_fast=True)]
    prompts_at: Annotated[int, Field(ge=0, lt=2**62)] = 0
    """The byte at which its stream begins in the packed prompts."""


class Manifest(BaseModel):
    format: int
    exported_by: str
    """The version of Folkmoot."""
    corrections: int = 0
    """How many corrections to the rules of figures that version had."""
    experiment: bool
    prompts: bool
    runs: Annotated[list[ArchivedRun], Field(fail_fast=True)]


class DatasetArchive:
    """With `checked`, what is read for a run must match its checksum."""

    def __init__(self, place: Path, root: Root | None = None, *, checked: bool = True) -> None:
        self.place, self.root, self._checked = place, root or place, checked
        self._spans: dict[str, dict[str, tuple[int, int]]] = {}
        self._whole: set[str] = set()

    @cached_property
    def manifest(self) -> Manifest:
        self.require_whole(MANIFEST)
        stored = self.json(MANIFEST)
        found = stored.get("format") if isinstance(stored, dict) else None
        if isinstance(found, int) and found > FORMAT:
            raise NewerFormat(
                f"{self.place} is a dataset of format {found}, from a newer Folkmoot; this one reads up to {FORMAT}. "
                "Upgrade Folkmoot."
            )
        try:
            return Manifest.model_validate(stored)
        except ValidationError as error:
            raise self.damaged(f"{MANIFEST}: {complaint(error)}") from None

    @cached_property
    def sums(self) -> dict[str, str]:
        """Each file's name and SHA-256, as listed."""
        listed = [
            _SUM.fullmatch(line) for line in self._read(SUMS).decode(errors="replace").removesuffix("\n").split("\n")
        ]
        if None in listed:
            raise self.damaged(f"line {listed.index(None) + 1} of {SUMS} is garbled")
        return {each[2]: each[1] for each in listed if each}

    def require_whole(self, *names: str) -> None:
        for name in names if self._checked else ():
            if name not in self._whole:
                self._require_sum(name, self.sum_of(name))
                self._whole.add(name)

    def has(self, name: str) -> bool:
        return (self.root / name).is_file()

    def is_empty(self, name: str) -> bool:
        """Whether a file is absent only because it holds nothing. Format 1 lists such files, which Zenodo refuses."""
        if self.has(name) or name == SUMS or not self.has(SUMS):
            return False
        return self.sums.get(name) == _EMPTY_SUM or (name.endswith(".jsonl") and name not in self.sums)

    def names(self) -> list[str]:
        return sorted(each.name for each in self.root.iterdir() if each.is_file())

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        if self.is_empty(name):
            yield io.BytesIO()
            return
        if not self.has(name):
            raise SetupError(f"The dataset {self.place} lacks {name}. Download that file to the same folder.")
        try:
            with (self.root / name).open("rb") as stream:
                yield stream
        except _BAD_ZIP as error:
            raise self.damaged(f"{name}: {error}") from None
        except (NotImplementedError, RuntimeError) as error:  # an unknown compression, or a password
            raise SetupError(f"{self.place} cannot be read as it is ({error}). Unpack it first.") from None

    def size_of(self, name: str) -> int:
        file = self.root / name
        return file.stat().st_size if isinstance(file, Path) else file.root.getinfo(file.at).file_size

    def require_small(self, name: str) -> None:
        """For the files that are read whole: the checksums, and each JSON file."""
        most = _LARGEST_SUMS if name == SUMS else _LARGEST_JSON
        if self.has(name) and self.size_of(name) > most:
            raise self._too_large(f"{name} is over {most // 10**6} MB")

    def require_short_lines(self, name: str) -> None:
        with self.open(name) as stream:
            length = 0
            while block := stream.read(2**20):
                first = block.find(b"\n")
                if length + (first if first >= 0 else len(block)) >= LONGEST_LINE:
                    raise self._long_line(name)
                length = len(block) - block.rfind(b"\n") - 1 if first >= 0 else length + len(block)

    def json(self, name: str) -> Any:
        content = self._read(name)
        # In memory a list takes the room of two plain values, and an object that of three.
        if content.count(b",") + 2 * content.count(b"[") + 3 * content.count(b"{") > _MOST_VALUES:
            raise self._too_large(f"{name} holds millions of values")
        try:
            return from_json(content)
        except ValueError as error:
            raise self.damaged(f"{name}: {error}") from None

    def sum_of(self, name: str) -> str:
        with self.open(name) as stream:
            return hashlib.file_digest(cast(Any, stream), "sha256").hexdigest()

    def lines(self, name: str, run: str) -> Iterator[bytes]:
        """One run's part of a file of JSON Lines."""
        if name not in self._spans:
            self._spans[name] = self._survey(name)
        start, count = self._spans[name].get(run, (0, 0))
        with self.open(name) as stream:
            stream.seek(start)
            for _ in range(count):
                yield stream.readline(LONGEST_LINE)

    def packed_lines(self, name: str, run: ArchivedRun) -> Iterator[bytes]:
        """One run's part of a `PACKED` file."""
        self.require_whole(name)
        with self.open(name) as stream:
            stream.seek(run.prompts_at)
            with lzma.open(stream) as unpacked:
                while (line := unpacked.readline(LONGEST_LINE)) and _run_of(line) == run.name:
                    if len(line) == LONGEST_LINE:
                        raise self._long_line(name)
                    yield line

    def damaged(self, how: str) -> SetupError:
        return SetupError(f"The dataset {self.place} is damaged ({how}). Download or export it again.")

    def _too_large(self, how: str) -> SetupError:
        return TooLarge(
            f"The dataset {self.place} is too large to read: {how}. Download it again, or export fewer runs at a time."
        )

    def _long_line(self, name: str) -> SetupError:
        return self._too_large(f"{name} has a line of over {LONGEST_LINE // 10**6} MB")

    def _read(self, name: str) -> bytes:
        self.require_small(name)
        with self.open(name) as stream:
            return stream.read(self.size_of(name))

    def _survey(self, name: str) -> dict[str, tuple[int, int]]:
        """Where each run's lines begin, and how many they are."""
        spans: dict[str, tuple[int, int]] = {}
        digest, offset, last = hashlib.sha256(), 0, ""
        with self.open(name) as stream:
            while line := stream.readline(LONGEST_LINE):
                if len(line) == LONGEST_LINE:
                    raise self._long_line(name)
                if not line.startswith(b'{"'):
                    raise self.damaged(f"{name} has a line that is not a row")
                digest.update(line)
                run = _run_of(line)
                if run != last and run in spans:
                    raise self.damaged(f"the lines of a run in {name} do not stand together")
                start, count = spans.get(run, (offset, 0))
                spans[run], offset, last = (start, count + 1), offset + len(line), run
        if self._checked and not self.is_empty(name):
            self._require_sum(name, digest.hexdigest())
        if spans.keys() - {run.name for run in self.manifest.runs}:
            raise self.damaged(f"{name} has lines that belong to none of its runs")
        return spans

    def _require_sum(self, name: str, found: str) -> None:
        if self.sums.get(name) != found:
            raise self.damaged(f"{name} does not match its checksum")


class NewerFormat(SetupError):
    pass


class TooLarge(SetupError):
    """A file is past a limit, so `verify` can give no verdict."""


def _run_of(line: bytes) -> str:
    return found[1][1:-1].decode(errors="replace") if (found := _RUN.match(line)) else ""


def complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    return ": ".join((*map(str, first["loc"]), first["msg"]))


def find(given: Path) -> tuple[DatasetArchive, str] | None:
    """The dataset that a path names, and the run within it, as in `study.zip/runs/control/1`."""
    given = given.absolute()
    try:
        place = next((each for each in (given, *given.parents) if each.exists()), given)
        run = "" if place == given else given.relative_to(place).as_posix()
        if place.is_dir():
            return (DatasetArchive(place), run) if (place / MANIFEST).is_file() else None
        if place.name in (MANIFEST, "datapackage.json") and not run:
            return find(place.parent)
        if place.is_file() and (place.suffix.lower() == ".zip" or zipfile.is_zipfile(place)):
            return DatasetArchive(place, _within(place, place)), run
    except (OSError, ValueError):
        pass
    return None


def _within(place: Path, source: Path | IO[bytes]) -> zipfile.Path:
    """The files may lie in a folder of the zip, or in one more zip, as when a zipped upload is downloaded whole."""
    try:
        archive = zipfile.ZipFile(source)
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
        manifests = [name for name in names if name.rpartition("/")[2] == MANIFEST]
        zips = [name for name in names if name.lower().endswith(".zip")]
        if len(manifests) == 1:
            return zipfile.Path(archive, manifests[0].removesuffix(MANIFEST))
        if not manifests and len(zips) == 1 and source is place:
            return _within(place, archive.open(zips[0]))
    except (*_BAD_ZIP, NotImplementedError, RuntimeError) as error:
        raise SetupError(f"{place} cannot be read as a zip ({error}). Download it again, or unpack it.") from None
    if manifests:
        raise SetupError(f"{place} holds {len(manifests)} datasets. Unpack it, and give the folder of one.")
    raise SetupError(f"{place} is not a dataset: it holds no {MANIFEST}. If it holds a run's folder, unpack it.")
