"""What every importer shares: reading lines, and writing a run whole or not at all."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from analysis.importers.source import NOWHERE, ImportSource
from ledgers.calls import CallKey
from ledgers.errors import RunPaused, SetupError
from ledgers.events import Data, Event
from ledgers.events.imports import SourceRow
from ledgers.events.parts import Persona
from ledgers.events.percepts import Arrived, Said
from ledgers.events.records import RunBegan
from ledgers.features import Catalog
from ledgers.folders import whole_folder
from ledgers.runfile.writer import RunWriter
from ledgers.text import decode
from world_configs.settings import Settings

IMPORTERS: Catalog[Callable[[Path, Path], None]] = Catalog("an importer", "importer")
"""Each reads the logs at one path, and writes a run at the other."""
MOST_BYTES = 20_000_000
MOST_LINES = 200_000
LONGEST_LINE = 100_000
_UNKNOWN = {"sex": None, "mbti": "", "trait": "", "cooperation": 0, "calm": 0, "ambition": 0}


def damaged(name: str, number: int, why: str) -> SetupError:
    return SetupError(f"{name}, line {number}: {why}. Mend or remove that line, or download the file again.")


def too_large(name: str, limit: str) -> SetupError:
    return SetupError(f"{name} is over {limit}, which is the most that can be imported. Check that it is the log.")


def require_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise too_large(name, f"{MOST_BYTES // 1_000_000} MB")


def lines(name: str, stream: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    content = stream.read(MOST_BYTES + 1)
    require_size(name, len(content))
    text = decode(content, name)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise too_large(name, f"{MOST_LINES:,} lines")
    for number, ended in enumerate(io.StringIO(text, newline=None), start=1):
        if len(line := ended.removesuffix("\n")) > LONGEST_LINE:
            raise damaged(name, number, f"it is over {LONGEST_LINE:,} characters long")
        if line.strip():
            yield number, line


class ImportWriter:
    """Writes events at the time of the last row kept."""

    def __init__(self, writer: RunWriter) -> None:
        self._writer = writer
        self.t = 0.0

    def add(self, actor: str | None, data: Data, *cause: int) -> int:
        self._writer.append(Event(self._writer.last_seq + 1, self.t, actor, cause, data))
        return self._writer.last_seq

    def keep(self, file: str, line: int, text: str, t: float) -> int:
        """Store a row of the source. Rows keep their order, so one with an earlier time takes that of the last."""
        self.t = max(self.t, t)
        return self.add(None, SourceRow(file=file, line=line, text=text))

    def notice(self, text: str) -> None:
        """Something that whoever imports should know. `status` shows it too."""
        self._writer.notice("imported", text)

    def arrive(self, who: str, name: str, row: int, parents: tuple[str, ...] = (), **known: Any) -> int:
        persona = Persona(name=name, **(_UNKNOWN | known))
        return self.add(who, Arrived(persona=persona, at=NOWHERE, parents=parents, child=bool(parents)), row)

    def say(self, who: str, words: str, row: int, to: tuple[str, ...] = (), template: bool = False) -> int:
        call = CallKey(who, "imported", row)
        return self.add(who, Said(talk=row, words=words, call=call, at=NOWHERE, to=to, template=template), row)


@contextmanager
def importing(out: Path, source: ImportSource, settings: Settings) -> Iterator[ImportWriter]:
    stored = settings.model_dump(mode="json")
    try:
        with whole_folder(out, "the run") as draft, RunWriter.create(draft, stored) as writer:
            writer.set_meta("imported", source.model_dump(mode="json"))
            importer = ImportWriter(writer)
            importer.add(None, RunBegan(scenario=settings.scenario, world=settings.world, seed=settings.seed, lacks=[]))
            yield importer
            writer.set_meta("settings", stored | {"duration": max(1.0, importer.t)})
            writer.set_meta("t", importer.t)
            writer.set_meta("status", "finished")
    except RunPaused as error:
        raise SetupError(f"Cannot write {out}: {error.__cause__}. Free some space, then import again.") from None
