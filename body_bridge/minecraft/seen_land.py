"""The land that the bots saw, kept with the run for its maps. Land made from the seed needs no keeping."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from body_bridge.terrain import SEA_LEVEL, UNSEEN, WATER, Terrain

SEEN_LAND = "seen.npz"
_FORMAT = 1
_SIDE = 16
_MOST_CHUNKS_ACROSS = 128
_TERRACES = 6

Surfaces = Mapping[tuple[int, int], NDArray[np.int16]]
"""By chunk, its heights and its covers as it was first seen, indexed [0 or 1, x, z]."""


def keep_seen(file: Path, new: Surfaces) -> None:
    if surfaces := new and {**new, **_read(file)}:
        draft = file.with_name(f"new-{file.name}")
        np.savez_compressed(draft, format=_FORMAT, chunks=list(surfaces), surfaces=list(surfaces.values()))
        draft.replace(file)


def seen_terrain(file: Path) -> Terrain | None:
    """The land as a map draws it, with an unseen rim, and with its heights pressed into those of seeded land.

    Of land that is more than 2 km across, it is the part about the middle.
    """
    surfaces = _read(file)
    if not surfaces:
        return None
    middle = np.median(list(surfaces), axis=0)
    chunks = np.array([at for at in surfaces if abs(at - middle).max() <= _MOST_CHUNKS_ACROSS / 2] or [*surfaces][:1])
    low = chunks.min(axis=0) - 1
    shape = tuple(_SIDE * (chunks.max(axis=0) - low + 2))
    height, cover = np.zeros(shape, np.int16), np.full(shape, UNSEEN, np.uint8)
    for at in chunks:
        x, z = _SIDE * (at - low)
        height[x : x + _SIDE, z : z + _SIDE], cover[x : x + _SIDE, z : z + _SIDE] = surfaces[at[0], at[1]]
    is_dry = ~np.isin(cover, (UNSEEN, WATER))
    lowest, highest = np.percentile(height[is_dry] if is_dry.any() else 0, (0, 99))
    steps = np.clip((height - lowest) * _TERRACES / max(highest - lowest, _TERRACES), 0, _TERRACES)
    height = np.where(is_dry, SEA_LEVEL + steps.round(), SEA_LEVEL - 2).astype(np.int16)
    return Terrain(height, cover, (shape[0] // 2, shape[1] // 2), 0, (int(_SIDE * low[0]), int(_SIDE * low[1])))


def _read(file: Path) -> Surfaces:
    if not file.exists():
        return {}
    with np.load(file, allow_pickle=False) as stored:
        return dict(zip(map(tuple, stored["chunks"].tolist()), stored["surfaces"], strict=True))
