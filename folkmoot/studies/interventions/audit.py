"""The checks of interventions, and of the past that the settings give a villager."""

import math
from collections import Counter

from analysis.audit.agency import bare
from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, percepts, records, studies
from world_configs.studies import Intervention


class InterventionsAreAsSet(Rule):
    """Each intervention is the one that the settings have for that time, and none that was due is left out. Only an
    intervention tells, moves or stages, sets a setting with a cause, brings a stranger, or gives or takes goods, and
    it does so only as the settings say and to those whom it names. A story or group is one that the settings give."""

    number = 1
    extends = True
    since = 2

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._entries: dict[int, Intervention] = {}
        self._logged: Counter[str] = Counter()
        self._began = 0.0
        """Since when the present list of interventions has been in force."""

    def on_intervened(self, event: Event, data: studies.Intervened) -> None:
        entry = next(iter(self.village.settings.interventions[data.number - 1 :]), None)
        lag = self.village.lag_seconds
        due = entry.next_time(round(event.t - lag, 3)) if entry and entry.do == data.do else None
        if self.require(due is not None and due <= event.t and not event.actor, event, "the settings have none such"):
            assert entry
            self._entries[event.seq] = entry
            self._logged[entry.model_dump_json()] += 1
            is_as_set = bare(data.words or "") == bare(entry.words or "")
            self.require(is_as_set, event, "its words are not those of the settings")

    def _cause(self, event: Event, *kinds: str) -> tuple[studies.Intervened, Intervention] | None:
        found = self.village.cause_of(event, studies.Intervened)
        entry = self._entries.get(found[0].seq) if found and found[1].done and found[1].do in kinds else None
        self.require(entry, event, "no intervention of that kind caused it")
        return (found[1], entry) if found and entry else None

    def on_informed(self, event: Event, data: studies.Informed) -> None:
        if found := self._cause(event, "tell"):
            told = found[0]
            is_as_told = event.actor in told.who and (data.words, data.news) == (told.words, told.news)
            self.require(is_as_told, event, "the intervention did not tell this villager that")

    def on_items(self, event: Event, data: percepts.Items) -> None:
        if data.why == "staged":
            self._cause(event, "stage")
        elif data.why == "intervention" and (found := self._cause(event, "give", "take")):
            sign, goods = 1 if found[0].do == "give" else -1, found[1].goods or {}
            fits = all(0 < sign * count <= goods.get(item, 0) for item, count in data.change.items())
            self.require(fits and event.actor in found[0].who, event, "the intervention did not name these goods")

    def on_moved(self, event: Event, _: object) -> None:
        if found := self._cause(event, "stage"):
            news = found[0].news
            is_cast = news and event.actor in (news.doer, news.victim, *found[0].who)
            self.require(is_cast, event, "the villager has no part in the staged deed")

    def on_staged(self, event: Event, data: studies.Staged) -> None:
        if found := self._cause(event, "stage"):
            news = found[0].news
            is_as_set = news and (news.doer, news.verb, news.victim) == (data.doer, data.did, data.victim)
            self.require(is_as_set and not event.actor, event, "it is not the deed that the intervention names")

    def on_arrived(self, event: Event, data: percepts.Arrived) -> None:
        if not (data.parents or (event.cause and self.village.is_own(None, event.cause[0], records.RunBegan))):
            self._cause(event, "arrive")

    def on_settings_changed(self, event: Event, data: records.SettingsChanged) -> None:
        if event.cause and (found := self._cause(event, "set")):
            self.require(data.changes == found[1].settings, event, "the intervention did not set that")
        elif "interventions" in data.changes:
            self._require_all_logged(event.t)
            self._began = math.nextafter(event.t, math.inf)
            self._logged.clear()

    def on_briefed(self, event: Event, data: studies.Briefed) -> None:
        people = (*self.village.settings.people, *self.village.settings.strangers)
        is_given = any((each.story or "", each.group or "") == (data.story, data.group) for each in people)
        self.require(is_given, event, "the settings give nobody this past")

    def close(self) -> None:
        logbook = self.village.logbook
        is_anyone_left = len(self.village.died) < len(self.village.names)
        if logbook.finished and is_anyone_left:
            self._require_all_logged(logbook.end - self.village.lag_seconds)

    def _require_all_logged(self, until: float) -> None:
        for number, entry in enumerate(self.village.settings.interventions, 1):
            due = entry.count_until(until) - (entry.count_until(self._began) if self._began else 0)
            why = f"intervention {number} was due more often than it is logged"
            self.require(self._logged[entry.model_dump_json()] >= due, None, why)
