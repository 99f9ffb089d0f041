"""The rulesets, by name."""

from bot.rules.game import Game
from bot.rules.goals.ruleset import Goals
from bot.rules.power.ruleset import Power
from bot.rules.ruleset import Ruleset

RULESETS: dict[str, Ruleset] = {Goals.name: Goals(), Power.name: Power()}


def ruleset_of(game: Game) -> Ruleset:
    return RULESETS[game.ruleset]
