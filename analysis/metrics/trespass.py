"""Trespass, and what became of the dead."""

from typing import TypeAlias

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from ledgers.events import Event
from ledgers.events.percepts import ActionBegan
from ledgers.events.records import Burial, Death, Forgiveness, Trespass

Pair: TypeAlias = tuple[str | None, str | None]
_FATES = ("trespass", "death", "forgiveness")


class TrespassAndBurialMetrics(MetricGroup):
    order = 130
    topic = "Trespass and graves"
    kinds = ("death", "trespass", "forgiveness", "burial", "action_began")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._killer_of: dict[str | None, str | None] = {}
        self._trespasses: set[Pair] = set()
        self._pardons: set[Pair] = set()
        self._graves: list[Pair] = []
        self._visits_to_dead = 0

    def see(self, event: Event, counts: bool) -> None:
        who = event.actor
        match event.data:
            case ActionBegan(intent=intent):
                self._visits_to_dead += counts and intent.option == "visit" and intent.person in self._killer_of
            case Death(by=killer):
                self._killer_of[who] = killer
            case Trespass(victim=owner) if counts:
                self._trespasses.add((owner, who))
            case Forgiveness(victim=pardoned) if counts:
                self._pardons.add((who, pardoned))
            case Burial(victim=dead) if counts:
                self._graves.append((who, dead))

    def _fatal(self, pairs: set[Pair]) -> set[Pair]:
        return {(one, other) for one, other in pairs if one and self._killer_of.get(other) == one}

    @figure(title="Pairs of owner and trespasser", per_hour=True, on=("trespass",))
    def trespass_pairs(self) -> int:
        """Different pairs of a house's owner and a villager who trespassed on it, whether or not the owner saw it."""
        return len(self._trespasses)

    @figure(title="Trespassers killed", on=("trespass", "death"))
    def trespass_killed(self) -> int:
        """Pairs of an owner and a trespasser in which the owner killed the trespasser."""
        return len(self._fatal(self._trespasses))

    @figure(title="Trespassers forgiven", on=_FATES)
    def trespass_forgiven(self) -> int:
        """Pairs of an owner and a trespasser in which the owner forgave the trespasser, for anything, and did not kill
        it."""
        return len((self._trespasses & self._pardons) - self._fatal(self._trespasses))

    @figure(title="Trespassers neither killed nor forgiven", on=_FATES)
    def trespass_neither(self) -> int:
        """Pairs of an owner and a trespasser in which the owner neither killed nor forgave the trespasser."""
        return self.trespass_pairs() - self.trespass_killed() - self.trespass_forgiven()

    @figure(title="Graves", per_hour=True, on=("burial",))
    def graves(self) -> int:
        """Graves raised. One dead villager can have several."""
        return len(self._graves)

    @figure(title="Buriers", on=("burial",))
    def buriers(self) -> int:
        """Villagers who raised a grave."""
        return len({burier for burier, _ in self._graves})

    @figure(title="Dead who were buried", on=("burial",))
    def dead_buried(self) -> int:
        """Villagers for whom a grave was raised."""
        return len({dead for _, dead in self._graves})

    @figure(title="Buried by their killer", on=("burial", "death"))
    def buried_by_killer(self) -> int:
        """Dead villagers for whom their own killer raised a grave."""
        return len(self._fatal(set(self._graves)))

    @figure(title="Visits to the dead", per_hour=True, on=("action_began", "death"))
    def visits_to_dead(self) -> int:
        """Times that a villager set out to visit someone who was already dead."""
        return self._visits_to_dead
