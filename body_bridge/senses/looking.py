"""A look around, logged as what has changed since the last."""

from body_bridge.senses.claims import Claimed
from body_bridge.senses.context import LastLook, PerceptionContext, Resident
from ledgers.buildings import HOUSE_HALF_WIDTH
from ledgers.clock import is_night
from ledgers.events.parts import Sighting, Structure
from ledgers.events.percepts import Looked, SignRead
from ledgers.items import MEAT, TOOLS
from ledgers.space import HEADINGS, SEA_FINDS, Position

_WORTH_NOTICING = ("oak_log", "stone", "coal_ore", "iron_ore", "melon", "grass", "sweet_berry_bush")
_SURVEY_M, _SURVEY_SECONDS = 12, 180
"""The land is looked over again after going this far, or after this long."""
_GRAZING_M = 10
"""An animal this close to where one was seen counts as still there."""


def look(senses: PerceptionContext, who: str, for_sea: bool = False) -> None:
    """Looking for the sea is costly, so it is done only before a decision."""
    resident = senses.residents[who]
    if not (resident.alive and resident.awake):
        return
    view, me = resident.view, senses.world.body(who).state()
    night = is_night(senses.around.day_fraction())
    people = _people(senses, who, me.at)
    changed = tuple(seen for other, seen in people.items() if view.people.get(other) != seen)
    gone = tuple(other for other in view.people if other not in people)
    ranges = senses.settings.senses
    unnoticed = []
    if (me.at, senses.claims.latest) != (view.at, view.latest_claim):
        unnoticed = senses.claims.unnoticed(me.at, max(ranges.sight_m, ranges.read_m), view.noticed)
        view.latest_claim = senses.claims.latest
    structures = _structures(senses, who, me.at, unnoticed) if unnoticed else ()
    finds = _finds(senses, who, resident, me.at) if _is_time_to_survey(view, me.at, senses.world.now) else None
    if for_sea:
        finds = (finds or {}) | _sea(senses, who, me.at)
    now = me.at, me.health, me.food, night
    if changed or gone or structures or finds or now != (view.at, view.health, view.food, view.night):
        senses.introduce(
            who, [*(seen.who for seen in changed), *(owner for each in structures for owner in each.owners)]
        )
        looked = Looked(
            at=me.at,
            health=None if me.health == view.health else me.health,
            food=None if me.food == view.food else me.food,
            night=None if night == view.night else night,
            people=changed,
            children=tuple(seen.who for seen in changed if senses.residents[seen.who].child),
            gone=gone,
            structures=structures,
            finds=finds or None,
        )
        senses.log(who, looked)
        view.at, view.health, view.food, view.night = now
        view.people = people
    if unnoticed:
        _read_signs(senses, who, me.at, unnoticed)


def _people(senses: PerceptionContext, who: str, at: Position) -> dict[str, Sighting]:
    range_m = senses.settings.senses.sight_m
    seen = {}
    for other, spot in senses.around.people_near(at, range_m):
        them = senses.residents.get(other)
        if them and them.alive and other != who and senses.perceives(who, at, spot, range_m):
            doing = them.doing if them.awake else "asleep"
            seen[other] = Sighting(other, spot, doing, len(TOOLS.keys() & them.inventory.keys()))
    return seen


def _structures(senses: PerceptionContext, who: str, at: Position, near: list[Claimed]) -> tuple[Structure, ...]:
    range_m, noticed = senses.settings.senses.sight_m, senses.residents[who].view.noticed
    new = []
    for claimed in near:
        structure = claimed.structure
        if claimed.source in noticed or at.distance_to(structure.at) > range_m:
            continue
        if senses.perceives(who, at, _visible_part(structure, at), range_m):
            noticed.add(claimed.source)
            new.append(structure)
    return tuple(new)


def _visible_part(structure: Structure, seen_from: Position) -> Position:
    """A house is seen by its nearest wall, which hides its middle."""
    if structure.what != "house":
        return structure.at
    x, y, z = structure.at
    return Position(
        min(max(seen_from.x, x - HOUSE_HALF_WIDTH), x + HOUSE_HALF_WIDTH),
        y,
        min(max(seen_from.z, z - HOUSE_HALF_WIDTH), z + HOUSE_HALF_WIDTH),
    )


def _read_signs(senses: PerceptionContext, who: str, at: Position, near: list[Claimed]) -> None:
    range_m, noticed = senses.settings.senses.read_m, senses.residents[who].view.noticed
    for claimed in near:
        sign = claimed.structure.at
        if claimed.words and claimed.written not in noticed and senses.perceives(who, at, sign, range_m):
            noticed.add(claimed.written)
            author, rule = claimed.structure.owner if senses.settings.talk.rule_slot else None, claimed.rule
            senses.introduce(who, [claimed.grave_of, author, *([rule.proposer, rule.leader] if rule else [])])
            read = SignRead(
                at=sign, seen_from=at, words=claimed.words, grave_of=claimed.grave_of, author=author, rule=rule
            )
            senses.log(who, read, claimed.written)


def _is_time_to_survey(view: LastLook, at: Position, now: float) -> bool:
    if view.surveyed and at.distance_to(view.surveyed[0]) < _SURVEY_M and now - view.surveyed[1] < _SURVEY_SECONDS:
        return False
    view.surveyed = at, now
    return True


def _sea(senses: PerceptionContext, who: str, at: Position) -> dict[str, Position | None]:
    """The changes to the water seen in each heading. The nearest is remembered when none is in view."""
    known, range_m = senses.residents[who].view.finds, senses.settings.senses.search_m
    seen: dict[str, Position | None] = {}
    for heading, (dx, dz) in HEADINGS.items():
        water = _first_water(senses, at, dx, dz, int(range_m))
        seen[SEA_FINDS[heading]] = water if water and senses.perceives(who, at, water, range_m) else None
    seen["sea"] = min(filter(None, seen.values()), key=at.distance_to, default=known.get("sea"))
    changes = {kind: spot for kind, spot in seen.items() if known.get(kind) != spot}
    for kind, spot in changes.items():
        if spot:
            known[kind] = spot
        else:
            del known[kind]
    return changes


def _first_water(senses: PerceptionContext, at: Position, dx: int, dz: int, range_m: int) -> Position | None:
    """The ground is sampled every four metres, and more closely nearby."""
    ground_at, shore = senses.around.ground_at, at
    for metres in (2, *range(4, range_m + 1, 4)):
        if (ground := ground_at(at.x + dx * metres, at.z + dz * metres)) is None:
            while beyond := ground_at(shore.x + dx, shore.z + dz):
                shore = beyond
            return shore.shifted(dx, 0, dz)
        shore = ground
    return None


def _finds(senses: PerceptionContext, who: str, resident: Resident, at: Position) -> dict[str, Position | None]:
    """A known find is replaced when it is seen to be gone, or when another is much nearer."""
    range_m, known = senses.settings.senses.search_m, resident.view.finds
    nearest = senses.around.nearest_each(_WORTH_NOTICING, at, range_m)
    animals = senses.around.animals_near(at, range_m)
    nearest.update({animal.kind: animal.at for animal in reversed(animals)})

    def is_gone(kind: str, spot: Position) -> bool:
        if kind in MEAT:
            herd = (animal for animal in animals if animal.kind == kind)
            vanished = at.distance_to(spot) < range_m - _GRAZING_M and all(
                animal.at.distance_to(spot) > _GRAZING_M for animal in herd
            )
        else:
            vanished = at.distance_to(spot) <= range_m and senses.around.block_at(spot).name != kind
        return vanished and senses.perceives(who, at, spot, range_m)

    changes: dict[str, Position | None] = {}
    for kind in (*_WORTH_NOTICING, *MEAT):
        old, new = known.get(kind), nearest.get(kind)
        if old == new:
            continue
        if old and is_gone(kind, old):
            old = changes[kind] = None
            del known[kind]
        is_better = new and (old is None or at.distance_to(old) > 1.25 * at.distance_to(new) + 6)
        if new and is_better and senses.perceives(who, at, new, range_m):
            known[kind] = changes[kind] = new
    return changes
