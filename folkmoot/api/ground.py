"""The terrain for a run's map. It is not in the log: it is made again from the seed, or is what the bots saw."""

import io
from typing import TYPE_CHECKING

import numpy as np

from analysis.logbook import Logbook
from body_bridge import terrain
from body_bridge.minecraft.seen_land import SEEN_LAND, seen_terrain

if TYPE_CHECKING:
    from analysis.report.plots.maps import Ground

_COLOURS = {
    "air": (233, 236, 214),
    "water": (205, 226, 238),
    "grass": (217, 229, 192),
    "oak_log": (126, 163, 120),
    "stone": (168, 168, 168),
    "coal_ore": (112, 112, 112),
    "iron_ore": (190, 150, 124),
    "melon": (176, 200, 110),
    "unseen": (245, 243, 238),
}
_SHADE_PER_BLOCK = 0.014
MAP_COVERS = (*terrain.COVERS, "unseen")


def terrain_of(logbook: Logbook) -> terrain.Terrain | None:
    """None for an imported run, and where the land that the bots saw was not kept."""
    settings = logbook.history[0]
    if logbook.imported:
        return None
    if settings.world == "minecraft" and (settings.server or settings.minecraft.land):
        return seen_terrain(logbook.reader.folder / "minecraft" / SEEN_LAND)
    return terrain.terrain_for(settings)


def ground_of(logbook: Logbook) -> "Ground | None":
    """The terrain as a picture for the report, or None if it is not known."""
    from PIL import Image  # `watch` needs only the terrain, and starts sooner without these

    from analysis.report.plots.maps import Ground

    land = terrain_of(logbook)
    if land is None:
        return None
    shade = 1 - _SHADE_PER_BLOCK * np.maximum(land.height - terrain.SEA_LEVEL, 0)
    pixels = np.array([_COLOURS[cover] for cover in MAP_COVERS])[land.cover] * shade[..., None]
    png = io.BytesIO()
    Image.fromarray(pixels.astype(np.uint8).swapaxes(0, 1)).save(png, "PNG")
    width, depth = land.cover.shape
    return Ground(png.getvalue(), *land.corner, width, depth, terrain.UNSEEN not in land.cover)
