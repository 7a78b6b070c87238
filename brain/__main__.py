"""A mind as a process of its own. It answers each line of its input with one line, and ends when the input does."""

import signal
import sys
from contextlib import suppress

from brain import wire
from brain.mind import Mind
from ledgers.errors import FolkmootError
from ledgers.features import registry
from ledgers.plugins import using
from world_configs.stored import read_back


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, Ctrl-C reaches every process of a console
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # what a strategy prints is no reply
    lines = (line[:-1] for line in sys.stdin.buffer if line.endswith(b"\n"))
    for first in lines:
        opening = wire.OPENING.validate_json(first)
        settings = read_back(opening.settings)
        with using(opening.plugin_files):
            if settings.plugins:
                registry().activate_plugins(settings.plugins)
            mind = Mind(settings, opening.lacks, opening.fixed, opening.saved)
            for line in lines:
                replies.write(_reply(mind, line) + b"\n")
                replies.flush()


def _reply(mind: Mind, line: bytes) -> bytes:
    if line == wire.SAVE:
        return mind.save().encode()
    try:
        return wire.pack_reaction(mind.react(*wire.unpack_stimulus(line)))
    except FolkmootError as error:
        return wire.pack_pause(error)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        serve()
