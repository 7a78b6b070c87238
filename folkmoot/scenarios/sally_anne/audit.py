"""The checks of `sally-anne`, the false-belief test."""

from collections import Counter, defaultdict

from analysis.audit.rule import Rule
from analysis.audit.village import VillageState
from ledgers.events import Event, percepts, theory


class OnlyStoogesAreScripted(Rule):
    """A script moves only the two stooges of `sally-anne`, who are the last to arrive and are never tested.
    Each of their steps is logged as `directed`."""

    number = 1
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        village.script_steps += (theory.Directed,)

    def on_directed(self, event: Event, _: object) -> None:
        self.require(self._is_stooge(event), event, "a script moved someone who is not a stooge")

    def on_posed(self, event: Event, _: object) -> None:
        self.require(not self._is_stooge(event), event, "a stooge was tested")

    def _is_stooge(self, event: Event) -> bool:
        return self.village.settings.scenario == "sally-anne" and event.actor in list(self.village.names)[-2:]


class ChestAnswersAreRecorded(Rule):
    """The answer to the false-belief test is the recorded answer to the villager's own call."""

    number = 2
    extends = True

    def on_chest_named(self, event: Event, data: theory.ChestNamed) -> None:
        same = self.village.calls.answer(data.call, event).get("chest") == data.chest
        self.require(same, event, "it is not the recorded answer")


class ChestsWereInSight(Rule):
    """A chest is watched only by those who could see it."""

    number = 5
    extends = True

    def on_watched(self, event: Event, data: theory.Watched) -> None:
        village = self.village
        village.audience.add(event.cause, event.actor, data.seen_from, data.handling.doer)
        in_sight = village.can_perceive(event.actor, data.seen_from, data.at, village.settings.senses.witness_m)
        self.require(in_sight, event, "the chest could not be seen from there")


class TrialsNameNoStrangers(Rule):
    """The false-belief test names only the villager's acquaintances."""

    number = 6
    extends = True

    def on_posed(self, event: Event, data: theory.Posed) -> None:
        self.require_known(event, data.chain)


class TrialAnswersAreRight(Rule):
    """A chest is watched as it was handled. The right answer to each question of the false-belief test follows from
    what the stooges watched, and the subject watched all of it."""

    number = 7
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._handled: tuple[int, theory.Handled] | None = None
        self._puts: defaultdict[str, list[tuple[str, set[str | None]]]] = defaultdict(list)

    def on_handled(self, event: Event, data: theory.Handled) -> None:
        self._handled = event.seq, data
        if data.handling.put:
            self._puts[data.handling.put].append((data.handling.chest, set()))

    def on_watched(self, event: Event, data: theory.Watched) -> None:
        same = self._handled == (*event.cause, theory.Handled(handling=data.handling, at=data.at))
        if self.require(same, event, "the chest was not handled as it was watched") and data.handling.put:
            self._puts[data.handling.put][-1][1].add(event.actor)

    def on_posed(self, event: Event, data: theory.Posed) -> None:
        puts = self._puts[data.item]
        self.require(all(event.actor in watchers for _, watchers in puts), event, "the subject missed a move")
        seen = [chest for chest, watchers in puts if watchers.issuperset(data.chain)]
        follows = seen and data.right == seen[0 if data.question == "memory" else -1]
        if self.require(follows, event, "what the stooges watched calls for another answer") and data.chain:
            self.require(data.false_belief == (data.right != puts[-1][0]), event, "the belief is not as it is called")


class StoogesGoodsAddUp(Rule):
    """What a stooge is seen to put in a chest or take out is the change in its inventory, and was there to take."""

    number = 13
    extends = True

    def __init__(self, village: VillageState) -> None:
        super().__init__(village)
        self._changes: dict[str | None, tuple[tuple[int, ...], dict[str, int]]] = {}
        self._chests: Counter[tuple[str, str]] = Counter()

    def on_items(self, event: Event, data: percepts.Items) -> None:
        if data.why == "chest":
            self._changes[event.actor] = event.cause, data.change

    def on_handled(self, event: Event, data: theory.Handled) -> None:
        handling, (cause, change) = data.handling, self._changes.pop(event.actor, (event.cause, {}))
        shown = {item: count for item, count in ((handling.put, -1), (handling.took, 1)) if item}
        self._chests.subtract({(handling.chest, item): count for item, count in shown.items()})
        self.require((cause, change) == (event.cause, shown), event, "its inventory did not change so")
        self.require(not -self._chests, event, "the chest did not hold that")
