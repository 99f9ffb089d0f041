"""Taking back a GM's change without taking back what players have done since."""

from collections.abc import Set
from dataclasses import replace
from typing import TypeVar

from bot.rules.game import CompanyGoal, Game, Thread

_Owned = TypeVar("_Owned", bound=Thread | CompanyGoal)


def players_ids(game: Game) -> frozenset[int]:
    """The ids of all that players can add or drop."""
    return frozenset(thread.id for thread in game.threads) | {goal.id for goal in game.company.goals}


def rewound(before: Game, ids_after: Set[int], now: Game) -> Game:
    """`before`, with the threads and Company goals that players have added or dropped since.

    `ids_after` is `players_ids` just after the change. A thread cannot outlive its faction.
    """
    threads = (t for t in _merged(before.threads, ids_after, now.threads) if t.faction in before.by_id)
    goals = _merged(before.company.goals, ids_after, now.company.goals)
    return replace(before, threads=tuple(threads), company=replace(before.company, goals=goals))


def _merged(before: tuple[_Owned, ...], ids_after: Set[int], now: tuple[_Owned, ...]) -> tuple[_Owned, ...]:
    dropped = ids_after - {item.id for item in now}
    kept = {item.id: item for item in before if item.id not in dropped}
    return (*kept.values(), *(item for item in now if item.id not in ids_after and item.id not in kept))
