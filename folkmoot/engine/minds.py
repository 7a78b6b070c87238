"""The engine's interface to the villagers' minds, and the implementation that runs them in its own process."""

from collections.abc import Sequence
from typing import Protocol

from brain.messages import Cue, Reaction
from brain.mind import Mind
from ledgers.calls import Answer
from ledgers.events import Event
from world_configs.people import Person
from world_configs.settings import Settings


class Minds(Protocol):
    """All the minds of a run, by villager id.

    The simulation calls `open` when a villager arrives or is restored, `react` with its new percepts and any question
    or answer, and `end` when it leaves the run. `save` gives each mind's state for a checkpoint.
    """

    def open(self, who: str, fixed: Person, saved: str | None) -> None: ...

    def react(self, who: str, t: float, percepts: Sequence[Event], cue: Cue | Answer | None) -> Reaction: ...

    def apply(self, settings: Settings) -> None:
        """Have every mind go on under other settings."""

    def end(self, who: str) -> None: ...

    def save(self) -> dict[str, str]: ...

    def close(self) -> None: ...


class InlineMinds:
    """The `Minds` of `--minds inline`: plain objects in the engine's process."""

    def __init__(self, settings: Settings, lacks: Sequence[str]) -> None:
        self._settings, self._lacks = settings, lacks
        self.minds: dict[str, Mind] = {}

    def open(self, who: str, fixed: Person, saved: str | None) -> None:
        self.minds[who] = Mind(self._settings, self._lacks, fixed, saved)

    def react(self, who: str, t: float, percepts: Sequence[Event], cue: Cue | Answer | None) -> Reaction:
        return self.minds[who].react(t, percepts, cue)

    def apply(self, settings: Settings) -> None:
        self._settings = settings
        for who, mind in self.minds.items():
            self.open(who, mind.context.fixed, mind.save())

    def end(self, who: str) -> None:
        del self.minds[who]

    def save(self) -> dict[str, str]:
        return {who: mind.save() for who, mind in self.minds.items()}

    def close(self) -> None:
        self.minds.clear()
