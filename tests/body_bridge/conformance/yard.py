"""A level patch of any world, and villagers to try things on it."""

import itertools

from body_bridge.body import Block, Outcome
from ledgers.buildings import door, house_planks

HALF_WIDTH = 3
_PATIENCE_SECONDS = 90
_numbers = itertools.count(1)


class Yard:
    def __init__(self, world):
        self.world, self.stage, self.around = world, world.stage, world.surroundings
        self.middle = next(self.around.level_sites(world.origin, HALF_WIDTH, 40))
        self.happenings = []
        self.people = []

    def at(self, dx=0, dz=0, dy=0):
        return self.middle.shifted(dx, dy, dz)

    def villager(self, dx=0, dz=0, name="Ada", near=None, **goods):
        who = f"v{next(_numbers):03}"
        self.stage.spawn(who, name, near or self.at(dx, dz))
        self.stage.give(who, goods)
        self.people.append(who)
        return Villager(self, who)

    def put(self, name, dx, dz, dy=0, **details):
        self.stage.set_block(self.at(dx, dz, dy), Block(name, **details))
        return self.at(dx, dz, dy)

    def raise_walls(self, doorway=True):
        for at in house_planks(self.middle) + ([] if doorway else [door(self.middle), door(self.middle).shifted(dy=1)]):
            self.stage.set_block(at, Block("oak_planks"))

    def wait(self, seconds):
        until = self.world.now + seconds
        while self.world.now < until:
            self.happenings += self.world.advance(until)

    def wait_for(self, condition):
        until = self.world.now + _PATIENCE_SECONDS
        while not condition():
            assert self.world.now < until, f"it never came about; there were only {self.happenings}"
            self.happenings += self.world.advance(min(until, self.world.now + 0.1))

    def clear(self):
        for who in self.people:
            self.stage.kill(who)
        while self.world.advance(self.world.now):
            pass
        span = range(-HALF_WIDTH, HALF_WIDTH + 1)
        for at in itertools.starmap(self.at, itertools.product(span, span, (2, 1, 0))):
            if self.around.block_at(at).name != "air":
                self.stage.set_block(at, Block("air"))


class Villager:
    def __init__(self, yard, who):
        self.yard, self.who = yard, who
        self._begun = 0

    @property
    def body(self):
        return self.yard.world.body(self.who)

    @property
    def state(self):
        return self.body.state()

    @property
    def has(self):
        return self.state.inventory

    @property
    def outcomes(self):
        return [it for it in self.yard.happenings if isinstance(it, Outcome) and it.who == self.who]

    def begin(self, primitive):
        self._begun += 1
        self.body.begin(primitive)

    def outcome(self):
        self.yard.wait_for(lambda: len(self.outcomes) >= self._begun)
        assert len(self.outcomes) == self._begun, "a primitive ends once"
        return self.outcomes[-1]

    def tries(self, primitive):
        """Why it failed, or None."""
        self.begin(primitive)
        return self.outcome().failure

    def does(self, primitive):
        assert (failure := self.tries(primitive)) is None, failure
        return self.outcomes[-1]
