"""What each kind of intervention is given, and where the kinds are registered."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from body_bridge.senses.effects import change_items
from folkmoot.engine.context import SimulationContext
from folkmoot.studies.schedule import people_meant
from ledgers.errors import SetupError
from ledgers.events.studies import Intervened
from ledgers.features import Catalog
from ledgers.items import Goods, difference
from world_configs.studies import Intervention, NamedDeed

_NO_TERMS = {"at", "every", "until", "label", "do", "who", "words", "news", "deed"}


@dataclass
class DueIntervention:
    """One occurrence of an intervention, with the living whom it names."""

    context: SimulationContext
    number: int
    entry: Intervention

    def __post_init__(self) -> None:
        self.who, self.missed = people_meant(self.context, self.entry.who or ())

    def parties(self, deed: NamedDeed) -> list[str]:
        """The ids of its doer and its victim, living or dead. One who has yet to arrive is missed, and left out."""
        ids = {key: who for who, them in self.context.residents.items() for key in (who, them.name)}
        names = (deed.who, deed.who if deed.did == "died" else deed.whom or "")
        self.missed |= {name: "not here" for name in names if name not in ids}
        return [ids[name] for name in names if name in ids]

    def log(self, done: bool = True, **fields: Any) -> int:
        """Each kind calls this once, before it does anything. Returns the cause of all that it then does."""
        entry = self.entry
        intervened = Intervened(
            number=self.number,
            do=entry.do,
            label=entry.labelled(self.number),
            who=tuple(self.who) if done else (),
            missed=self.missed,
            done=done,
            terms=entry.model_dump(mode="json", exclude=_NO_TERMS, exclude_defaults=True),
            **fields,
        )
        return self.context.log(None, intervened).seq


CarryOut: TypeAlias = Callable[[DueIntervention], None]
INTERVENTIONS: Catalog[CarryOut] = Catalog("a kind of intervention", "engine")


def intervention(*names: str) -> Callable[[CarryOut], CarryOut]:
    return lambda carry_out: [INTERVENTIONS.add(name, carry_out) for name in names][0]  # noqa: RUF015 - it adds each


def carried_of(context: SimulationContext, who: str, goods: Mapping[str, int]) -> Goods:
    """As much of these goods as the villager has."""
    inventory = context.residents[who].inventory
    return {item: min(count, inventory[item]) for item, count in goods.items() if inventory.get(item)}


def move_goods(context: SimulationContext, who: str, goods: Goods, *, gives: bool, why: str, cause: int) -> Goods:
    """Give or take goods, and log what really changed. Returns how many of each that was."""
    body, stage = context.world.body(who), context.world.stage
    before = body.state().inventory
    with suppress(SetupError):  # a Minecraft player may have room for only some
        (stage.give if gives else stage.take)(who, goods)
    change = {item: count for item, count in difference(body.state().inventory, before).items() if item in goods}
    change_items(context.senses, who, change, why, cause)
    return {item: abs(count) for item, count in change.items()}
