"""Checking interventions before a run, and carrying each out when it is due."""

from body_bridge.senses.scarcity import Removal
from body_bridge.terrain import home_side_m
from brain.schemas import tidy
from folkmoot.engine.arrivals import arrive, brief, draw_newcomer, first_goods, introspect, next_id
from folkmoot.engine.context import ENGINE_HOOKS, EngineHooks, SharedPast, SimulationContext, TimerKind
from folkmoot.engine.history import FIXED_AT_THE_START, is_among
from folkmoot.engine.state import Timer
from folkmoot.studies.interventions import staging  # noqa: F401 - it registers `stage`
from folkmoot.studies.interventions.base import INTERVENTIONS, DueIntervention, carried_of, intervention, move_goods
from folkmoot.studies.schedule import Schedule, ScheduleCheck
from ledgers.errors import SetupError, quoted
from ledgers.events.parts import News
from ledgers.events.studies import Informed
from ledgers.features import StateKey
from ledgers.items import MEAT
from world_configs.loading import Override
from world_configs.people import Offset, Person
from world_configs.settings import Settings
from world_configs.stored import with_changes
from world_configs.studies import Intervention

_DUE = TimerKind("intervention")
_SCHEDULE = StateKey("interventions", Schedule)
_OF_THE_WORLD = ("nature", "starvation_kills")
_MAY_BE_SET = ("talk", "senses", "goods", "agreements", "menu", "memory", "grudges", "family", *_OF_THE_WORLD)
_REMOVES = {
    "food": ("melon", "sweet_berry_bush", "wheat", *MEAT),
    "animals": tuple(MEAT),
    "wood": ("oak_log",),
    "ore": ("coal_ore", "iron_ore"),
}
_MOST_STRANGERS = 200


@ENGINE_HOOKS.register
class InterventionEngine(EngineHooks):
    order = 80

    def check(self, settings: Settings, past: SharedPast | None) -> None:
        for number, person in enumerate(() if past else settings.people, 1):
            if flaw := _flaw_in_spot(settings, person.start_at):
                raise SetupError(f'Number {number} of [[people]]: "start_at" {flaw}')
        check = ScheduleCheck(settings, past, "interventions")
        for number, entry in check.new:
            check.require_time(number, entry)
            check.require_people(number, entry, entry.who or ())
            if deed := entry.news or entry.deed:
                check.require_people(number, entry, filter(None, (deed.who, deed.whom)), one_each=True)
            if flaw := _flaw_in(settings, entry, check.names):
                raise check.refuse(number, flaw)
            if entry.settings:
                place = f"Number {number} of [[interventions]]"
                with_changes(settings, [Override(key, value, place) for key, value in entry.settings.items()])
        if (
            sum(each.count_until(settings.duration) for each in settings.interventions if each.do == "arrive")
            > _MOST_STRANGERS
        ):
            raise SetupError(f'More than {_MOST_STRANGERS} strangers would arrive. Give "arrive" an earlier "until".')

    def on_settings(self, context: SimulationContext) -> None:
        _SCHEDULE.of(context.state).update(context, context.settings.interventions, _DUE)


def _flaw_in(settings: Settings, entry: Intervention, names: dict[str, str]) -> str | None:
    if entry.do not in INTERVENTIONS:
        return f'this Folkmoot has been built without "{entry.do}". Remove it.'
    for key in entry.settings or ():
        if not is_among(key, _MAY_BE_SET) or key.startswith(FIXED_AT_THE_START):
            return f"{quoted(key)} cannot be set during a run. These can, in part: {', '.join(_MAY_BE_SET)}."
        if settings.world == "minecraft" and is_among(key, _OF_THE_WORLD):
            return f"a Minecraft server cannot change {quoted(key)} while it runs. Use the embedded world."
    if entry.person and entry.person.name in names.values():
        return f"a villager is already called {entry.person.name}. Give the stranger another name."
    spot = entry.person.start_at if entry.person else entry.near
    return (flaw := _flaw_in_spot(settings, spot)) and f"its place {flaw}"


def _flaw_in_spot(settings: Settings, offset: Offset | None) -> str | None:
    if offset and settings.scenario != "village":
        return f"is for a village, since {settings.scenario} places its players itself. Remove it."
    most = home_side_m(settings.villagers) // 2
    if offset and settings.world == "embedded" and max(map(abs, offset)) > most:
        return f"lies off the island, which reaches {most} m from its middle. Give a nearer one."
    return None


@_DUE
def _on_due(context: SimulationContext, timer: Timer) -> None:
    for number, entry in _SCHEDULE.of(context.state).take(context, context.settings.interventions, timer):
        INTERVENTIONS[entry.do](DueIntervention(context, number, entry))


@intervention("tell")
def _tell(due: DueIntervention) -> None:
    context, deed, news = due.context, due.entry.news, None
    words = tidy(due.entry.words or "", len(due.entry.words or ""))
    parties = due.parties(deed) if deed else []
    if deed and len(parties) == 2:
        news = News(doer=parties[0], verb=deed.did, victim=parties[1])
    is_true = f"{news.doer} {news.verb} {news.victim}" in context.deeds if news else None
    done = bool(due.who and (news or not deed))
    cause = due.log(done, words=words, news=news, true=is_true)
    for who in due.who if done else ():
        context.senses.introduce(who, [*parties, *context.senses.named_in(words)])
        context.log(who, Informed(words=words, news=news, at=context.senses.around.position_of(who)), cause)


@intervention("give", "take")
def _move_goods(due: DueIntervention) -> None:
    context, gives, goods = due.context, due.entry.do == "give", due.entry.goods or {}
    each = {who: goods if gives else carried_of(context, who, goods) for who in due.who}
    due.missed |= {who: "had none" for who in each if not each[who]}
    due.who = [who for who in each if each[who]]
    cause = due.log(bool(due.who))
    for who in due.who:
        move_goods(context, who, each[who], gives=gives, why="intervention", cause=cause)


@intervention("arrive")
def _arrive(due: DueIntervention) -> None:
    context, fixed = due.context, due.entry.person or Person()
    due.who, (dx, dz) = [next_id(context)], fixed.start_at or (0, 0)
    persona, near = draw_newcomer(context, fixed), context.world.origin.shifted(dx, 0, dz)
    who = arrive(context, persona, near, due.log(), fixed, first_goods(context.settings, fixed))
    brief(context, who)
    introspect(context, who)


@intervention("remove")
def _remove(due: DueIntervention) -> None:
    context, entry, (dx, dz) = due.context, due.entry, due.entry.near or (0, 0)
    kinds = tuple(kind for what in entry.what or () for kind in _REMOVES.get(what, (what,)))
    due.log()
    near, until = context.world.origin.shifted(dx, 0, dz), context.now + (entry.lasts or 0)
    context.senses.remove(Removal(kinds, near, entry.within_m, until))


@intervention("set")
def _set(due: DueIntervention) -> None:
    due.context.change_settings(due.entry.settings or {}, due.log())
