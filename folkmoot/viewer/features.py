"""How a scenario or mechanism adds to the viewer, from its folder's `viewer.py`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar, Protocol

from analysis.logbook import Logbook
from brain.state import MindState
from ledgers.calls import Json
from ledgers.events import Event
from ledgers.events.parts import Slots
from ledgers.features import Catalog, HookCatalog, Hooks

if TYPE_CHECKING:
    from folkmoot.viewer.wording import Narrator


def ledger_line(text: str, note: str | None = None, seq: int | None = None) -> Json:
    """An entry on a villager's page. `seq` is the event that it came from."""
    return {"text": text, "note": note, "seq": seq}


class EventWording(Hooks):
    """Puts a feature's events into words for the `Narrator`, and says where the feed lists them."""

    sentences: ClassVar[dict[str, str]] = {}
    """By kind of event, a sentence in which `{actor}` and the names of the event's fields are filled in."""
    details: ClassVar[dict[str, tuple[str, ...]]] = {}
    """By kind of event, the fields to show under the sentence."""
    topics: ClassVar[dict[str, str | None]] = {}
    """By kind of event, its topic in the feed, or None to leave it out. By default only records have one."""
    decisions: ClassVar[tuple[str, ...]] = ()
    """The kinds of event that are a villager's decision. Their topic is `thoughts`."""

    def sentence(self, narrator: "Narrator", event: Event) -> str | None:
        """For events that a fixed sentence cannot describe."""
        return None

    def slot_notes(self, narrator: "Narrator", slots: Slots) -> list[str]:
        """What an utterance's slots say."""
        return []

    def ledgers(self, narrator: "Narrator", state: MindState) -> dict[str, list[Json]]:
        """Further parts of a villager's page, by heading. Each is a list of `ledger_line`."""
        return {}

    def menu_and_choice(self, narrator: "Narrator", event: Event) -> tuple[list[str], str | None] | None:
        """For a decision that holds its own options."""
        return None


class GameTable(Protocol):
    """A run's games with hidden roles. The page draws each as a round table, instead of the map or over it."""

    kinds: tuple[str, ...]
    """The kinds of event that it must observe."""
    public: set[int]
    """The events that every player is told, by `seq`. If the game is the whole run, the rest is hidden with roles."""
    secret: set[int]
    """The events that could give a role away. Within a village, hiding the roles hides these."""
    repeats: set[int]
    """The events that only repeat another, and are not shown."""

    def observe(self, event: Event) -> None: ...

    def is_playing(self, who: str, t: float) -> bool: ...

    def as_json(self, narrator: "Narrator", veiled: bool) -> list[Json]:
        """For each game, the `Table` of `types.d.ts`."""


EVENT_WORDINGS: HookCatalog[EventWording] = HookCatalog("a wording of events", "viewer")
GAME_TABLES: Catalog[Callable[[Logbook], GameTable]] = Catalog("a game's table", "viewer")
"""By the name of the scenario, which is also that of any intervention that plays it within a village."""
