"""The world from above: north is up."""

import base64
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Self, TypeAlias

from markupsafe import Markup

from analysis.report.markup import tag
from analysis.report.plots.scales import Scale, legend, shortened

Symbol: TypeAlias = Literal["house", "farm", "trespass", "grave", "death", "killing", "landing"]

_SYMBOLS: dict[Symbol, tuple[str, str]] = {
    "farm": ("M-3.5-3.5h7v7h-7z", "token c2"),
    "house": ("M-4.5 4.5v-5l4.5-5l4.5 5v5z", "token c0"),
    "landing": ("M0-6l6 6l-6 6l-6-6z", "token c7"),
    "trespass": ("M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "token c4"),
    "grave": ("M-1.5-6h3v3h3v3h-3v6h-3v-6h-3v-3h3z", "token c6"),
    "death": ("M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "ring c1"),
    "killing": ("M-6-3l3-3l3 3l3-3l3 3l-3 3l3 3l-3 3l-3-3l-3 3l-3-3l3-3z", "token c1"),
}
"""In the order drawn, so that the rarest lie on top."""
_HEAT_SQUARES, _HEAT_LEVELS = 90, 5
_WIDEST_PX, _TALLEST_PX, _NAME_PX = 900, 620, 64


class Ground(NamedTuple):
    """The untouched land from above, a pixel to a block, with x across and z down from its corner."""

    png: bytes
    x: int
    z: int
    width: int
    depth: int
    is_seeded: bool
    """Otherwise it is the land that villagers saw in Minecraft, and what lies beyond it is unknown."""


class Spot(NamedTuple):
    x: int
    z: int
    symbol: Symbol
    hint: str


class MapWindow(NamedTuple):
    x: int
    z: int
    width: int
    depth: int

    @classmethod
    def around(cls, points: Iterable[tuple[int, int]]) -> Self:
        """With a margin, and never a sliver."""
        xs, zs = zip(*points, strict=True)
        across, down = max(xs) - min(xs), max(zs) - min(zs)
        margin = 8 + max(across, down) // 12
        width, depth = max(across, 4 * down // 3, 32) + margin, max(down, across // 2, 16) + margin
        return cls((min(xs) + max(xs) - width) // 2, (min(zs) + max(zs) - depth) // 2, width, depth)

    def holds(self, x: float, z: float) -> bool:
        return self.x <= x < self.x + self.width and self.z <= z < self.z + self.depth

    def part_of(self, cell: tuple[int, int], cell_m: int) -> "MapWindow | None":
        """As much of a map cell as lies within."""
        x, z = max(cell[0] * cell_m, self.x), max(cell[1] * cell_m, self.z)
        width = min((cell[0] + 1) * cell_m, self.x + self.width) - x
        depth = min((cell[1] + 1) * cell_m, self.z + self.depth) - z
        return MapWindow(x, z, width, depth) if width > 0 and depth > 0 else None

    def at(self, x: float, z: float) -> dict[str, str]:
        return {"x": f"{(x - self.x) / self.width:.2%}", "y": f"{(z - self.z) / self.depth:.2%}"}


def atlas(
    window: MapWindow,
    ground: Ground | None,
    spots: Sequence[Spot],
    footfall: Mapping[tuple[int, int], int],
    cell_m: int,
    names: Mapping[tuple[int, int], str],
) -> Markup:
    """The land scales with the page, and the symbols over it keep their size. `names` are by map cell."""
    px_per_m = min(_WIDEST_PX / window.width, _TALLEST_PX / window.depth)
    land = [tag("rect", **_box(*window), class_="sea" if ground and ground.is_seeded else "blank")]
    if ground:
        picture = "data:image/png;base64," + base64.b64encode(ground.png).decode()
        land.append(tag("image", **_box(ground.x, ground.z, ground.width, ground.depth), href=picture))
    heat = _heat(window, footfall)
    size = {"width": round(window.width * px_per_m), "height": round(window.depth * px_per_m)}
    base = tag("svg", land, heat, viewBox=" ".join(map(str, window)), **size, role="img", aria_label="Map")

    shown = {symbol: [s for s in spots if s.symbol == symbol and window.holds(s.x, s.z)] for symbol in _SYMBOLS}
    marks = [
        tag("svg", _symbol(symbol, spot.hint), **window.at(spot.x + 0.5, spot.z + 0.5))
        for symbol, own in shown.items()
        for spot in {(each.x, each.z): each for each in own}.values()
    ]
    cells = _cells(window, cell_m, names, px_per_m)
    over = tag("svg", marks, cells, _ruler(window), width="100%", height="100%", class_="over")
    keys = [
        (tag("svg", _symbol(symbol, None), x=11, y=6), f"{symbol} ({len(own):,})")
        for symbol, own in shown.items()
        if own
    ]
    keys += [(tag("rect", width=22, height=12, class_="haze c7"), "where actions began")] if heat else []
    return tag("div", legend(keys), tag("div", base, over, class_="map"))


def _box(x: int, z: int, width: int, depth: int) -> dict[str, int]:
    return {"x": x, "y": z, "width": width, "height": depth}


def _symbol(symbol: Symbol, hint: str | None) -> Markup:
    shape, look = _SYMBOLS[symbol]
    return tag("path", tag("title", hint) if hint else None, d=shape, class_=look)


def _heat(window: MapWindow, footfall: Mapping[tuple[int, int], int]) -> list[Markup]:
    """Darker by the logarithm of the count."""
    side = math.ceil(max(window.width, window.depth) / _HEAT_SQUARES)
    squares: Counter[tuple[int, int]] = Counter()
    for (x, z), count in footfall.items():
        if window.holds(x, z):
            squares[x // side * side, z // side * side] += count
    levels: dict[int, list[str]] = {}
    most = max(squares.values(), default=1)
    for (x, z), count in squares.items():
        level = math.ceil(_HEAT_LEVELS * math.log1p(count) / math.log1p(most))
        levels.setdefault(level, []).append(f"M{x} {z}h{side}v{side}h-{side}z")
    return [
        tag("path", d="".join(shapes), opacity=0.6 * (level / _HEAT_LEVELS) ** 1.5, class_="fill c7")
        for level, shapes in sorted(levels.items())
    ]


def _cells(window: MapWindow, cell_m: int, names: Mapping[tuple[int, int], str], px_per_m: float) -> list[Markup]:
    marks = []
    for cell, name in names.items():
        if part := window.part_of(cell, cell_m):
            corner, room_px = window.at(part.x, part.z), part.width * px_per_m - 6
            size = {"width": f"{part.width / window.width:.2%}", "height": f"{part.depth / window.depth:.2%}"}
            marks.append(tag("rect", **corner, **size, class_="cell"))
            if room_px > _NAME_PX and part.depth * px_per_m > 18:
                marks.append(tag("text", shortened(name, room_px), **corner, dx=4, dy=14, class_="halo wide"))
                marks.append(tag("text", f"{cell[0]}, {cell[1]}", **corner, dx=4, dy=14, class_="halo narrow"))
    return marks


def _ruler(window: MapWindow) -> Markup:
    metres = Scale.over((0, window.width), "count", steps=10).step
    end = f"{0.98 - metres / window.width:.2%}"
    bar = tag("line", x1=end, x2="98%", y1=-8, y2=-8, class_="stroke c6")
    return tag("svg", bar, tag("text", f"{metres:g} m", x="98%", y=-13, text_anchor="end", class_="halo"), y="100%")
