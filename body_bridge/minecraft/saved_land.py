"""Finding the land in a user's saved world. The bundled server reads its blocks."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from ledgers.errors import SetupError
from world_configs.settings import Settings

_OVERWORLDS = ("dimensions/minecraft/overworld/region", "region", ".")
_FEWEST_CHUNKS = 25
_CHUNKS_SURVEYED = 500
_REGIONS_SEARCHED = 9


def saved_world(settings: Settings) -> dict[str, Any] | None:
    """The `SavedWorld` of the server's `types.d.ts`. Raises `SetupError` if the folder is no world."""
    if settings.minecraft.land is None:
        return None
    if settings.server:
        raise SetupError("minecraft.land is for the bundled server, and yours has its own land. Drop one of the two.")
    folder = Path(settings.minecraft.land).expanduser()
    try:
        found = (sorted((folder / place).glob("r.*.*.mca")) for place in _OVERWORLDS)
        regions = {at: file for file in next(filter(None, found), []) if (at := _place_of(file))}
        nearest = sorted(regions, key=lambda at: abs(at[0] + 0.5) + abs(at[1] + 0.5))[:_REGIONS_SEARCHED]
        chunks = [chunk for at in nearest for chunk in _chunks_in(regions[at], *at)]
    except OSError as error:
        raise SetupError(f"minecraft.land cannot be read ({error.strerror}): {error.filename}.") from None
    if not regions:
        why = 'has no "region" folder with .mca files' if folder.is_dir() else "is no folder"
        raise SetupError(
            f"minecraft.land: {folder} {why}, so it is no world of Minecraft Java Edition. "
            'Name a folder under the game\'s "saves", unpacked.'
        )
    if len(chunks) < _FEWEST_CHUNKS:
        raise SetupError(
            f"minecraft.land: {folder} has too little land: {len(chunks)} chunks, of {_FEWEST_CHUNKS} needed. "
            "Walk about in it to have more made."
        )
    middle = np.median(chunks, axis=0)
    chunks.sort(key=lambda chunk: abs(chunk - middle).max())
    place = str(regions[nearest[0]].parent.resolve())
    return {"folder": place, "origin": settings.minecraft.origin, "chunks": chunks[:_CHUNKS_SURVEYED]}


def _place_of(region: Path) -> tuple[int, int] | None:
    found = re.fullmatch(r"r\.(-?\d+)\.(-?\d+)\.mca", region.name)
    return (int(found[1]), int(found[2])) if found else None


def _chunks_in(region: Path, x: int, z: int) -> list[tuple[int, int]]:
    """The file begins with four bytes for each of its 32 by 32 chunks, which are 0 for one that is not there."""
    with region.open("rb") as file:
        places = np.frombuffer(file.read(4096).ljust(4096, b"\0"), ">u4")
    return [(32 * x + int(cell) % 32, 32 * z + int(cell) // 32) for cell in np.flatnonzero(places)]
