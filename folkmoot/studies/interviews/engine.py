"""Putting the interviews of the settings when they are due."""

from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SharedPast, SimulationContext, TimerKind
from folkmoot.engine.state import Timer
from folkmoot.studies.interviews.agent import PURPOSE
from folkmoot.studies.schedule import Schedule, ScheduleCheck, people_meant
from ledgers.events.studies import Interviewed
from ledgers.features import StateKey
from world_configs.mind import villager_of
from world_configs.settings import Settings
from world_configs.studies import Question

_DUE = TimerKind("interview")
_SCHEDULE = StateKey("interviews", Schedule)


@ENGINE_HOOKS.register
class InterviewEngine(EngineHooks):
    order = 90

    def check(self, settings: Settings, past: SharedPast | None) -> None:
        check, forms = ScheduleCheck(settings, past, "interviews"), dict[str, object]()
        for number, entry in check.new:
            check.require_time(number, entry)
            check.require_people(number, entry, entry.who)
        for number, entry in enumerate(settings.interviews, 1):
            form = entry.choices, entry.scale
            if forms.setdefault(entry.labelled(number), form) != form:
                raise check.refuse(number, "another with this label takes other answers. Give it a label of its own.")

    def extra_calls(self, settings: Settings, living: int) -> int:
        singles = {*settings.fixed_names, *map(villager_of, range(1, settings.villagers + 1))}
        return sum(
            each.count_until(settings.duration) * (len(each.who) if singles.issuperset(each.who) else living)
            for each in settings.interviews
        )

    def on_settings(self, context: SimulationContext) -> None:
        _SCHEDULE.of(context.state).update(context, context.settings.interviews, _DUE)


@_DUE
def _on_due(context: SimulationContext, timer: Timer) -> None:
    for number, entry in _SCHEDULE.of(context.state).take(context, context.settings.interviews, timer):
        asked = entry.model_dump(include=set(Question.model_fields))
        for who in people_meant(context, entry.who)[0]:
            call = context.ask_aside(who, PURPOSE, asked)
            context.log(who, Interviewed(call=call, label=entry.labelled(number), **asked))
