"""What a ruleset must answer, so that no other layer asks which one is in play."""

from dataclasses import dataclass
from typing import Literal, Protocol

from bot.rules.dice import Dice
from bot.rules.events import Outcome
from bot.rules.faction import Faction, Stats
from bot.rules.game import Game
from bot.rules.terms import FactName, RelationKind, Stat


@dataclass(frozen=True, slots=True)
class Means:
    """The GM's choices for a Help or an Impede: the Trait that is lost, or the stat that moves."""

    trait: str = ""
    stat: Stat | None = None


@dataclass(frozen=True, slots=True)
class Blank:
    """A Trait or Goal that a rule called for and the GM has yet to name."""

    faction: int
    kind: Literal["trait", "goal"]


class Ruleset(Protocol):
    name: str
    status_word: str  # "Status" or "Reputation"
    tiers: range  # those that a living faction may have
    tier_names: tuple[str, ...]  # by Tier, from 0
    reach: tuple[str, ...]  # what each Tier means, or nothing
    facts: tuple[FactName, ...]
    fields: frozenset[str]  # the fields of `Faction` that only this ruleset uses
    house_rules: tuple[str, ...]
    relation_kinds: tuple[RelationKind, ...]
    interference_stats: tuple[Stat, ...]  # Help and Impede need one of these, if there are any

    def settle(self, before: Game, after: Game) -> Outcome:
        """Finish an edit or an import: refuse what the rules forbid, and mend what follows from it."""

    def turn(self, game: Game, dice: Dice) -> Outcome:
        """The factions' part of a turn. `game.turn` is already the number of that turn."""

    def help(self, game: Game, faction: Faction, means: Means) -> Outcome: ...

    def impede(self, game: Game, faction: Faction, means: Means) -> Outcome: ...

    def foil(self, game: Game, faction: Faction) -> Game | None:
        """The game after the faction has paid to foil a discovery, or None if it cannot."""

    def track(self, game: Game, faction: Faction) -> int | None:
        """The length of its goal's track, if it has one."""

    def stats(self, game: Game, faction: Faction) -> Stats | None:
        """Its stats as they count now, if the ruleset has stats."""

    def measures_visible(self, game: Game, faction: Faction) -> bool:
        """Whether players may see its track or its numbers."""

    def unnamed(self, game: Game, faction: Faction) -> bool:
        """Whether the news must not name it just now, known or not."""

    def blanks(self, game: Game) -> tuple[Blank, ...]: ...

    def warnings(self, game: Game) -> tuple[str, ...]:
        """Advice for the GM. It may name concealed things."""
