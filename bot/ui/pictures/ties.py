"""The lines between factions on the map. Each kind has its own pattern as well as its own colour."""

import math
from collections.abc import Iterable, Sequence
from itertools import cycle, pairwise

from PIL import Image, ImageDraw

from bot.ui.pictures.canvas import GOLD, STATUS, Canvas, Colour
from bot.ui.pictures.routes import STEP, Path
from bot.ui.pictures.specs import TieKind

COLOURS: dict[TieKind, Colour] = {
    "part": (186, 160, 240),
    "ally": STATUS[2],
    "controls": GOLD,
    "rival": STATUS[-3],
}
# How far each strand of a line runs from its middle, and how thick it is.
_STRANDS: dict[TieKind, tuple[tuple[complex, int], ...]] = {
    "part": ((4j, 3), (-4j, 3)),
    "ally": ((0, 6),),
    "controls": ((0, 4),),
    "rival": ((3j, 4),),
}
_FINE = 2


def stroke(canvas: Canvas, kind: TieKind, paths: Sequence[tuple[Path, bool]]) -> None:
    """Draw all the paths of one kind. Those marked True are dashed."""
    points = [point for path, _ in paths for point in path]
    left, top = (math.floor(min(axis)) - 16 for axis in _axes(points))
    right, bottom = (math.ceil(max(axis)) + 16 for axis in _axes(points))
    layer = Image.new("L", ((right - left) * _FINE, (bottom - top) * _FINE))
    for path, dashed in paths:
        _pattern(ImageDraw.Draw(layer), kind, [(p - complex(left, top)) * _FINE for p in path], dashed)
    mask = layer.reduce(_FINE)
    canvas.stamp(mask, left + mask.width // 2, top + mask.height // 2, COLOURS[kind])


def _axes(points: Iterable[complex]) -> Iterable[tuple[float, ...]]:
    return zip(*map(_xy, points), strict=True)


def _pattern(pen: ImageDraw.ImageDraw, kind: TieKind, path: Path, dashed: bool) -> None:
    """Allies are a plain line, rivals a zigzag, control has arrowheads, and a part is a double line."""
    ways = [(there - here) / STEP for here, there in pairwise(path)]
    steps = list(zip(path, [*ways, ways[-1]], strict=True))
    for side, weight in _STRANDS[kind]:
        sides = cycle((side, -side) if kind == "rival" else (side,))
        points = [_xy(here + way * next(sides)) for here, way in steps]
        for dash in [points[at : at + 5] for at in range(0, len(points), 6)] if dashed else [points]:
            pen.line(dash, 255, weight * _FINE)
    for here, way in steps[1::5] if kind == "controls" else ():
        pen.polygon([_xy(here + way * corner) for corner in (20, 2 + 8j, 2 - 8j)], 255)


def _xy(point: complex) -> tuple[float, float]:
    return point.real, point.imag
