"""Named random streams. A draw depends only on the seed and its name, so a stream has no state to save."""

import hashlib
import random
import struct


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


def stream(seed: int, *name: str | int | float) -> random.Random:
    """A fresh generator, for when one occasion needs several draws."""
    return random.Random(seed_for(seed, *name))
