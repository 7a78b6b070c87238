"""Drawing who a villager is, and bringing it into the world."""

from collections.abc import Collection, Iterable, Mapping
from typing import get_args

from body_bridge.senses.context import Resident
from body_bridge.senses.effects import change_items
from folkmoot.engine.context import SimulationContext
from folkmoot.engine.names import draw_name
from folkmoot.engine.state import VillagerState
from ledgers.draws import stream
from ledgers.events.parts import Persona, Sex
from ledgers.events.percepts import Arrived
from ledgers.events.studies import Briefed
from ledgers.space import Position
from world_configs.people import TRAITS, Mbti, Person
from world_configs.settings import Settings


def draw_persona(
    seed: int, number: int, fixed: Person, taken: Collection[str], sex: Sex | None = None, language: str = "en"
) -> Persona:
    """Every draw is made whatever is fixed, so fixing one thing changes no other."""
    draws = stream(seed, "persona", number)
    drawn_sex: Sex = "female" if draws.random() < 0.5 else "male"
    sex = fixed.sex or sex or drawn_sex
    mbti, trait = draws.choice(get_args(Mbti)), draws.choice(TRAITS)
    cooperation, calm, ambition = (draws.randint(1, 5) for _ in range(3))
    return Persona(
        name=fixed.name or draw_name(draws, sex, taken, language),
        sex=sex,
        mbti=fixed.mbti or mbti,
        trait=fixed.trait or trait,
        cooperation=fixed.cooperation or cooperation,
        calm=fixed.calm or calm,
        ambition=fixed.ambition or ambition,
    )


def next_id(context: SimulationContext) -> str:
    return f"v{len(context.residents) + 1:03}"


def arrive(
    context: SimulationContext,
    persona: Persona,
    near: Position,
    cause: int,
    fixed: Person,
    goods: Mapping[str, int],
    parents: tuple[str, ...] = (),
) -> str:
    """One with parents is a child. `introspect` then sets it thinking."""
    assert persona.sex
    who, stage = next_id(context), context.world.stage
    stage.spawn(who, persona.name, near)
    context.residents[who] = Resident(persona.name, persona.sex, parents, child=bool(parents), group=fixed.group)
    context.lives[who] = VillagerState(fixed)
    context.minds.open(who, fixed, None)
    at = context.senses.around.position_of(who)
    arrived = context.log(who, Arrived(persona=persona, at=at, parents=parents, child=bool(parents)), cause)
    context.lives[who].arrival = arrived.seq
    if goods:
        stage.give(who, goods)
        change_items(context.senses, who, dict(goods), "given", arrived.seq)
    context.senses.introduce(who, parents)
    return who


def founders_of(settings: Settings) -> list[tuple[Persona, Person]]:
    """Women and men by turns, as far as the settings leave that open."""
    founders, taken = [], settings.fixed_names
    for number in range(1, settings.villagers + 1):
        fixed = settings.people[number - 1] if number <= len(settings.people) else Person()
        sex: Sex = "female" if number % 2 else "male"
        persona = draw_persona(settings.seed, number, fixed, taken, sex, settings.language)
        taken.add(persona.name)
        founders.append((persona, fixed))
    return founders


def draw_newcomer(context: SimulationContext, fixed: Person) -> Persona:
    """A child or a stranger."""
    settings = context.settings
    taken = settings.fixed_names | {resident.name for resident in context.residents.values()}
    return draw_persona(settings.seed, len(context.residents) + 1, fixed, taken, language=settings.language)


def bring_founders(context: SimulationContext, spots: Iterable[Position], began: int) -> None:
    """One at each spot."""
    for spot, (persona, fixed) in zip(spots, founders_of(context.settings), strict=True):
        arrive(context, persona, spot, began, fixed, first_goods(context.settings, fixed))
    for who in context.lives:
        brief(context, who)


def first_goods(settings: Settings, fixed: Person) -> Mapping[str, int]:
    return settings.goods.start_with if fixed.start_with is None else fixed.start_with


def brief(context: SimulationContext, who: str) -> None:
    """Give a villager the past that the settings describe. It knows whoever is in its group, affinities or story."""
    life, fixed = context.lives[who], context.lives[who].fixed
    if not (fixed.story or fixed.group or fixed.affinity):
        return
    others = {other: context.residents[other] for other in context.lives if other != who}
    fellows = tuple(other for other, them in others.items() if fixed.group and them.group == fixed.group)
    levels = {other: fixed.affinity.get(it.name, fixed.affinity.get(it.group or "")) for other, it in others.items()}
    affinity = {other: level for other, level in levels.items() if level is not None}
    context.senses.introduce(who, [*fellows, *affinity, *context.senses.named_in(fixed.story or "")])
    past = Briefed(story=fixed.story or "", group=fixed.group or "", fellows=fellows, affinity=affinity)
    context.log(who, past, life.arrival)


def introspect(context: SimulationContext, who: str) -> None:
    """Ask for its card. Its first decision follows the answer."""
    context.ask(who, "card")
    context.ready[who] = None
