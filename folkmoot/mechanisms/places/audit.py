"""The checks of place names."""

from analysis.audit.rule import Rule
from ledgers.events import Event, percepts


class PlaceNamesAreSpoken(Rule):
    """A place is named only if that slot is on, and the name occurs in the words."""

    number = 8
    extends = True

    def on_said(self, event: Event, data: percepts.Said) -> None:
        name = data.slots.place_name
        self.require(self.village.settings.talk.place_slot or not name, event, "it fills a slot that is switched off")
        if name is not None:
            self.require(name and name.casefold() in data.words.casefold(), event, "the place name is not in the words")
