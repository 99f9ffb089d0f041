"""Cuts a map into sheets that a phone can show, keeping each region whole where it fits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from bot.ui.pictures.specs import MapPicture, Place, Tie, TieKind

_ROWS = 18  # to a sheet, of two factions each
_HEADING = 0.4  # a region's heading, in rows
_AT_MOST = 30  # of one region on one sheet


class Link(NamedTuple):
    """A tie, between two names."""

    one: str
    other: str
    kind: TieKind
    unknown: bool = False


def map_sheet(
    title: str, turn: int, places: Sequence[Place], links: Iterable[Link], company: Place, sheet: int
) -> MapPicture:
    """One sheet of the map. A number past the last gives the last."""
    spans = list(_spans(places))
    sheet = max(0, min(sheet, len(spans) - 1))
    here = {places[index].badge.name: places[index] for index in spans[sheet]}
    numbers = {name: number for number, name in enumerate(here)}
    ties, wholes, elsewhere = [], set(), Counter[str]()
    for one, other, kind, unknown in links:
        if kind == "part":
            wholes.add(other)
        if one in here and other in here:
            ties.append(Tie(numbers[one], numbers[other], kind, unknown))
        else:
            elsewhere.update((one, other))
    shown = tuple(
        replace(place, composite=name in wholes, elsewhere=elsewhere[name]) for name, place in here.items()
    )
    caption = f"The factions after turn {turn}" if turn else "The factions before the first turn"
    return MapPicture(title, caption, shown, tuple(ties), company, sheet, len(spans))


def _spans(places: Sequence[Place]) -> Iterable[range]:
    start = end = 0
    used = 0.0
    for _, region in groupby(places, lambda place: place.region):
        left = len(list(region))
        while left:
            taken = min(left, _AT_MOST)
            needed = _HEADING + -(-taken // 2)
            if used + needed > _ROWS:
                yield range(start, end)
                start, used = end, 0.0
            end, used, left = end + taken, used + needed, left - taken
    yield range(start, end)
