"""The checks of grudges, confrontations and pardons."""

from analysis.audit.agency import require_chosen_target
from analysis.audit.indexes import RecentDict
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, Percept, notes, percepts, records

_WITNESSED_AS = {
    "trespass": ("trespassed_on", True),
    "theft": ("stole_from", True),
    "attack": ("attacked", True),
    "attack_seen": ("attacked", False),
    "killing_seen": ("killed", False),
}
"""The verb of each wrong, and whether it is done to the holder of the grudge."""


class GrudgeTargetsAreChosen(Rule):
    """A confrontation or pardon goes to the person chosen."""

    number = 1
    extends = True

    def on_confrontation(self, event: Event, data: records.Deed) -> None:
        require_chosen_target(self, event, data)

    on_forgiveness = on_confrontation


class GrudgesArePerceived(Rule):
    """A grudge rests on the villager's own percept of the wrong."""

    number = 6
    extends = True

    def on_grudge(self, event: Event, data: notes.GrudgeFormed) -> None:
        own = event.cause and self.village.is_own(event.actor, event.cause[0], Percept)
        self.require(own, event, "the villager did not perceive the wrong")


class GrudgesNameTheWrong(Rule):
    """A grudge over a deed is against its doer, and names the wrong that was witnessed. Only the owner resents a
    trespass or a theft."""

    number = 7
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._seen: RecentDict[int, tuple[str | None, str, bool]] = RecentDict()

    def on_witnessed(self, event: Event, data: percepts.Witnessed) -> None:
        self._seen.put(event.seq, (data.doer, data.verb, data.victim == event.actor))

    def on_grudge(self, event: Event, data: notes.GrudgeFormed) -> None:
        if data.wrong in _WITNESSED_AS:
            is_as_seen = event.cause and self._seen.get(event.cause[0]) == (data.against, *_WITNESSED_AS[data.wrong])
            self.require(is_as_seen, event, "that is not the wrong that the villager witnessed")
