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
from ledgers.space import Position
from world_configs.people import TRAITS, Mbti, Person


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
    context.residents[who] = Resident(persona.name, persona.sex, parents, child=bool(parents))
    context.lives[who] = VillagerState(fixed)
    context.minds.open(who, fixed, None)
    at = context.senses.around.position_of(who)
    arrived = context.log(who, Arrived(persona=persona, at=at, parents=parents, child=bool(parents)), cause)
    if goods:
        stage.give(who, goods)
        change_items(context.senses, who, dict(goods), "given", arrived.seq)
    context.senses.introduce(who, parents)
    return who


def bring_founders(context: SimulationContext, spots: Iterable[Position], began: int) -> None:
    """One at each spot: women and men by turns, as far as the settings leave that open."""
    settings = context.settings
    taken = {person.name for person in settings.people if person.name}
    for number, spot in enumerate(spots, 1):
        fixed = settings.people[number - 1] if number <= len(settings.people) else Person()
        sex: Sex = "female" if number % 2 else "male"
        persona = draw_persona(settings.seed, number, fixed, taken, sex, settings.language)
        taken.add(persona.name)
        arrive(context, persona, spot, began, fixed, settings.goods.start_with)


def introspect(context: SimulationContext, who: str) -> None:
    """Ask for its card. Its first decision follows the answer."""
    context.ask(who, "card")
    context.ready[who] = None
