"""The part of a GM's card that is particular to a ruleset."""

from typing import Protocol

from bot.rules.faction import Faction
from bot.rules.game import Game
from bot.ui.gm.goals_sheet import GoalsSheet
from bot.ui.gm.power_sheet import PowerSheet
from bot.ui.messages import Button


class Sheet(Protocol):
    def brief(self, game: Game, faction: Faction) -> str:
        """Markdown for its line on the board."""

    def blocks(self, game: Game, faction: Faction) -> list[str]:
        """Markdown for its card, under the facts."""

    def takes_goal(self, faction: Faction) -> bool: ...

    def buttons(self, game: Game, faction: Faction) -> list[Button | None]:
        """One row of at most five."""


_SHEETS: dict[str, Sheet] = {"goals": GoalsSheet(), "power": PowerSheet()}


def sheet_of(game: Game) -> Sheet:
    return _SHEETS[game.ruleset]
