"""The file that `--out` names."""

import os
from pathlib import Path

from analysis.report.pages import refuse_taken
from ledgers.errors import SetupError


def new_file(out: str | Path, *suffixes: str) -> Path:
    """The path for `--out`, refused if it exists or has another suffix. Call it before doing the work."""
    path = Path(os.path.expanduser(out))  # noqa: PTH111 - pathlib's raises on an unknown user
    if path.suffix.lower() not in suffixes:
        raise SetupError(f"--out cannot write {path}. Give a name that ends in {' or '.join(suffixes)}.")
    refuse_taken(path)
    return path
