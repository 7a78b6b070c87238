"""Lines over two axes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from analysis.report.markup import tag
from analysis.report.plots.scales import Scale, Unit, colour, is_known, series_legend

_SIDE = 1000
"""The side of the square in which lines are drawn before it is stretched."""


class Curve(NamedTuple):
    name: str
    points: Sequence[tuple[float, float | None]]
    """Pairs of x and y. A y of None leaves a gap."""
    band: Sequence[tuple[float, float, float]] = ()
    """Triples of x, low and high, shaded behind the line."""

    @classmethod
    def of_count(cls, name: str, times: Sequence[float], end: float, each: float = 1) -> "Curve":
        """A count that rises by `each` at these times, for drawing in steps."""
        rising = [(t, each * count) for count, t in enumerate(sorted(times), 1)]
        return cls(name, [(min(times, default=0), 0), *rising, (end, each * len(times))])


def lines(
    series: Sequence[Curve],
    *,
    x: Unit = "time",
    y: Unit = "number",
    x_label: str | None = None,
    x_covers: Iterable[float] = (),
    y_covers: Iterable[float] = (0,),
    steps: bool = False,
    marks: Sequence[tuple[float, str]] = (),
    height: int = 190,
) -> Markup:
    """With `steps`, each value holds until the next. `marks` are labelled moments on the x axis."""
    xs = [point[0] for line in series for point in line.points]
    across = Scale.over([*xs, *x_covers, *(at for at, _ in marks)], x, steps=6)
    ys = [value for line in series for point in (*line.points, *line.band) for value in point[1:]]
    up = Scale.over([*ys, *y_covers], y, steps=4)
    paths, points = [], []
    for index, line in enumerate(series):
        if line.band:
            edge = [*((at, low) for at, low, _ in line.band), *((at, high) for at, _, high in reversed(line.band))]
            paths.append(tag("path", d=_path(edge, across, up, False), class_=f"wash {colour(index)}"))
        look = f"stroke series {colour(index)}"
        paths.append(tag("path", tag("title", line.name), d=_path(line.points, across, up, steps), class_=look))
        for at, value in _lone(line.points):
            y_px = height * (1 - up.share(value))
            points.append(tag("circle", cx=across.at(at), cy=y_px, r=2.5, class_=f"fill {colour(index)}"))
    stretched = tag("svg", paths, viewBox=f"0 0 {_SIDE} {_SIDE}", preserveAspectRatio="none", height=height)
    guides = [_guide(across, at, words, height) for at, words in marks]
    names = [line.name for line in series]
    framed = _frame([stretched, points, guides], across, up, height, x_label, ", ".join(names))
    return tag("div", series_legend(names) if len(names) > 1 else None, framed)


def _path(points: Iterable[tuple[float, float | None]], across: Scale, up: Scale, steps: bool) -> str:
    moves, is_down = [], False
    for at, value in points:
        if is_known(value):
            x, y = round(_SIDE * across.share(at), 1), round(_SIDE * (1 - up.share(value)))
            moves.append(f"M{x:g} {y}" if not is_down else f"H{x:g}V{y}" if steps else f"L{x:g} {y}")
        is_down = is_known(value)
    return "".join(moves)


def _lone(points: Sequence[tuple[float, float | None]]) -> list[tuple[float, float]]:
    """The points with a gap on both sides, which a line would not show."""
    known = [False, *(is_known(value) for _, value in points), False]
    return [(at, value) for n, (at, value) in enumerate(points) if is_known(value) and not (known[n] or known[n + 2])]


def _guide(across: Scale, at: float, words: str, height: int) -> list[Markup]:
    x, is_late = across.at(at), across.share(at) > 0.5
    anchor, dx = ("end", -4) if is_late else ("start", 4)
    return [
        tag("line", x1=x, x2=x, y1=0, y2=height, class_="guide"),
        tag("text", words, x=x, dx=dx, y=12, text_anchor=anchor, class_="halo"),
    ]


def _frame(marks: Sequence[object], across: Scale, up: Scale, height: int, x_label: str | None, alt: str) -> Markup:
    axes = []
    for value, words in up.ticks():
        y = height * (1 - up.share(value))
        axes.append(tag("line", x1=0, x2="100%", y1=y, y2=y, class_="grid" if value else "axis"))
        axes.append(tag("text", words, x=-6, y=y + 4, text_anchor="end", class_="soft"))
    for value, words in across.ticks():
        x = across.at(value)
        axes.append(tag("line", x1=x, x2=x, y1=height, y2=height + 4, class_="axis"))
        axes.append(tag("text", words, x=x, y=height + 17, text_anchor="middle", class_="soft"))
    if x_label:
        axes.append(tag("text", x_label, x="50%", y=height + 34, text_anchor="middle", class_="soft"))
    drawing = tag("svg", axes, marks, width="100%", height=height + (40 if x_label else 22), role="img", aria_label=alt)
    return tag("div", drawing, class_="frame")
