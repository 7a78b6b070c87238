"""Running each mind in a supervised process of its own.

A mind is a pure function of what it was sent, so a dead one is restored from its last saved state and the lines sent
since.
"""

import threading
import time
from collections.abc import Callable, Sequence

from brain import wire
from brain.messages import Cue, Reaction
from folkmoot.child_process import ChildProcess
from ledgers.calls import Answer, Json
from ledgers.errors import RunPaused
from ledgers.events import Event
from world_configs.people import Person
from world_configs.settings import Settings

MOST_PROCESSES = 256
_LINES_BETWEEN_SAVES = 500
_RESTARTS_IN_A_ROW = 4
_CHECKS_UNTIL_HUNG = 30
"""A mind that takes this many checks over one line has hung. Counting checks, not time, lets a laptop sleep."""
_CHECK_SECONDS = 1.0


class _ProcessDied(Exception):
    """A mind's pipe closed in the middle of an exchange."""


class _MindProcess:
    """One mind's process, with the saved state and the later lines that would restore it."""

    def __init__(self, opening: wire.Opening) -> None:
        self.opening = opening
        self.journal: list[bytes] = []
        self.process = self._spawn()
        self.is_open = False

    @staticmethod
    def _spawn() -> ChildProcess:
        code = "import runpy; runpy.run_module('brain', run_name='__main__')"
        try:
            return ChildProcess(code, detached=True, without_secrets=True, inherit_path=True)
        except OSError as error:
            message = f"A mind's process could not be started ({error}). Resume with --minds inline."
            raise RunPaused(message, needs={"minds": "inline"}) from error

    def restart(self) -> None:
        self.process.close()
        self.process, self.is_open = self._spawn(), False

    def exchange(self, line: bytes) -> bytes:
        if not self.is_open:
            self._send(wire.OPENING.dump_json(self.opening))
            for earlier in self.journal:
                self._round_trip(earlier)
            self.is_open = True
        return self._round_trip(line)

    def _round_trip(self, line: bytes) -> bytes:
        self._send(line)
        if (reply := self.process.read_line()) is None:
            raise _ProcessDied
        return reply

    def _send(self, line: bytes) -> None:
        try:
            self.process.send_line(line)
        except OSError as error:
            raise _ProcessDied from error


def _for_a_mind(settings: Settings) -> Json:
    """A mind needs its own fixed persona, not everybody's, and must not hold what is planned for it."""
    return settings.model_dump(mode="json", exclude={"people", "interventions", "interviews"})


class ProcessMinds:
    """The `Minds` of `--minds process`: a child process for each villager.

    A process that dies or hangs is started again from its state. If that keeps happening, the run pauses.
    """

    def __init__(self, settings: Settings, lacks: Sequence[str], notice: Callable[[str], None]) -> None:
        self._settings, self._lacks, self._notice = _for_a_mind(settings), list(lacks), notice
        self._children: dict[str, _MindProcess] = {}
        self._awaited: tuple[_MindProcess, float] | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._kill_hung_minds, name="mind watchdog", daemon=True).start()

    def open(self, who: str, fixed: Person, saved: str | None) -> None:
        self._children[who] = _MindProcess(wire.Opening(self._settings, self._lacks, fixed, saved))

    def react(self, who: str, t: float, percepts: Sequence[Event], cue: Cue | Answer | None) -> Reaction:
        line, journal = wire.pack_stimulus(t, percepts, cue), self._children[who].journal
        reaction = wire.unpack_reaction(self._exchange(who, line))
        journal.append(line)
        if len(journal) >= _LINES_BETWEEN_SAVES:
            self._save(who)
        return reaction

    def apply(self, settings: Settings) -> None:
        self._settings = _for_a_mind(settings)
        self.save()
        for child in self._children.values():
            child.restart()

    def end(self, who: str) -> None:
        self._children.pop(who).process.close()

    def save(self) -> dict[str, str]:
        return {who: self._save(who) for who in self._children}

    def close(self) -> None:
        self._closed.set()
        for who in list(self._children):
            self.end(who)

    def _save(self, who: str) -> str:
        child, saved = self._children[who], self._exchange(who, wire.SAVE).decode()
        child.opening, child.journal = wire.Opening(self._settings, self._lacks, child.opening.fixed, saved), []
        return saved

    def _exchange(self, who: str, line: bytes) -> bytes:
        child = self._children[who]
        for _ in range(_RESTARTS_IN_A_ROW):
            self._awaited = child, time.monotonic()
            try:
                return child.exchange(line)
            except _ProcessDied:
                self._awaited = None
                child.restart()
                self._notice(f"The mind of {who} died or hung, and was started again from its state.")
            finally:
                self._awaited = None
        message = f"The mind of {who} keeps dying. If memory is short, resume with --minds inline."
        raise RunPaused(message, needs={"minds": "inline"})

    def _kill_hung_minds(self) -> None:
        watched, checks = None, 0
        while not self._closed.wait(_CHECK_SECONDS):
            awaited = self._awaited
            watched, checks = awaited, checks + 1 if awaited and awaited is watched else 0
            # Starting takes longer the more minds start at once.
            if awaited and checks >= _CHECKS_UNTIL_HUNG + (0 if awaited[0].is_open else len(self._children)):
                awaited[0].process.kill()
