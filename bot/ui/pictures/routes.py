"""The ways that ties take between the map's two columns.

Each runs up or down a lane of its own, and leaves its disc at a height of its own, so that two ties
cross but never run together. Points are complex numbers.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

Path = Sequence[complex]

STEP = 9  # pixels between the points of a path, which is the unit of every pattern
_CLEAR = 58  # from a disc's centre to where the lanes begin
_FAN, _GAP = 84, 21  # the most that a row's ties spread, in all and one from the next
_BEND = 44
LANES = 13  # any more would touch


def routes(ends: Sequence[tuple[complex, complex]], left: int, right: int) -> dict[int, Path]:
    """A path for each pair of discs that there is room for. The columns stand at `left` and `right`."""
    lanes = _lanes(ends, left, right)
    fitted = {tie: pair for tie, pair in enumerate(ends) if tie in lanes or pair[0].imag == pair[1].imag}
    heights = _heights(fitted, lanes)
    paths = {}
    for tie, (start, end) in fitted.items():
        corners = []
        for disc in (start, end):
            y = heights[tie, disc]
            edge = disc.real + (_CLEAR if disc.real == left else -_CLEAR)
            corners.append([disc, complex(edge, y), *([complex(lanes[tie], y)] if tie in lanes else [])])
        paths[tie] = _evenly(_rounded([*corners[0], *reversed(corners[1])]))
    return paths


def _lanes(ends: Sequence[tuple[complex, complex]], left: int, right: int) -> dict[int, float]:
    """Ties within a column keep to its side, the shortest innermost. Those that cross take the middle.

    Once every lane is in use, a tie takes any that is clear along its way.
    """
    taken: dict[tuple[int, int], list[tuple[float, float]]] = defaultdict(list)
    chosen = {}
    for tie, (start, end) in sorted(enumerate(ends), key=lambda pair: abs(pair[1][0] - pair[1][1])):
        top, bottom = sorted((start.imag, end.imag))
        if top == bottom:
            continue
        side = 0 if start.real != end.real else -1 if start.real == left else 1
        lane = side, 0
        while lane in taken and not _clear(taken[lane], top, bottom):
            lane = side, lane[1] + (-1 if side == 1 else 1)
        if lane not in taken and len(taken) == LANES:
            lane = next((other for other in taken if _clear(taken[other], top, bottom)), lane)
        if lane in taken or len(taken) < LANES:
            taken[lane].append((top, bottom))
            chosen[tie] = lane
    pitch = (right - left - 2 * _CLEAR) / (len(taken) + 1)
    places = {lane: left + _CLEAR + pitch * number for number, lane in enumerate(sorted(taken), 1)}
    return {tie: places[lane] for tie, lane in chosen.items()}


def _clear(spans: Sequence[tuple[float, float]], top: float, bottom: float) -> bool:
    return all(below < top or bottom < above for above, below in spans)


def _heights(
    ends: dict[int, tuple[complex, complex]], lanes: dict[int, float]
) -> dict[tuple[int, complex], float]:
    """Those that turn up leave highest, and of them the one with the nearest lane."""
    rows: dict[float, dict[int, tuple[float, list[complex]]]] = defaultdict(dict)
    for tie, pair in ends.items():
        for disc, other in (pair, pair[::-1]):
            order = (1 if other.imag > disc.imag else -1) / abs(lanes[tie] - disc.real) if tie in lanes else 0
            rows[disc.imag].setdefault(tie, (order, []))[1].append(disc)
    heights = {}
    for y, row in rows.items():
        gap = min(_GAP, _FAN / len(row))
        for number, tie in enumerate(sorted(row, key=lambda tie: row[tie][0])):
            for disc in row[tie][1]:
                heights[tie, disc] = y + gap * (number - (len(row) - 1) / 2)
    return heights


def _rounded(corners: Path) -> Path:
    points = [corners[0]]
    for before, corner, after in zip(corners, corners[1:], corners[2:], strict=False):
        into, out = ((side - corner) * min(0.5, _BEND / abs(side - corner)) for side in (before, after))
        points += (corner + into * (1 - step / 6) ** 2 + out * (step / 6) ** 2 for step in range(7))
    return [*points, corners[-1]]


def _evenly(rough: Path) -> Path:
    points, ahead = [rough[0]], float(STEP)
    for here, there in pairwise(rough):
        length = abs(there - here)
        while ahead <= length:
            points.append(here + (there - here) * ahead / length)
            ahead += STEP
        ahead -= length
    return points
