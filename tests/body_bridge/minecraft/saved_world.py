"""Writes a small saved world in the game's own format: a plain of turf over soil and stone, with things on it."""

import struct
import zlib
from itertools import product

TURF_Y = 66
_LAYERS = {**dict.fromkeys(range(48, 63), "stone"), **dict.fromkeys(range(63, TURF_Y), "dirt"), TURF_Y: "grass_block"}
_SECTOR = 4096


def write_world(folder, blocks=None, side=5, status="minecraft:full", ground=_LAYERS):
    """`blocks` are by (x, y, z), and spelt as in commands. It has `side` by `side` chunks from (0, 0)."""
    places, body = bytearray(2 * _SECTOR), b""
    for x, z in product(range(side), repeat=2):
        sections = [_section(x, y, z, blocks or {}, ground) for y in (3, 4)]
        packed = zlib.compress(b"\x0a\0\0" + _tag({"Status": status, "sections": sections})[1])
        stored = struct.pack(">IB", len(packed) + 1, 2) + packed
        stored += bytes(-len(stored) % _SECTOR)
        struct.pack_into(">I", places, 4 * (x + 32 * z), (2 + len(body) // _SECTOR) << 8 | len(stored) // _SECTOR)
        body += stored
    (folder / "region").mkdir(parents=True)
    (folder / "region" / "r.0.0.mca").write_bytes(places + body)
    return folder


def _section(chunk_x, section_y, chunk_z, blocks, ground):
    ys, zs, xs = (range(16 * low, 16 * low + 16) for low in (section_y, chunk_z, chunk_x))
    names = [blocks.get((x, y, z)) or ground.get(y, "air") for y, z, x in product(ys, zs, xs)]
    palette = sorted(set(names))
    assert len(palette) <= 16, "four bits to a block"
    words = (names[first : first + 16] for first in range(0, len(names), 16))
    data = tuple(sum(palette.index(name) << 4 * place for place, name in enumerate(word)) for word in words)
    return {"Y": section_y, "block_states": {"palette": [_state(name) for name in palette], "data": data}}


def _state(spelt):
    name, _, properties = spelt.rstrip("]").partition("[")
    pairs = dict(pair.split("=") for pair in properties.split(",") if pair)
    return {"Name": f"minecraft:{name}", "Properties": pairs}


def _tag(value):
    """The type and bytes of a value in NBT. A tuple is an array of longs, and a list holds compounds."""
    match value:
        case int():
            return 1, struct.pack(">b", value)
        case str():
            return 8, struct.pack(">H", len(value)) + value.encode()
        case list():
            return 9, struct.pack(">Bi", 10, len(value)) + b"".join(_tag(each)[1] for each in value)
        case tuple():
            return 12, struct.pack(f">i{len(value)}Q", len(value), *value)
    tags = ((name, *_tag(each)) for name, each in value.items())
    return 10, b"".join(bytes([kind]) + _tag(name)[1] + body for name, kind, body in tags) + b"\0"
