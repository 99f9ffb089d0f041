"""A faction's Leaders, as the GM adds, changes and removes them."""

from dataclasses import replace

from bot.rules import limits
from bot.rules.dice import Dice
from bot.rules.edits import require_field, require_living, settled
from bot.rules.errors import Refused
from bot.rules.events import Outcome
from bot.rules.faction import Faction, Leader
from bot.rules.game import Game
from bot.rules.power import fortunes
from bot.rules.power.board import Board
from bot.rules.text import checked, checked_name


def add(game: Game, faction: Faction, leader: Leader) -> Outcome:
    require_field(game, "leaders", "A Leader")
    require_living(faction)
    return _led_by(game, faction, (*faction.leaders, _tidied(leader)))


def amend(game: Game, faction: Faction, leader: Leader, changed: Leader) -> Outcome:
    """A silent correction, which keeps the Leader's seniority."""
    _require(faction, leader)
    return _led_by(
        game, faction, tuple(_tidied(changed) if one == leader else one for one in faction.leaders)
    )


def remove(game: Game, faction: Faction, leader: Leader, dice: Dice | None) -> Outcome:
    """With dice, the Leader is lost and the disband roll is made. Without, it mends a mistake in silence."""
    _require(faction, leader)
    if dice is None or faction.destroyed:
        return _led_by(game, faction, tuple(one for one in faction.leaders if one != leader))
    board = Board(game)
    fortunes.lose_leader(board, faction.id, leader, "lost in play", dice, "disband between turns")
    return board.outcome()


def _require(faction: Faction, leader: Leader) -> None:
    if leader not in faction.leaders:
        raise Refused("That faction has no such Leader; /gm show lists those that it has.")


def _tidied(leader: Leader) -> Leader:
    name = checked_name(leader.name, "A Leader's name")
    return replace(leader, name=name, ability=checked(leader.ability, "A Leader's ability", limits.FACT))


def _led_by(game: Game, faction: Faction, leaders: tuple[Leader, ...]) -> Outcome:
    return settled(game, game.with_factions(replace(faction, leaders=leaders)))
