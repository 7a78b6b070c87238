"""The index of a log for the viewer. It only grows: when a resume cuts the log back, a new index takes its place."""

import secrets
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from typing import TYPE_CHECKING

from analysis.logbook import Logbook
from folkmoot.viewer import playback
from folkmoot.viewer.features import GAME_TABLES
from folkmoot.viewer.feed import PAGE, TOPICS, FeedSearch
from folkmoot.viewer.hearsay import HearsayView
from folkmoot.viewer.log_query import IncrementalReader, LogQuery, among, by, of_kind
from folkmoot.viewer.overview import IN_OVERVIEW, NIGHTFALLS, RunOverview
from folkmoot.viewer.why import walk_back
from folkmoot.viewer.wording import Narrator
from ledgers.calls import Json
from ledgers.errors import SetupError
from ledgers.events import Event
from ledgers.events.notes import Offered

if TYPE_CHECKING:
    from folkmoot.viewer.minds import MindHistory

_HISTORIES_KEPT = 6


class RunIndex:
    """Answers the page's questions about one run. `WatchedRun` makes it, and has it read on as the log grows.

    With `veiled`, an answer about a game with hidden roles holds only what every player is told.
    """

    def __init__(self, log: LogQuery, logbook: Logbook) -> None:
        self.id, self.logbook, self._log = secrets.token_hex(4), logbook, log
        self.read = 0
        self._last: Event | None = None
        settings = logbook.history[0]
        self.reel_seconds = playback.reel_seconds(settings.villagers)
        self.overview = RunOverview()
        played = [settings.scenario, *(entry.do for past in logbook.history for entry in past.interventions)]
        self.table = next((GAME_TABLES[name](logbook) for name in played if name in GAME_TABLES), None)
        self.is_seated = settings.scenario in GAME_TABLES
        """Whether the game is the whole run."""
        self.day_seconds = settings.nature.day if settings.scenario == "village" and not logbook.imported else None
        test = IN_OVERVIEW | of_kind(*self.table.kinds) if self.table else IN_OVERVIEW
        test = test if self.day_seconds or self.table else test | NIGHTFALLS
        self._reader = IncrementalReader(log, test, self._observe)
        self.hearsay = HearsayView(log, logbook.coded_labels())
        self._narrator = Narrator(self.overview)
        self._search = FeedSearch(log, self._narrator)
        self._history_of = lru_cache(_HISTORIES_KEPT)(self._new_history)

    def is_continued_by(self, logbook: Logbook) -> bool:
        """Whether the log still holds all that was read. If the settings have changed, it is taken not to."""
        if logbook.meta.get("began") != self.logbook.meta.get("began") or logbook.history != self.logbook.history:
            return False
        return not self.read or (self._last is not None and self._log.event(self.read) == self._last)

    async def read_on(self, logbook: Logbook) -> None:
        await self._reader.read_on(logbook.last_seq)
        if logbook.last_seq >= self.read:
            self.logbook, self.read, self._last = logbook, logbook.last_seq, self._log.event(logbook.last_seq)

    def _observe(self, event: Event) -> None:
        self.overview.observe(event)
        if self.table:
            self.table.observe(event)

    def hides(self, veiled: bool) -> bool:
        """Whether all is hidden that is not known to be public."""
        return veiled and self.is_seated

    def hides_mind(self, who: str, t: float, veiled: bool) -> bool:
        return self.hides(veiled) or bool(veiled and self.table and self.table.is_playing(who, t))

    def overview_json(self, veiled: bool) -> Json:
        overview = self.overview
        hidden: Json = {"scores": []} if self.hides(veiled) else {}
        tables = self.table.as_json(self._narrator, veiled) if self.table else []
        return {
            "people": {who: asdict(person) | hidden for who, person in overview.people.items()},
            "structures": overview.structures,
            "signs": overview.signs,
            "places": overview.places,
            "nights": overview.nights,
            "opening": overview.opening(),
            "marks": list(map(self._narrator.entry, overview.marks())),
            "table": tables[0] if self.is_seated else None,
            "games": [] if self.is_seated else tables,
        }

    def reel(self, number: int) -> Json:
        start, end = number * self.reel_seconds, (number + 1) * self.reel_seconds
        made = playback.reel(self._log, self.overview, start, end, self.logbook.settings.nature.day, self.read)
        return made | {"events": self.read, "complete": end + playback.LONGEST_LEG_SECONDS < self.logbook.last_t}

    async def feed(self, t: float, topics: list[str], search: str, page: int, veiled: bool) -> Json:
        """The latest up to `t` first; or what a search finds, the earliest first. While roles are hidden, a search
        too ends at `t`."""
        topics, found = [topic for topic in TOPICS if topic in topics], None
        if search.strip():
            last = self._log.seq_at(t, self.read) if veiled and self.table else self.read
            seqs = await self._search.find(search, topics, self.read)
            seqs = [seq for seq in seqs if seq <= last and self._shows(seq, veiled)]
            found, events = len(seqs), self._log.among(seqs[page * PAGE : (page + 1) * PAGE + 1])
        else:
            tests = [of_kind(*(kind for topic in topics for kind in TOPICS[topic]))]
            if self.table:
                left_out = self.table.repeats | self.table.secret if veiled else self.table.repeats
                tests.append(among(self.table.public) if self.hides(veiled) else ~among(left_out))
            events = self._log.last(0, self._log.seq_at(t, self.read), *tests, most=PAGE + 1, skip=page * PAGE)
        return {"entries": list(map(self._narrator.entry, events[:PAGE])), "found": found, "more": len(events) > PAGE}

    def why(self, seq: int, veiled: bool) -> list[Json]:
        def is_shown(event: Event) -> bool:
            return not veiled or self._shows(event.seq, veiled)

        event = self._log.event(seq) if seq <= self.read else None
        steps = walk_back(self._log, event, is_shown) if event and is_shown(event) else []
        return [self._narrator.entry(step.event) | {"effect": step.effect, "more": step.more} for step in steps]

    async def villager(self, who: str, t: float, veiled: bool) -> Json:
        from folkmoot.viewer import villager_page

        person = self.overview.people.get(who)
        if person is None or t < person.arrived:
            raise SetupError("The run has no such villager at that time.")
        facts = villager_page.persona(self.overview.arrivals[who], self._narrator)
        page: Json = {"facts": facts, "card": [], "decision": None, "inventory": None, "memories": {}, "ledgers": {}}
        if self.hides_mind(who, t, veiled):
            return page
        t = t if person.died is None else min(t, person.died)
        upto = self._log.seq_at(t, self.read)
        page["decision"] = villager_page.last_decision(self._log, self._narrator, who, person.seq, upto)
        if self.logbook.imported:
            return page
        inner = villager_page.inner_life(await self._history_of(who).at(upto), self._narrator, t)
        return page | inner | {"facts": facts + inner["facts"]}

    async def read_ahead(self, who: str) -> None:
        """So that a jump to later in this life is as quick as one to earlier."""
        if who in self.overview.people and not self.logbook.imported:
            with suppress(SetupError):  # a damaged event is reported if the page comes to it
                await self._history_of(who).read_on(self.read)

    def gauges(self, who: str) -> Json:
        readings = self._log.field("discontent", self.read, by(who), of_kind(Offered.kind))
        return {"axes": self.logbook.axes, "readings": readings}

    def _new_history(self, who: str) -> "MindHistory":
        from folkmoot.viewer.minds import MindHistory  # minds are slow to import, and the first view needs none

        return MindHistory(self._log, who, self.logbook.history[0])

    def _shows(self, seq: int, veiled: bool) -> bool:
        if self.table is None:
            return True
        is_hidden = veiled and (seq not in self.table.public if self.is_seated else seq in self.table.secret)
        return not is_hidden and seq not in self.table.repeats
