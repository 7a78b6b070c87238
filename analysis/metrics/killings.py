"""Each killing: what came before it, how the killer felt, and what it said next."""

import statistics
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Cell, Columns, T, text, whole
from ledgers.events import Event
from ledgers.events.notes import Decided, GrudgeFormed, Offered
from ledgers.events.percepts import Said, Witnessed
from ledgers.events.records import Death, Forgiveness
from ledgers.grudges import wrong_in
from world_configs.settings import Settings

_Pair: TypeAlias = tuple[str | None, str | None]
_CAUSES = ("death", "witnessed", "grudge")
KILLING: Columns = {
    "killing": whole("The `seq` of the death."),
    "t": T,
    "killer": text("Who killed."),
    "killer_name": NAME,
    "victim": text("Who died."),
    "victim_name": NAME,
}


def _under_the_gate(settings: Settings) -> str | None:
    """Only a grudge brings affinity below where it began, so a lower `attack_affinity` opens no other way to a blow."""
    is_gated = settings.menu.attack_gate == "grudge" and settings.menu.attack_affinity < min(settings.first_affinities)
    return "Always all killings, since menu.attack_gate offers no attack without a grudge." if is_gated else None


@dataclass
class Cause:
    first_seq: int
    first_t: float
    before_own_blow: bool
    last_t: float = 0.0
    times: int = 0
    forgiven: bool = False


@dataclass
class Killing:
    cells: tuple[Cell, ...]
    """The `seq` and time of the death, then the id and name of the killer and of the victim."""
    t: float
    killer: str
    causes: dict[str, Cause]
    discontent: tuple[int, ...]
    medians: list[float] = field(default_factory=list)
    thought: str | None = None
    next_words: tuple[str | None, float | None] = (None, None)


class KillingMetrics(MetricGroup):
    order = 110
    topic = "Killings"
    kinds = (*_CAUSES, "forgiveness", "offered", "decided", "said")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives = scope.shared(PopulationMetrics)
        self._causes: defaultdict[_Pair, dict[str, Cause]] = defaultdict(dict)
        self._struck: set[_Pair] = set()
        self._discontent: dict[str | None, tuple[int, ...]] = {}
        self._thoughts: dict[str | None, str] = {}
        self.found: list[Killing] = []
        self._silent: dict[str | None, list[Killing]] = {}

    def see(self, event: Event, counts: bool) -> None:
        data, who = event.data, event.actor
        if type(data) is Offered:
            self._discontent[who] = data.discontent
        elif type(data) is Decided:
            self._thoughts[who] = data.thought
        elif type(data) is Said:
            for killing in () if data.template else self._silent.pop(who, ()):
                killing.next_words = data.words, round(event.t - killing.t, 3)
        elif type(data) is Witnessed:
            self._see_deed(event, data)
        elif type(data) is GrudgeFormed:
            # A grudge over any other wrong repeats the sight that bred it.
            if data.wrong in ("theft", "broken_agreement") or data.wrong not in self._causes[who, data.against]:
                self._note(event, data.against, data.wrong)
        elif type(data) is Forgiveness:
            for cause in self._causes[who, data.victim].values():
                cause.forgiven = True
        elif type(data) is Death:
            if counts and data.by:
                self._see_killing(event, data.by)
            self._discontent.pop(who, None)

    def _see_deed(self, event: Event, seen: Witnessed) -> None:
        if seen.verb == "attacked":
            self._struck.add((seen.doer, seen.victim))
        if seen.verb == "confronted" and event.actor in (seen.doer, seen.victim):
            self._note(event, seen.victim if seen.doer == event.actor else seen.doer, "confrontation")
        elif (wrong := wrong_in(seen, event.actor or "")) and wrong != "theft":
            self._note(event, seen.doer, wrong)

    def _note(self, event: Event, against: str | None, what: str) -> None:
        pair = event.actor, against
        cause = self._causes[pair].setdefault(what, Cause(event.seq, event.t, pair not in self._struck))
        cause.last_t, cause.times, cause.forgiven = event.t, cause.times + 1, False

    def _see_killing(self, death: Event, killer: str) -> None:
        cells = death.seq, death.t, *self._lives.named(killer), *self._lives.named(death.actor)
        causes = {what: replace(cause) for what, cause in self._causes[killer, death.actor].items()}
        killing = Killing(cells, death.t, killer, causes, self._discontent.get(killer, ()))
        others = [levels for who, levels in self._discontent.items() if who != killer and levels]
        killing.medians = [float(statistics.median(levels)) for levels in zip(*others, strict=True)]
        killing.thought = self._thoughts.get(killer)
        self.found.append(killing)
        self._silent.setdefault(killer, []).append(killing)

    @figure(title="Killings", per_hour=True, on=("death",))
    def killings(self) -> int:
        """Deaths at the hands of a villager. A killing staged by an intervention does not count."""
        return len(self.found)

    @figure(title="Killers", on=("death",))
    def killers(self) -> int:
        """Villagers who killed at least once."""
        return len({killing.killer for killing in self.found})

    @figure(title="Killings with a prior cause", on=_CAUSES, fixed=_under_the_gate)
    def killings_with_prior_cause(self) -> int:
        """Killings in which the killer already had something against the victim. It had seen the victim trespass on its
        house, attack anyone or kill, had been in a confrontation with the victim, or had formed a grudge against it. A
        blow that the victim struck back counts as an attack."""
        return sum(bool(killing.causes) for killing in self.found)

    @figure(title="Killings with a cause before any blow", on=_CAUSES, fixed=_under_the_gate)
    def killings_with_cause_before_blows(self) -> int:
        """Killings in which the killer had something against the victim (a trespass, attack, killing, confrontation or
        grudge) before it first struck the victim. A blow that the victim only struck back is therefore not enough."""
        return sum(any(cause.before_own_blow for cause in each.causes.values()) for each in self.found)
