"""The command line."""

import atexit
import gc
import io
import os
import sys
from typing import Any

from ledgers.errors import FolkmootError, RunPaused


class _Terminal(io.FileIO):
    """A terminal that may be closed. Progress that it can no longer show must not turn the pause into a crash."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def main() -> None:
    # Looking for cycles among the imports, and again on the way out, takes a third of a second and finds none.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from folkmoot.cli.app import app
    from folkmoot.cli.terminal import Exit, tell

    if os.name == "posix" and sys.stderr and sys.stderr.isatty():
        terminal = _Terminal(sys.stderr.fileno(), "w", closefd=False)
        sys.stderr = io.TextIOWrapper(io.BufferedWriter(terminal), line_buffering=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Villagers speak in any script, and the same run must print the same bytes on every system.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        try:
            app(prog_name="folkmoot")
        finally:
            sys.stdout.flush()
    except FolkmootError as error:
        tell(*str(error).split("\n"))
        sys.exit(Exit.PAUSED if isinstance(error, RunPaused) else Exit.BAD_INPUT)
    except BrokenPipeError:
        _drop_output()
    except OSError as error:
        tell(f"{error.filename or 'Input or output'} failed: {error.strerror or error}.")
        _drop_output()
        sys.exit(Exit.BAD_INPUT)


def _drop_output() -> None:
    """Python would try the dead stream again on its way out, and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
