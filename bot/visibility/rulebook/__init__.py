"""The rules as `/rules` tells them, with a campaign's house rules in place of the defaults."""

from bot.rules.game import Game
from bot.visibility.rulebook import goals, power
from bot.visibility.rulebook.topic import Topic

__all__ = ["Topic", "topics"]

_BOOKS = {"goals": goals.topics, "power": power.topics}


def topics(game: Game) -> tuple[Topic, ...]:
    """An overview first, and the house rules last. Nothing else of the game reaches the text."""
    return _BOOKS[game.ruleset](game.house_rules)
