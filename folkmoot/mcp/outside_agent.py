"""The model provider that passes the gateway's questions to an outside agent, and its answers back."""

import json
import math
import threading
from dataclasses import dataclass
from pathlib import Path

from brain.models.provider import Refusal, Reply
from brain.models.providers.outside import Outside
from brain.models.routes import Route
from brain.models.verdict import judge, parse, schema_errors
from ledgers.calls import CallKey, Json, Request
from ledgers.errors import FolkmootError
from ledgers.events.scores import Scored
from ledgers.pictures import Picture
from ledgers.runfile.reader import RunReader
from ledgers.runfile.rows import INTERRUPTED

_OVER = "The run is over."
_NOT_YET = "Nothing is asked of you yet. Call observe again."


class ToolError(FolkmootError):
    """A tool call failed. The message is shown to the agent."""


@dataclass(frozen=True)
class Observation:
    """What the `observe` tool returns."""

    situation: str
    schema: Json | None = None
    finished: bool = False
    score: float | None = None
    picture: Picture | None = None


class OutsideAgent(Outside):
    """The provider for the seat that an MCP client plays. To the gateway it is a model like any other.

    `HostedRun` makes it. The gateway's threads call `ask`, which blocks until the MCP server's threads have called
    `observe` and `act`. `_changed` guards all state.
    """

    def __init__(self, route: Route, who: str, folder: Path) -> None:
        super().__init__(route.name, route.tuning)
        self._who, self._folder = who, folder
        self._changed = threading.Condition()
        self._request: Request | None = None
        self._shown: CallKey | None = None
        self._reply: Reply | None = None
        self._score: float | None = None
        self._scored_seq = 0
        self._ending: Observation | ToolError | None = None
        self._has_observed = self.has_left = False

    # The run's side.

    def check(self) -> list[str]:
        return []

    def ask(self, request: Request, seed: int) -> Reply:
        run = RunReader(self._folder)
        # The engine runs ahead of an open question, and the score must not.
        self._read_score(run, until=run.calls_under(request.key)[0][0].t)
        with self._changed:
            self._request = request
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._reply or self._ending)
            reply, self._reply = self._reply, None
        if reply is None:
            raise Refusal(INTERRUPTED, "the run stopped first", "Start `folkmoot mcp` again")
        return reply

    def wait_for_client(self) -> bool:
        """Wait for the agent's first `observe`. False if it leaves without one."""
        with self._changed:
            while not (self._has_observed or self.has_left):
                self._changed.wait(0.5)  # short waits, because on Windows Ctrl-C cannot interrupt one
            return not self.has_left

    def finish(self) -> None:
        self._read_score(RunReader(self._folder), math.inf)
        self._end(Observation(_OVER, finished=True, score=self._score))

    def reject(self, why: str) -> None:
        """Answer every further tool call with this error."""
        self._end(ToolError(why))

    def _end(self, ending: Observation | ToolError) -> None:
        with self._changed:
            self._ending = ending
            self._changed.notify_all()

    def _read_score(self, run: RunReader, until: float) -> None:
        for event in run.events([Scored.kind], self._who, until=until, after_seq=self._scored_seq):
            assert isinstance(event.data, Scored)
            self._score, self._scored_seq = event.data.score, event.seq

    # The agent's side.

    def observe(self, timeout_seconds: float) -> Observation:
        with self._changed:
            self._has_observed = True
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._request or self._ending, timeout_seconds)
            if isinstance(self._ending, ToolError):
                raise self._ending
            if self._ending or self._request is None:
                return self._ending or Observation(_NOT_YET, score=self._score)
            request, self._shown = self._request, self._request.key
            situation = "\n\n".join(filter(None, (request.system, request.prompt)))
            return Observation(situation, request.schema, score=self._score, picture=request.picture)

    def act(self, answer: object) -> None:
        """Take the agent's answer. An invalid one is recorded like a model's, and the question is asked again."""
        with self._changed:
            self._changed.wait_for(lambda: self._request or self._ending or not self._shown)
            if self._ending:
                raise (
                    self._ending
                    if isinstance(self._ending, ToolError)
                    else ToolError(f"{_OVER} observe has the score.")
                )
            if self._request is None or self._request.key != self._shown:
                raise ToolError("No question is open to you. Call observe first.")
            reply = self._reply = Reply(answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False))
            schema, self._request = self._request.schema, None
            verdict = judge(reply, schema)
            self._shown = None if verdict.value is not None else self._shown
            self._changed.notify_all()
        if verdict.value is None:
            faults = _faults_in(reply.text, schema) or [f"It is not one JSON object ({verdict.detail})."]
            raise ToolError("\n".join(["That answer was not taken.", *faults, "The question stands. Call act again."]))

    def leave(self) -> None:
        with self._changed:
            self.has_left = True
            self._changed.notify_all()


def _faults_in(text: str, schema: Json) -> list[str]:
    try:
        value = parse(text)
    except (ValueError, RecursionError):
        return []
    return schema_errors(value, schema) if isinstance(value, dict) else []
