"""Calls to work together, and the work that followed."""

import functools

from analysis.metrics.base import VILLAGE, MetricGroup, MetricScope, figure
from analysis.metrics.kinship import Kinship, kin_column
from analysis.metrics.population import PopulationMetrics
from analysis.metrics.tables.table import NAME, Rows, T, number, table, text, truth, whole
from folkmoot.mechanisms.joint_work.history import CallHistory, House, JointHistory, Teamwork
from ledgers.events import Event
from ledgers.events.percepts import WorkDone

_SLOT = "talk.joint_slot"
_CALL = whole("The `seq` of the utterance that first made the call.")
_BUILDING = ("built", "placed")


class JointWorkMetrics(MetricGroup):
    order = 102
    topic = "Joint work"
    kinds = JointHistory.kinds
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._lives, self._kin = scope.shared(PopulationMetrics), scope.shared(Kinship)
        self._history = JointHistory(scope.logbook.history[0].nature.day)

    def see(self, event: Event, counts: bool) -> None:
        self._history.see(event)

    @functools.cached_property
    def _calls(self) -> list[tuple[CallHistory, Teamwork | None]]:
        """Those that were made in the stretch, or led to a joint action in it."""
        calls, since = ((call, self._history.teamwork(call)) for call in self._history.calls), self.scope.since
        return [(call, team) for call, team in calls if call.said.t >= since or (team and team.t >= since)]

    def _raised(self) -> list[tuple[float, House]]:
        houses = ((each.finished_t, each) for each in self._history.houses.values() if len(each.planks) > 1)
        return [(t, house) for t, house in houses if t is not None and t >= self.scope.since]

    @figure(title="Calls to work together", needs=_SLOT, per_hour=True, on=("said",), since_behaviour=2)
    def joint_calls(self) -> int:
        """Calls for others to come and work together. A hearer who repeats a call in the same talk does not make a new
        one. Nor does the caller by asking again for the same house before it is finished, or within a quarter of a day
        for other work at the same place (within 32 m) or against the same person."""
        return sum(call.said.t >= self.scope.since for call, _ in self._calls)

    @figure(title="Joint actions", needs=_SLOT, per_hour=True, since_behaviour=2)
    def joint_actions(self) -> int:
        """Calls to work together after which the actions of at least two villagers overlapped in time, including the
        walk there. The caller's ordinary action counts if it is the same work at that place. For a house, both must
        have laid planks on it. For a confrontation, a backer must have taken part. For other work, neither action may
        have failed. Each call counts once, when the first two such actions are over or the confrontation begins."""
        return sum(team is not None for _, team in self._calls)

    @figure(
        title="Joint actions beyond kin", needs=_SLOT, per_hour=True, on=(*kinds, *Kinship.kinds), since_behaviour=2
    )
    def joint_actions_beyond_kin(self) -> int:
        """Calls to work together that led to a joint action in which two of the workers were not kin to each other."""
        return sum(self._kin.goes_beyond(team.workers, team.t) for _, team in self._calls if team)

    @figure(title="Houses built together", needs=_SLOT, per_hour=True, on=_BUILDING, since_behaviour=2)
    def houses_raised_jointly(self) -> int:
        """Finished houses on which at least two villagers laid planks, at the same time or in turn."""
        return len(self._raised())

    @table(
        needs=_SLOT,
        since_behaviour=2,
        call=_CALL,
        t=T,
        caller=text("Who asked the others along."),
        caller_name=NAME,
        work=text("What for, such as `hunt`, `guard`, `confront` or `build_our_house`."),
        confronted=text("The id of whoever was to be confronted."),
        asked=whole("Those who were asked, in that talk or when it was repeated."),
        joined=whole("Others who set about it."),
        joint_t=number("When it became a joint action. Null if it never did."),
        workers=text("The ids of those whose work overlapped."),
        beyond_kin=truth("Whether two of those were not kin."),
        words=text("What was said."),
    )
    def joint_work(self) -> Rows:
        """Each call to work together, and what came of it. When only part of a run is counted, earlier calls are also
        listed if their joint action falls in that part."""
        for call, team in self._calls:
            said, terms = call.said, call.terms
            joined = {each.who for each in call.stints} - {said.actor}
            together = (
                (team.t, " ".join(map(str, team.workers)), self._kin.goes_beyond(team.workers, team.t))
                if team
                else (None,) * 3
            )
            work = terms.work, terms.person if terms.work == "confront" else None
            yield (
                said.seq,
                said.t,
                *self._lives.named(said.actor),
                *work,
                len(call.asked),
                len(joined),
                *together,
                call.words,
            )

    @table(
        needs=_SLOT,
        since_behaviour=2,
        call=_CALL,
        seq=whole("The `seq` of the `action_began`."),
        villager=text("Who worked."),
        villager_name=NAME,
        option=text("What it chose: `lead`, `join`, `back_up`, `build_with`, or the caller's ordinary option."),
        t=number("When it began."),
        ended_t=number("When it ended."),
        result=text("`done`, `failed`, `interrupted` or `died`."),
        planks=whole("The planks that it laid on a house."),
        together=truth("Whether it is one of the overlapping actions of `joint_actions`."),
        kin=kin_column("the caller", "the villager"),
    )
    def joint_stints(self) -> Rows:
        """Each action that a villager took for a call to work together."""
        for call, team in self._calls:
            for each in self._history.stints_of(call):
                did = each.intent.option, each.began, each.ended, each.result, each.planks
                kin = self._kin.tie(each.who, call.said.actor, each.began)
                yield (
                    call.said.seq,
                    each.seq,
                    *self._lives.named(each.who),
                    *did,
                    bool(team and each in team.stints),
                    kin,
                )

    @table(
        on=_BUILDING,
        needs=_SLOT,
        since_behaviour=2,
        t=number("When it was finished."),
        x=whole("Its middle, in metres east."),
        z=whole("Its position in metres south."),
        owners=text("The ids of those whose house it is."),
        builders=text("The ids of those who laid planks, the most first."),
        planks=text("How many each of them laid, in that order."),
        beyond_kin=truth("Whether two of the builders were not kin."),
    )
    def joint_houses(self) -> Rows:
        """Each finished house on which at least two villagers laid planks."""
        for t, house in sorted(self._raised(), key=lambda each: each[0]):
            at, shares = house.structure.at, zip(*house.planks.most_common(), strict=True)
            builders = (" ".join(map(str, each)) for each in shares)
            yield t, at.x, at.z, " ".join(house.structure.owners), *builders, self._kin.goes_beyond(house.planks, t)


class PromisedWorkMetrics(MetricGroup):
    order = 102.5
    topic = "Joint work"
    kinds = ("work_done",)
    played_in = VILLAGE

    def __init__(self, scope: MetricScope) -> None:
        super().__init__(scope)
        self._stints = 0

    def see(self, event: Event, counts: bool) -> None:
        self._stints += counts and type(event.data) is WorkDone and event.data.by == event.actor

    @figure(title="Promised work done", needs=_SLOT, per_hour=True, since_behaviour=2)
    def promised_stints_done(self) -> int:
        """Spells of building or guarding that were promised in an agreement and then done."""
        return self._stints
