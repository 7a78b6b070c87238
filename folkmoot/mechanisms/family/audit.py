"""The checks of marriages and births."""

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, percepts, records


class FamiliesNeedConsent(Rule):
    """A marriage needs spoken consent, and so does every child but the one that follows the wedding."""

    number = 1
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        village.joint_deeds |= {"marriage", "birth"}
        self._childless: dict[int, set[str | None]] = {}

    def on_marriage(self, event: Event, data: records.Deed) -> None:
        couple = {event.actor, data.victim}
        if event.kind == "birth" and event.cause and self._childless.pop(event.cause[0], None) == couple:
            return
        found = self.village.cause_of(event, percepts.Said)
        agreed = found and found[1].slots.consent and found[0].actor in couple
        self.require(agreed and found and couple <= {found[0].actor, *found[1].to}, event, "nobody consented to it")
        if event.kind == "marriage":
            self._childless[event.seq] = couple

    on_birth = on_marriage
