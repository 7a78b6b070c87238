"""A villager's mind at any moment, made again by giving a real `Mind` the events of the log."""

from collections.abc import Iterable

from brain.mind import Mind
from ledgers.events import KINDS, Event, Note, Percept
from ledgers.events.notes import Card, Decided, Forgot, Summary, Unspoken
from ledgers.events.records import SettingsChanged
from world_configs.people import Person
from world_configs.settings import Settings
from world_configs.stored import with_changes

REBUILT_FROM = (
    *(name for name, kind in KINDS.items() if issubclass(kind, Percept)),
    *(each.kind for each in (Card, Decided, Summary, Forgot, Unspoken)),
)
"""The kinds of a villager's own events that it must observe. It also needs every `settings_changed`."""


class RebuiltMind:
    def __init__(self, settings: Settings, lacks: Iterable[str] = (), saved: str | None = None) -> None:
        self.settings, self._lacks = settings, lacks
        self.mind = Mind(settings, lacks, Person(), saved)

    def observe(self, event: Event) -> None:
        """What a model's answers changed is taken from the notes that they left."""
        data = event.data
        if isinstance(data, Percept):
            self.mind.react(event.t, [event])
        elif type(data) is SettingsChanged:
            self.settings = with_changes(self.settings, data.changes)
            saved = self.mind.save() if hasattr(self.mind, "state") else None
            self.mind = Mind(self.settings, self._lacks, Person(), saved)
            if saved:
                self.mind.state.memory.fit(self.settings.memory)
        elif isinstance(data, Note):
            self.mind.apply(data)
