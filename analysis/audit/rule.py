"""The base class of every rule, and the verdict that a rule comes to."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from analysis.audit.village import VillageState
from ledgers.events import Event
from ledgers.features import Catalog

_MOST_EXAMPLES, _MOST_ALIKE = 10, 3


@dataclass(frozen=True)
class Breach:
    """One failed check."""

    why: str
    event: dict[str, Any] | None
    """As `folkmoot events` prints it. None if the fault is in a recorded call, which `why` then names."""


@dataclass(frozen=True)
class Verdict:
    """What the audit found for one of the fourteen rules."""

    number: int
    rule: str
    verdict: Literal["held", "breached", "untested"]
    """`untested` if nothing in the log bore on the rule."""
    checks: int
    breaches: int
    examples: tuple[Breach, ...]
    """The first few breaches of each sort."""
    unseen: str | None
    """The part of the rule that a log cannot show."""


EXTENSIONS: Catalog[type["Rule"]] = Catalog("a check of the audit", "audit")
"""Every public subclass of `Rule` with `extends`."""


class Rule:
    """One of the fourteen rules, or a feature's addition to one. A subclass's docstring says what it checks, and is
    printed in the manual.

    The `Auditor` makes one of each, and calls whichever of these hooks it has. A hook makes checks with `require`.

    - `on_KIND(event, data)` for each event of that kind, `on_deed` for any deed, `on_thought` for any note that has a
      `thought`, and `on_event` for every event. `self.village` does not include the event yet.
    - `on_time(t)` when time moves on.
    - `on_prompt(call, sent)` for each recorded request, after all the events of the instant at which it was sent.
    """

    number: ClassVar[int]
    rule: ClassVar[str]
    unseen: ClassVar[str | None] = None
    extends: ClassVar[bool] = False
    """Its checks count toward the rule of the same number, for the events of one scenario or feature."""
    scenario: ClassVar[str | None] = None
    """If set, it is applied only to runs of this scenario."""
    since: ClassVar[int] = 1
    """The first behaviour that its checks hold for. In a stretch of an earlier one they are untested."""

    def __init_subclass__(cls) -> None:
        if cls.extends and not cls.__name__.startswith("_"):
            EXTENSIONS.add(cls.__name__, cls)

    def __init__(self, village: VillageState) -> None:
        self.village = village
        self.untested: set[str] = set()
        """Parts of the rule that this log had too little to test. They are added to the verdict's `unseen`."""
        self._checked = 0
        self._breaches = 0
        self._examples: list[Breach] = []

    def require(self, holds: object, event: Event | None, otherwise: str, since: int = 1) -> bool:
        """Count one check, and a breach with the reason `otherwise` if it fails. Returns whether it held.

        `since` is for one check what the class's `since` is for all.
        """
        if (behaviour := self.village.behaviour) < since or behaviour < self.since:
            self.untested.add(f"what has been checked only since behaviour {max(since, self.since)}, before then")
            return bool(holds)
        self._checked += 1
        if holds:
            return True
        self._breaches += 1
        if len(self._examples) < _MOST_EXAMPLES and sum(each.why == otherwise for each in self._examples) < _MOST_ALIKE:
            self._examples.append(Breach(otherwise, event.as_json() if event else None))
        return False

    def require_known(self, event: Event, people: Iterable[str | None]) -> None:
        """Check that the event's actor is acquainted with all these people."""
        known = self.village.acquaintances[event.actor].issuperset(people)
        self.require(known, event, "it mentions someone whom the villager is not acquainted with")

    def require_not_offered(self, event: Event, menu: Iterable[str], options: Container[str]) -> None:
        """Check that a menu has none of these options, whose switch is off."""
        is_offered = any(label.partition(": ")[0] in options for label in menu)
        self.require(not is_offered, event, "it offers an option that is switched off")

    def close(self) -> None:
        """Called once after the last event, for checks of the run as a whole."""

    @classmethod
    def verdict(cls, parts: Sequence["Rule"]) -> Verdict:
        """`parts` are the rule and its extensions, or none if the log is not of a kind that can show it."""
        checked, breaches = sum(part._checked for part in parts), sum(part._breaches for part in parts)
        examples = tuple(example for part in parts for example in part._examples)[:_MOST_EXAMPLES]
        word: Any = "breached" if breaches else "held" if checked else "untested"
        unseen = [cls.unseen, *sorted({each for part in parts for each in part.untested})]
        return Verdict(
            cls.number, cls.rule, word, checked, breaches, examples, ", or ".join(filter(None, unseen)) or None
        )
