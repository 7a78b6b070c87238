"""The map that a model can be shown. It is recorded as plain data, so no PNG library or font can change a replay."""

import base64
import io
import json
from dataclasses import dataclass
from typing import NamedTuple

from ledgers.errors import SetupError

FORMAT = 1
RIM = 17
"""The outermost ring of cells, counted from the middle."""
GRID = 4
"""Cells between two lines."""
TOKENS = 1120
"""What Gemini 3 counts for a picture. It stands in where no provider has counted."""
MOST_TOKENS = 10_000
"""The dearest model known, gpt-4o-mini, counts 8,500 for a picture of this size."""

_SIDE, _CELL = 512, 14
_COLOURS = {
    "self": "#c62828", "person": "#1565c0", "plant": "#2e7d32", "rock": "#424242",
    "animal": "#ad1457", "own": "#6a1b9a", "built": "#795548",
}  # fmt: skip
_RIM_GREY, _GROUND, _LINE, _FLOOR = "#d0d0d0", "#f6f8ee", "#cfd6c0", "#e6d9c8"


class MapMark(NamedTuple):
    sign: str
    """One ASCII character."""
    sort: str
    """It decides the colour."""
    east: int
    south: int
    """Cells from the middle."""
    half_width: int = 0
    """The cells of ground that it covers to each side."""


@dataclass(frozen=True)
class Picture:
    marks: tuple[MapMark, ...]

    def as_text(self) -> str:
        return json.dumps({"format": FORMAT, "marks": self.marks}, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str) -> "Picture":
        try:
            stored = json.loads(text)
            marks = tuple(MapMark(*mark) for mark in stored["marks"])
            if stored["format"] == FORMAT and all(map(_can_be_drawn, marks)):
                return cls(marks)
        except (ValueError, TypeError, LookupError):
            pass
        raise SetupError("A recorded picture cannot be read. If a later Folkmoot made the run, upgrade Folkmoot.")

    def png(self) -> bytes:
        """512 pixels square, north up."""
        from PIL import Image, ImageDraw, ImageFont

        # Drawn at half size, since the one font that Pillow has on every machine comes in one small size.
        middle, cell = _SIDE // 4, _CELL // 2
        image = Image.new("P", (_SIDE // 2, _SIDE // 2), _RIM_GREY)
        pen, font = ImageDraw.Draw(image), ImageFont.load_default_imagefont()

        def square(east: int, south: int, half_width: int) -> tuple[int, int, int, int]:
            x, y, reach = middle + east * cell, middle + south * cell, half_width * cell + cell // 2
            return x - reach, y - reach, x + reach, y + reach

        near, _, far, _ = ground = square(0, 0, RIM - 1)
        pen.rectangle(ground, _GROUND)
        for step in range(1 - RIM, RIM, GRID):
            pen.line((middle + step * cell, near, middle + step * cell, far), _LINE)
            pen.line((near, middle + step * cell, far, middle + step * cell), _LINE)
        for mark in self.marks:
            if mark.half_width:
                left, top, right, bottom = square(mark.east, mark.south, mark.half_width)
                box = max(left, near), max(top, near), min(right, far), min(bottom, far)
                pen.rectangle(box, _FLOOR, _COLOURS[mark.sort])
        for mark in self.marks:
            left, top, right, bottom = square(mark.east, mark.south, 0)
            pen.rectangle((left - 1, top - 1, right + 1, bottom + 1), _COLOURS[mark.sort])
        for mark in self.marks:
            left, top, _, _ = square(mark.east, mark.south, 0)
            # After a space, since Pillow cuts off what juts out to the left of a first letter.
            pen.text((left + 1 - font.getlength(" "), top - 2), f" {mark.sign} ", "white", font)
        file = io.BytesIO()
        image.resize((_SIDE, _SIDE), Image.Resampling.NEAREST).save(file, "PNG")
        return file.getvalue()

    def png_in_base64(self) -> str:
        return base64.b64encode(self.png()).decode()


def _can_be_drawn(mark: MapMark) -> bool:
    edge = RIM - bool(mark.half_width)
    fits = all(type(n) is int and abs(n) <= edge for n in (mark.east, mark.south)) and 0 <= mark.half_width <= RIM
    return fits and mark.sort in _COLOURS and type(mark.sign) is str and len(mark.sign) == 1 and mark.sign.isascii()
