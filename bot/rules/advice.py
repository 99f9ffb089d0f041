"""Warnings for the GM. They never refuse anything, and may name concealed things."""

from collections import Counter

from bot.rules import company
from bot.rules.game import Game
from bot.rules.registry import ruleset_of
from bot.rules.text import fold


def crowding(game: Game) -> tuple[str, ...]:
    """Factions with no region count as one region."""
    active = [faction.region for faction in game.factions if faction.plays]
    spelling = {fold(region): region for region in reversed(active)}
    limit = game.house_rules.active_limit
    return tuple(
        f"{count} active factions {f'crowd {spelling[key]}' if key else 'have no region'}; more than {limit} "
        "in one place is a lot for a table to follow, so consider making some passive."
        for key, count in Counter(map(fold, active)).items()
        if count > limit
    )


def warnings(game: Game) -> tuple[str, ...]:
    found = crowding(game) + ruleset_of(game).warnings(game)
    if company.lacks_goal(game.company):
        rank = str(company.needed_rank(game.company)).title()
        found += (f"{game.company.name} has no goal of {rank} rank or higher, so it cannot rise or recover.",)
    return found
