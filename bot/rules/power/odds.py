"""Whether two dice make an action succeed, and how many of the 36 rolls do."""

from functools import cache
from typing import NamedTuple

MARGIN = 4  # by how much Assassinate must beat the target number to reach a Leader
ROLLS = tuple((first, second) for first in range(1, 7) for second in range(1, 7))


def succeeds(dice: tuple[int, int], needed: int) -> bool:
    """Two ones always fail and two sixes always succeed."""
    return dice == (6, 6) or (dice != (1, 1) and sum(dice) >= needed)


def has_margin(dice: tuple[int, int], needed: int) -> bool:
    return succeeds(dice, needed) and sum(dice) >= needed + MARGIN


@cache
def _ways(needed: int) -> int:
    return sum(succeeds(dice, needed) for dice in ROLLS)


class Odds(NamedTuple):
    modifiers: tuple[tuple[str, int], ...]  # (reason, amount)
    target: int
    needed: int  # on the dice alone

    @property
    def ways(self) -> int:
        """How many of the 36 rolls succeed."""
        return _ways(self.needed)

    @property
    def ways_with_margin(self) -> int:
        return sum(has_margin(dice, self.needed) for dice in ROLLS)


def percent(ways: int) -> str:
    return f"{ways / len(ROLLS):.0%}"
