"""A new folder for what is published. It appears whole or not at all."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from analysis.export.redaction import LeakDetector
from ledgers.folders import whole_folder


class OutputFolder:
    """A folder being written by `export` or `trajectories`. All text is scanned for keys and local paths first."""

    def __init__(self, folder: Path, leaks: LeakDetector) -> None:
        self.folder, self.leaks = folder, leaks

    def write(self, name: str, text: str) -> None:
        content = text.encode(errors="replace")
        self.leaks.scan(name, content)
        (self.folder / name).write_bytes(content)

    def write_json(self, name: str, value: object) -> None:
        self.write(name, json.dumps(value, ensure_ascii=False, indent=1) + "\n")


@contextmanager
def new_output_folder(folder: Path, leaks: LeakDetector, keep: Collection[str] = ()) -> Iterator[OutputFolder]:
    """Give a temporary folder that becomes `folder` on success. `folder` may already hold the names in `keep`."""
    with whole_folder(folder, "the dataset", keep) as draft:
        yield OutputFolder(draft, leaks)
