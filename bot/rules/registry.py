"""The rulesets, by name."""

from bot.rules.game import Game
from bot.rules.goals.ruleset import Goals
from bot.rules.ruleset import Ruleset

RULESETS: dict[str, Ruleset] = {ruleset.name: ruleset for ruleset in (Goals(),)}


def ruleset_of(game: Game) -> Ruleset:
    return RULESETS[game.ruleset]
