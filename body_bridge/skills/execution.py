"""A skill in progress, as plain data.

A skill is a pure generator: its steps follow from its intent and the reports it was given. So those reports are its
whole state, and feeding them to a fresh generator brings it back after a checkpoint.
"""

from dataclasses import dataclass, field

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

    def __post_init__(self) -> None:
        self._context = SkillContext(self.intent, self.day_seconds, self.hail_m, self.start.t, self.start.me)
        self._script = SKILLS[self.intent.option].script(self._context)
        self.step = self._resume(None)
        for report in self.reports:
            self.step = self._resume(report)

    @property
    def latest(self) -> Report:
        return self.reports[-1] if self.reports else self.start

    def take(self, report: Report) -> None:
        """Answer the current step, and move on to the next or to the ending."""
        self.reports.append(report)
        self.step = self._resume(report)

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
