"""What was done to a village, how far each labelled story reached, and how much food the land gave."""

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.hearsay import HearsayMetrics
from analysis.metrics.tables.table import SEQ, Rows, T, table, text, truth
from folkmoot.studies.interventions.describing import described, misses
from ledgers.events import Event
from ledgers.events.percepts import Items
from ledgers.events.studies import Intervened
from ledgers.items import FOOD_POINTS

_HEARD = ("heard",)


def food_gathered_in(items: Items) -> int:
    if items.why not in ("dug", "hunted"):
        return 0
    return sum(count for item, count in items.change.items() if count > 0 and (item in FOOD_POINTS or item == "wheat"))


class InterventionMetrics(MetricGroup):
    order = 170
    topic = "Interventions"
    kinds = ("intervened", "items")
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._hearsay = scope.shared(HearsayMetrics)
        self._due: list[tuple[Event, Intervened]] = []
        self._stories: dict[str, None] = {}
        self._food = 0

    def see(self, event: Event, counts: bool) -> None:
        data = event.data
        if type(data) is Items:
            self._food += counts and food_gathered_in(data)
        elif type(data) is Intervened:
            self._due += [(event, data)] * counts
            self._stories |= {data.label: None} if data.do in ("tell", "stage") else {}

    def _first_contacts(self) -> dict[str, list[float] | None]:
        logbook, trees = self.scope.logbook, {tree.item: tree for tree in self._hearsay.trees("labelled")}
        codings = logbook.annotations.leading()
        spread = [
            label for label, each in codings.items() if {"speech", "signs", "epitaphs"} & {*each.definition["on"]}
        ]
        times: dict[str, list[float] | None] = {}
        for label in (*self._stories, *spread):
            contacts = trees[label].contacts.values() if label in trees else ()
            is_known = label not in codings or logbook.has_whole(codings[label], self.scope.stop)
            times[label] = [each.t for each in contacts if each.t >= self.scope.since] if is_known else None
        return times

    @figure(title="Interventions carried out", on=("intervened",), since_behaviour=2)
    def interventions_done(self) -> int:
        """Times that an intervention was carried out for at least one of the villagers that it names."""
        return sum(done.done for _, done in self._due)

    @figure(title="Interventions missed", on=("intervened",), since_behaviour=2)
    def interventions_missed(self) -> int:
        """Times that an intervention could not be carried out, for example because its subject had died."""
        return sum(not done.done for _, done in self._due)

    @figure(title="Villagers reached by the story", on=_HEARD)
    def reach(self) -> dict[str, int | None] | None:
        """For each story, by its label, the number of villagers that it reached. These are the ones who were told it by
        an intervention or saw it staged, and all who later said or heard it: in the news slot, as a retelling in free
        words, or in an utterance or sign that was given a code with the same label. Without such a code, plain speech
        is not counted. An entry is null if its code was not applied to the whole time counted."""
        reached = {label: None if times is None else len(times) for label, times in self._first_contacts().items()}
        return reached or None

    @figure(title="When the story reached each villager", on=_HEARD)
    def reach_times(self) -> dict[str, list[float] | None] | None:
        """For each story, by its label, the time at which each villager that it reached first met it."""
        return self._first_contacts() or None

    @figure(title="Food gathered", per_hour=True, on=("items",))
    def food_gathered(self) -> int:
        """Melon slices and wheat that were picked, and pieces of meat from hunting."""
        return self._food

    @table(
        on=("intervened",),
        since_behaviour=2,
        seq=SEQ,
        t=T,
        label=text("Its label."),
        do=text("Its kind."),
        done=truth("False if it was missed altogether."),
        who=text("The ids of those whom it reached."),
        what=text("What it did, in words."),
        missed=text("Whom it could not reach, and why."),
        words=text("What it told."),
    )
    def interventions(self) -> Rows:
        """Each time that an intervention fell due."""

        def name_of(who: str) -> str:
            return self._hearsay.names.get(who, who)

        for event, done in self._due:
            told = described(done, name_of), misses(done, name_of) or None, done.words
            yield event.seq, event.t, done.label, done.do, done.done, " ".join(done.who) or None, *told
