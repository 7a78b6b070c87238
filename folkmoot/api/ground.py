"""The terrain for a run's map. It is not in the log, so it is generated again from the seed."""

import io
from typing import TYPE_CHECKING

import numpy as np

from analysis.logbook import Logbook
from body_bridge import terrain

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
}
_SHADE_PER_BLOCK = 0.014


def terrain_of(logbook: Logbook) -> terrain.Terrain | None:
    """None if Folkmoot did not generate it: on a user's own server, and in an imported run."""
    settings = logbook.history[0]
    if logbook.imported or (settings.world == "minecraft" and settings.server):
        return None
    return terrain.terrain_for(settings)


def ground_of(logbook: Logbook) -> "Ground | None":
    """The terrain as a picture for the report, or None if it is not known."""
    from PIL import Image  # `watch` needs only the terrain, and starts sooner without these

    from analysis.report.plots.maps import Ground

    land = terrain_of(logbook)
    if land is None:
        return None
    shade = 1 - _SHADE_PER_BLOCK * np.maximum(land.height - terrain.SEA_LEVEL, 0)
    pixels = np.array([_COLOURS[cover] for cover in terrain.COVERS])[land.cover] * shade[..., None]
    png = io.BytesIO()
    Image.fromarray(pixels.astype(np.uint8).swapaxes(0, 1)).save(png, "PNG")
    return Ground(png.getvalue(), *land.cover.shape)
