"""Named random streams. A draw depends only on the seed and its name, so a stream has no state to save."""

import hashlib
import random
import struct
from bisect import bisect
from itertools import accumulate, chain, repeat
from typing import Any


def _encode(*parts: str | int | float) -> bytes:
    return "\x1f".join(map(str, parts)).encode()


def seed_for(seed: int, *name: str | int | float) -> int:
    """A 63-bit number for this seed and name, the same on every machine."""
    digest = hashlib.blake2b(_encode(seed, *name), digest_size=8).digest()
    return int.from_bytes(digest, "big") >> 1


def chance(seed: int, *name: str | int | float) -> float:
    """One uniform draw from [0, 1)."""
    return (seed_for(seed, *name) >> 10) / 2**53


def whole_numbers(count: int, seed: int, *name: str | int | float) -> tuple[int, ...]:
    """That many uniform draws of 32 bits, for far less work than setting up a `stream`."""
    encoded = _encode(seed, *name)
    blocks = [hashlib.blake2b(b"%d\x1f%s" % (block, encoded)).digest() for block in range(-(-count // 16))]
    return struct.unpack_from(f"<{count}I", b"".join(blocks))


class StableRandom(random.Random):
    """A generator whose draws are the same in every version of Python.

    Python promises that only for `random()`, so each method that a run uses is defined here in terms of it.
    """

    def _below(self, count: int) -> int:
        return int(self.random() * count)

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        low, high = (0, start) if stop is None else (start, stop)
        count = -((low - high) // step)
        if count <= 0:
            raise ValueError(f"there is no whole number from {low} up to {high}")
        return low + step * self._below(count)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def choice(self, seq: Any) -> Any:
        return seq[self._below(len(seq))]

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list[Any]:
        totals = cum_weights if weights is None else list(accumulate(weights))
        if totals is None:
            return [self.choice(population) for _ in range(k)]
        if len(totals) != len(population) or not totals[-1] > 0:
            raise ValueError("each member needs a weight, and their total must be above zero")
        return [population[bisect(totals, self.random() * totals[-1], hi=len(totals) - 1)] for _ in range(k)]

    def shuffle(self, x: Any) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        pool = list(population if counts is None else chain.from_iterable(map(repeat, population, counts)))
        if not 0 <= k <= len(pool):
            raise ValueError(f"{k} cannot be drawn from {len(pool)}")
        return [pool.pop(self._below(len(pool))) for _ in range(k)]


def stream(seed: int, *name: str | int | float) -> random.Random:
    """A fresh generator, for when one occasion needs several draws."""
    return StableRandom(seed_for(seed, *name))
