"""A skill in progress, as plain data.

A skill is a pure generator: its steps follow from its intent and the reports it was given. So those reports are its
whole state, and feeding them to a fresh generator brings it back after a checkpoint. A fingerprint of the steps
shows whether the skill has changed since.
"""

import hashlib
import json
from dataclasses import dataclass, field

from pydantic_core import to_json

from body_bridge.skills.base import SKILLS, Failed, SkillContext
from body_bridge.skills.steps import Ending, Report, Step
from ledgers.events.parts import Intent


@dataclass
class SkillExecution:
    intent: Intent
    day_seconds: float
    hail_m: float
    start: Report
    reports: list[Report] = field(default_factory=list)
    fingerprint: str | None = None
    """A digest of its steps, as of the last checkpoint. It is empty if the checkpoint had none."""

    def __post_init__(self) -> None:
        self.fits = True
        """Whether today's skill takes the recorded steps. One that does not must take no more."""
        self.step: Step | Ending = Ending(None)
        self._steps: list[Step | Ending] = []
        try:
            self._context = SkillContext(self.intent, self.day_seconds, self.hail_m, self.start.t, self.start.me)
            self._script = SKILLS[self.intent.option].script(self._context)
            for report in (None, *self.reports):
                self._advance(report)
        except Exception:
            if self.fingerprint is None:
                raise
            self.fits = False  # the skill has gone, or cannot take these reports
        if self.fits and self.fingerprint is not None:
            self.fits = self.fingerprint == self._digest()

    def seal(self) -> None:
        """Record the steps so far, before a checkpoint."""
        if self.fits:
            self.fingerprint = self._digest()

    def _digest(self) -> str:
        # A checkpoint may turn 3 into 3.0, so both must count as the same.
        steps = json.loads(to_json([(type(step).__name__, step) for step in self._steps]), parse_int=float)
        return hashlib.sha256(json.dumps(steps).encode()).hexdigest()[:16]

    @property
    def latest(self) -> Report:
        return self.reports[-1] if self.reports else self.start

    def take(self, report: Report) -> None:
        """Answer the current step, and move on to the next or to the ending."""
        self.reports.append(report)
        self._advance(report)

    def _advance(self, report: Report | None) -> None:
        self.step = self._resume(report)
        self._steps.append(self.step)

    def _resume(self, report: Report | None) -> Step | Ending:
        try:
            if report is None:
                return next(self._script)
            self._context.t, self._context.me = report.t, report.me
            return self._script.send(report)
        except StopIteration:
            return Ending(None)
        except Failed as failure:
            return Ending(str(failure))
