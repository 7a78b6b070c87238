"""What was added to a run from outside its log: interviews held afterwards, and the coding of its texts.

They are kept in a file beside the run file, so a run that is still being written can take them too.
"""

import json
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from ledgers.errors import SetupError
from ledgers.events import Event
from ledgers.runfile.reader import RunReader

FORMAT = 1
FILE_NAME = "annotations.json"
META_KEY = "annotations"
"""Where a dataset holds them, in each run's `meta`."""


class LogEnd(BaseModel, frozen=True):
    """The last event that was read. A resume can cut a log back and go on otherwise, which this then shows."""

    seq: int
    t: float
    kind: str
    actor: str | None

    @classmethod
    def at(cls, event: Event | None) -> "LogEnd | None":
        return cls(seq=event.seq, t=event.t, kind=event.kind, actor=event.actor) if event else None


class InterviewAnswer(BaseModel, frozen=True):
    villager: str
    t: float
    label: str
    question: str
    choices: list[str] | None
    scale: tuple[int, int] | None
    answer: str | int | None
    reason: str | None
    model: str


class Coding(BaseModel, frozen=True):
    """One coder's judgement of one code, over all the texts that it applies to."""

    label: str
    by: Literal["pattern", "model", "user"]
    coder: str
    """`pattern`, the model, or the name of the user's file."""
    definition: dict[str, Any]
    """The code, as its codebook gave it. Empty for a user's labels."""
    end: LogEnd
    texts: int
    hits: list[int]
    """The `seq` of each text that has the code."""
    unanswered: list[int] = []
    """Those for which the model gave no valid answer."""
    misses: list[int] = []
    """Only for a user's labels, which may cover a sample: those that were judged not to have it."""

    @property
    def is_result(self) -> bool:
        return 10 * len(self.unanswered) <= self.texts


class Annotations(BaseModel):
    format: int = FORMAT
    interviews: list[InterviewAnswer] = []
    codings: list[Coding] = []
    """For each label, the first that is not a user's is the one that figures use."""
    cost_usd: float = 0.0

    def leading(self) -> dict[str, Coding]:
        leading: dict[str, Coding] = {}
        for coding in self.codings:
            if coding.by != "user":
                leading.setdefault(coding.label, coding)
        return leading

    def add(self, coding: Coding) -> None:
        """It replaces the same coder's. A new definition of a label replaces all that were made under the old one."""
        kept = [
            coding if (each.label, each.by, each.coder) == (coding.label, coding.by, coding.coder) else each
            for each in self.codings
            if each.label != coding.label or "user" in (each.by, coding.by) or each.definition == coding.definition
        ]
        self.codings = kept if coding in kept else [*kept, coding]


def read_annotations(reader: RunReader, meta: Mapping[str, Any]) -> Annotations:
    path = reader.folder / FILE_NAME
    try:
        stored = meta.get(META_KEY, {}) if reader.is_dataset else json.loads(path.read_bytes()) if path.exists() else {}
        if isinstance(stored, dict) and isinstance(found := stored.get("format"), int) and found > FORMAT:
            raise SetupError(f"{path} has format {found}, from a newer Folkmoot. Upgrade Folkmoot.")
        return Annotations.model_validate(stored)
    except (ValidationError, ValueError, RecursionError, OSError):
        raise SetupError(f"{path} is damaged. Copy it again, or remove it and code the run again.") from None
