"""Making a folder or a file whole or not at all, and telling a run's folder from an experiment's."""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ledgers.errors import SetupError

FILE_NAME = "run.db"
PLAN_NAME = "experiment.json"
_DRAFT = ".folkmoot-draft-"
_MOVING = "moving.json"
_MOVED_LAST = (FILE_NAME, "SHA256SUMS")
"""Without these a folder does not open as a run or as a dataset."""


@contextmanager
def whole_folder(folder: Path, what: str, spare: Collection[str] = ()) -> Iterator[Path]:
    """Yields a hidden folder to fill, which becomes `folder` only if the block ends without an error.

    `folder` must be new, or hold nothing but the names in `spare`. Errors call its content `what`. A folder that
    exists may be a mount point or a working directory, so it is kept, and the finished files are moved into it.
    """
    from ledgers.runfile.writer import make_room  # the writer imports this module

    is_new = not os.path.lexists(folder)
    clear_drafts(folder)
    make_room(folder, what, spare)
    with _explained(folder):
        if is_new:
            folder.rmdir()
        with _workspace(folder.parent if is_new else folder, folder) as workspace:
            draft = workspace / "draft"
            draft.mkdir()
            yield draft
            _sync(*draft.rglob("*"))
            if not os.path.lexists(folder):
                draft.rename(folder)
                return
            names = sorted((path.name for path in draft.iterdir()), key=lambda name: name in _MOVED_LAST)
            _refuse_taken(*(folder / name for name in names))
            if not is_new:
                (workspace / _MOVING).write_text(json.dumps(names), "utf-8")
            for name in names:
                (draft / name).rename(folder / name)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yields a hidden path to write, which becomes `path` only if the block ends without an error. Never overwrites."""
    _refuse_taken(path)
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with _workspace(path.parent, path) as workspace:
            draft = workspace / f"draft{path.suffix}"
            yield draft
            _sync(draft)
            _refuse_taken(path)
            draft.rename(path)


def clear_drafts(folder: Path) -> None:
    """Remove what killed commands left in this folder. A draft that is still being written is locked, and stays."""
    with suppress(OSError, ValueError):
        for name in {path.name.removesuffix(".lock") for path in folder.glob(f"{_DRAFT}*")}:
            with suppress(OSError), _locked(folder / name, 0):
                pass


@contextmanager
def _workspace(within: Path, target: Path) -> Iterator[Path]:
    from filelock import Timeout

    clear_drafts(within)
    workspace = within.absolute() / (_DRAFT + hashlib.sha256(os.fsencode(target.resolve().name)).hexdigest()[:12])
    try:
        with _locked(workspace, 1):
            workspace.mkdir()
            yield workspace
    except Timeout:
        raise SetupError(f"{target} is being written by another process. Wait for it to end, or stop it.") from None


@contextmanager
def _locked(workspace: Path, patience_s: float) -> Iterator[None]:
    """Holds the workspace's lock, and then removes both."""
    from filelock import FileLock

    lock = workspace.with_name(f"{workspace.name}.lock")
    with FileLock(lock, timeout=patience_s):
        try:
            yield
        finally:
            with suppress(OSError, ValueError):  # files were being moved into place: take back those that went
                if any((workspace / "draft").iterdir()):
                    for name in json.loads((workspace / _MOVING).read_bytes()):
                        if name == Path(name).name and not os.path.lexists(workspace / "draft" / name):
                            (workspace.parent / name).rename(workspace / "draft" / name)
            shutil.rmtree(workspace, ignore_errors=True)
            with suppress(OSError):
                lock.unlink()


@contextmanager
def _explained(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"{target} cannot be written: {error.strerror or error}. Give --out another place.") from None


def _refuse_taken(*paths: Path) -> None:
    for path in filter(os.path.lexists, paths):
        raise SetupError(f"{path} already exists. Give --out a new name.")


def _sync(*paths: Path) -> None:
    """Or a power cut could leave the new name on a file that is still empty."""
    for path in filter(Path.is_file, paths):
        with path.open("rb+") as file:
            os.fsync(file.fileno())


def what_it_is(folder: Path) -> str:
    """A sentence for an error, after a space; nothing for a folder that is neither."""
    if any(folder.glob(FILE_NAME)):
        return " It is one run, which `folkmoot report` shows and `folkmoot resume` continues."
    if any(folder.glob(PLAN_NAME)):
        return (
            " It is an experiment or an arena: the HTML page in it has its results,"
            " and `folkmoot experiment` or `folkmoot arena` continues it."
        )
    return ""


def a_run_within(folder: Path) -> Path | None:
    """One in a folder of runs, in the folder where they were started, or in an experiment's."""
    found = (file for depth in ("*", "runs/*", "runs/*/*") for file in sorted(folder.glob(f"{depth}/{FILE_NAME}")))
    return next((file.parent for file in found if _DRAFT not in str(file)), None)
