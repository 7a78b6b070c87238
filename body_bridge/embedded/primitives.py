"""How the embedded world carries out primitives: what each needs, how long it takes and what it does.

A rule is checked when its primitive begins and again when it ends, since the world may have changed in between.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from body_bridge import body
from body_bridge.body import SIGN_CHARACTERS, Outcome, Reason
from body_bridge.embedded.bodies import EmbeddedBodyState
from body_bridge.embedded.land import PlacedBlock
from body_bridge.embedded.simulation import EmbeddedSimulation
from ledgers import items
from ledgers.crafting import RECIPES
from ledgers.items import Goods, add_goods, holds
from ledgers.space import Position

_WALKED_THROUGH = frozenset({"torch", "oak_sign", "wheat"})
_SECOND_BLOCK = {"oak_door": (0, 1, 0), "white_bed": (0, 0, -1)}


@dataclass(slots=True)
class PlannedWork:
    """What a rule returns for a possible primitive: how long it takes, and what to do when it ends."""

    seconds: float
    effect: Callable[[], Outcome | None]


@dataclass(slots=True)
class ActingBody:
    """The body that a rule is checked for, with the checks that several rules share."""

    world: EmbeddedSimulation
    who: str
    state: EmbeddedBodyState

    def cannot_reach(self, at: Position, block: str) -> Reason | None:
        if self.state.at.distance_to(at) > items.REACH_M:
            return "too_far"
        return "gone" if self.world.land.name_at(at) != block else None

    def cannot_put(self, spots: list[Position], item: str, block: str) -> Reason | None:
        if not self.state.inventory.get(item):
            return "lacks_items"
        if self.state.at.distance_to(spots[0]) > items.REACH_M:
            return "too_far"
        for at in spots:
            if self.world.land.name_at(at) not in ("air", "grass"):
                return "obstructed"
            standing = [] if block in _WALKED_THROUGH else self.world.index.near(at, 0, self.world.now)
            if any(0 <= at.y - feet.y <= 1 for _, feet in standing):
                return "obstructed"
        return None


def begin(world: EmbeddedSimulation, who: str, primitive: body.Primitive) -> None:
    state = world.bodies[who]
    assert state.task is None, "a body runs one primitive at a time"
    if not state.alive:
        world.end_task(who, "stopped")
    elif isinstance(primitive, body.Walk):
        world.start_walk(who, state, primitive)
    elif isinstance(work := _plan(world, who, primitive), PlannedWork):
        world.schedule(who, primitive, work.seconds, [])
    else:
        world.end_task(who, work)


def finish(world: EmbeddedSimulation, who: str, primitive: body.Primitive) -> None:
    """Apply the effect of a primitive whose time is up, or fail it if it has become impossible."""
    state = world.bodies[who]
    if isinstance(primitive, body.Walk):
        add_goods(state.inventory, {"oak_boat": -primitive.boat})
        world.end_task(who, None)
    elif isinstance(work := _plan(world, who, primitive), PlannedWork):
        state.task = None
        outcome = work.effect() or Outcome(who)
        world.unreported.append(outcome)
    else:
        world.end_task(who, work)


def stop(world: EmbeddedSimulation, who: str) -> None:
    """End a body's primitive early. Smelting keeps what is finished, and a boat crossing cannot be stopped."""
    task = world.bodies[who].task
    if task is None or (isinstance(task.primitive, body.Walk) and task.primitive.boat):
        return
    if isinstance(task.primitive, body.Smelt):
        done = replace(task.primitive, count=int((world.now - task.began) // items.SMELT_SECONDS))
        if isinstance(work := _plan(world, who, done), PlannedWork):
            work.effect()
    world.end_task(who, "stopped")


def _plan(world: EmbeddedSimulation, who: str, primitive: body.Primitive) -> PlannedWork | Reason:
    return _RULES[type(primitive)](ActingBody(world, who, world.bodies[who]), primitive)


def _dig(actor: ActingBody, dig: body.Dig) -> PlannedWork | Reason:
    world, state = actor.world, actor.state
    if refusal := actor.cannot_reach(dig.at, dig.block):
        return refusal
    if dig.block not in items.DIGGABLE or not items.can_harvest(dig.block, state.inventory):
        return "lacks_tool"
    tool = items.best_tool(state.inventory, items.DIGGABLE[dig.block].tool)

    def effect() -> None:
        add_goods(state.inventory, _drops(actor, dig))
        state.wear_out(tool)
        world.land.remove(dig.at, world.now + world.nature.regrowth)

    return PlannedWork(items.dig_seconds(dig.block, tool), effect)


def _drops(actor: ActingBody, dig: body.Dig) -> Goods:
    luck = actor.world.luck(actor.who)
    match dig.block:
        case "melon":
            return {"melon_slice": 3 + int(luck * 5)}
        case "grass":
            return {"wheat_seeds": int(luck < 1 / 8)}
        case "wheat" if actor.world.block_at(dig.at).ripe:
            return {"wheat": 1, "wheat_seeds": 1 + int(luck * 4)}
        case "wheat":
            return {"wheat_seeds": 1}
    return {items.DIGGABLE[dig.block].drop: 1}


def _place(actor: ActingBody, place: body.Place) -> PlannedWork | Reason:
    land = actor.world.land
    block = "wheat" if place.item == "wheat_seeds" else place.item
    if land.name_at(place.at) == block and not actor.cannot_reach(place.at, block):
        return PlannedWork(0.05, lambda: None)
    spots = [place.at, *([place.at.shifted(*_SECOND_BLOCK[block])] if block in _SECOND_BLOCK else [])]
    if refusal := actor.cannot_put(spots, place.item, block):
        return refusal
    if block == "wheat" and land.name_at(place.at.shifted(dy=-1)) != "farmland":
        return "obstructed"

    def effect() -> None:
        add_goods(actor.state.inventory, {place.item: -1})
        for at in spots:
            actor.world.build(PlacedBlock(at, block, actor.world.now))

    return PlannedWork(0.75, effect)


def _craft(actor: ActingBody, craft: body.Craft) -> PlannedWork | Reason:
    recipe = RECIPES.get(craft.item)
    inventory = actor.state.inventory
    if recipe is None or not holds(inventory, {part: each * craft.times for part, each in recipe.needs.items()}):
        return "lacks_items"
    if recipe.table and (refusal := actor.cannot_reach(craft.table, "crafting_table") if craft.table else "gone"):
        return refusal

    def effect() -> None:
        add_goods(inventory, recipe.needs, -craft.times)
        add_goods(inventory, {craft.item: recipe.makes * craft.times})

    return PlannedWork(1.5 + 0.25 * craft.times, effect)


def _smelt(actor: ActingBody, smelt: body.Smelt) -> PlannedWork | Reason:
    if refusal := actor.cannot_reach(smelt.furnace, "furnace"):
        return refusal
    if smelt.item not in items.SMELTS_INTO or smelt.fuel not in items.FUEL_ITEMS:
        return "lacks_items"
    needs = {smelt.item: smelt.count}
    add_goods(needs, {smelt.fuel: math.ceil(smelt.count / items.FUEL_ITEMS[smelt.fuel])})
    if not holds(actor.state.inventory, needs):
        return "lacks_items"

    def effect() -> None:
        add_goods(actor.state.inventory, needs, -1)
        add_goods(actor.state.inventory, {items.SMELTS_INTO[smelt.item]: smelt.count})

    return PlannedWork(smelt.count * items.SMELT_SECONDS, effect)


def _eat(actor: ActingBody, eat: body.Eat) -> PlannedWork | Reason:
    if eat.item not in items.FOOD_POINTS or not actor.state.inventory.get(eat.item):
        return "lacks_items"
    _, food = actor.state.vitals(actor.world.now, actor.world.nature.hunger_interval)
    if math.ceil(food) >= items.FULL:
        return "not_hungry"

    def effect() -> None:
        add_goods(actor.state.inventory, {eat.item: -1})
        actor.world.change_vitals(actor.who, food=items.FOOD_POINTS[eat.item])

    return PlannedWork(1.6, effect)


def _use(actor: ActingBody, use: body.Use) -> PlannedWork | Reason:
    land = actor.world.land
    if not actor.state.inventory.get(use.item):
        return "lacks_items"
    if use.item not in items.TOOLS or items.TOOLS[use.item].kind != "hoe":
        return "lacks_tool"
    if not actor.cannot_reach(use.at, "farmland"):
        return PlannedWork(0.05, lambda: None)
    if refusal := actor.cannot_reach(use.at, "grass_block"):
        return refusal
    if land.name_at(use.at.shifted(dy=1)) != "air":
        return "obstructed"

    def effect() -> None:
        actor.world.build(PlacedBlock(use.at, "farmland"))
        actor.state.wear_out(use.item)

    return PlannedWork(1.0, effect)


def _toss(actor: ActingBody, toss: body.Toss) -> PlannedWork | Reason:
    other = actor.world.bodies.get(toss.to)
    if not holds(actor.state.inventory, toss.goods):
        return "lacks_items"
    if other is None or not other.alive:
        return "gone"
    if actor.state.at.distance_to(other.position(actor.world.now)) > items.REACH_M:
        return "too_far"

    def effect() -> None:
        add_goods(actor.state.inventory, toss.goods, -1)
        add_goods(other.inventory, toss.goods)

    return PlannedWork(1.0, effect)


def _hit(actor: ActingBody, hit: body.Hit) -> PlannedWork | Reason:
    world, state = actor.world, actor.state
    if hit.weapon and not state.inventory.get(hit.weapon):
        return "lacks_items"
    animal, other = world.herds.find(hit.target, world.now), world.bodies.get(hit.target)
    at = animal.at if animal else other.position(world.now) if other and other.alive else None
    if at is None:
        return "gone"
    if state.at.distance_to(at) > items.BLOW_REACH_M:
        return "too_far"
    damage = items.TOOLS[hit.weapon].damage if hit.weapon in items.TOOLS else 1

    def effect() -> Outcome | None:
        state.wear_out(hit.weapon)
        if animal is None:
            world.strike(hit.target, actor.who, damage)
        elif world.herds.wound(animal, damage, world.now + world.nature.regrowth):
            wool = int(animal.kind == "sheep")
            meat = 1 + int(world.luck(actor.who) * (2 if wool else 3))
            add_goods(state.inventory, {items.MEAT[animal.kind]: meat, "white_wool": wool})
            return Outcome(actor.who, killed=True)
        return None

    return PlannedWork(0.1, effect)


def _open(actor: ActingBody, opening: body.Open) -> PlannedWork | Reason:
    if refusal := actor.cannot_reach(opening.at, "chest"):
        return refusal
    contents = actor.world.land.pieces[opening.at].contents

    def effect() -> Outcome:
        _move(opening.put, actor.state.inventory, contents)
        _move(opening.take, contents, actor.state.inventory)
        return Outcome(actor.who, contents=dict(sorted(contents.items())))

    return PlannedWork(2.0, effect)


def _move(wanted: Goods, source: Goods, target: Goods) -> None:
    moved = {item: min(count, source.get(item, 0)) for item, count in wanted.items()}
    add_goods(source, moved, -1)
    add_goods(target, moved)


def _write(actor: ActingBody, write: body.Write) -> PlannedWork | Reason:
    if refusal := actor.cannot_put([write.at], "oak_sign", "oak_sign"):
        return refusal

    def effect() -> None:
        add_goods(actor.state.inventory, {"oak_sign": -1})
        actor.world.build(PlacedBlock(write.at, "oak_sign", words=write.words[:SIGN_CHARACTERS]))

    return PlannedWork(5.0, effect)


def _sleep(actor: ActingBody, sleep: body.Sleep) -> PlannedWork | Reason:
    return PlannedWork(sleep.seconds, lambda: None)


_RULES: dict[type, Callable[[ActingBody, Any], PlannedWork | Reason]] = {
    body.Dig: _dig,
    body.Place: _place,
    body.Craft: _craft,
    body.Smelt: _smelt,
    body.Eat: _eat,
    body.Use: _use,
    body.Toss: _toss,
    body.Hit: _hit,
    body.Open: _open,
    body.Write: _write,
    body.Sleep: _sleep,
}
