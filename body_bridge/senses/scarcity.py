"""Resources that an intervention has removed for a while. In either world no sense or skill can then find them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from body_bridge.body import Animal, Block, World
from ledgers.space import Position

_ALL_IN_RANGE = 20_000


@dataclass(frozen=True)
class Removal:
    kinds: tuple[str, ...]
    """Names of blocks and animals."""
    near: Position
    within_m: float | None
    until: float


class ScarceSurroundings:
    """A world's `Surroundings`, less what is removed. Wheat stays where it was sown, and is never ripe meanwhile."""

    def __init__(self, world: World, removals: list[Removal]) -> None:
        self._world, self._around, self._removals = world, world.surroundings, removals

    def __getattr__(self, name: str) -> Any:
        return getattr(self._around, name)

    def _is_removed(self, kind: str, at: Position | None = None) -> bool:
        """Without a spot: whether it is removed anywhere."""
        return any(
            kind in each.kinds
            and self._world.now < each.until
            and (at is None or each.within_m is None or at.distance_to(each.near) <= each.within_m)
            for each in self._removals
        )

    def animals_near(self, at: Position, range_m: float) -> list[Animal]:
        return [each for each in self._around.animals_near(at, range_m) if not self._is_removed(each.kind, each.at)]

    def find(self, block: str, near: Position, range_m: float, limit: int) -> list[Position]:
        found = self._around.find(block, near, range_m, _ALL_IN_RANGE if self._is_removed(block) else limit)
        return [at for at in found if not self._is_removed(block, at)][:limit]

    def nearest_each(self, blocks: Collection[str], near: Position, range_m: float) -> dict[str, Position]:
        scarce = [block for block in blocks if self._is_removed(block)]
        nearest = self._around.nearest_each([block for block in blocks if block not in scarce], near, range_m)
        return nearest | {block: at for block in scarce for at in self.find(block, near, range_m, 1)}

    def block_at(self, at: Position) -> Block:
        block = self._around.block_at(at)
        if not self._is_removed(block.name, at):
            return block
        return replace(block, ripe=False) if block.name == "wheat" else Block("removed")
