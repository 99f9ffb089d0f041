"""Games, factions and dice for tests. A test gives only the facts that it is about."""

from dataclasses import dataclass, field, replace
from itertools import product

from bot.rules import (
    Aim,
    Fact,
    Faction,
    Game,
    HouseRules,
    Level,
    Means,
    Rank,
    Sign,
    Thread,
    interfere,
    play_turn,
)

ALL_ROLLS = tuple(product(range(1, 7), repeat=2))
LANDMARK, HIDDEN, SECRET = Level.LANDMARK, Level.HIDDEN, Level.SECRET
GOAL = "Stop the draining of the fens."


@dataclass(frozen=True)
class LoadedDice:
    """Every roll shows `faces`, except for the factions in `by_faction`."""

    faces: tuple[int, int]
    by_faction: dict = field(default_factory=dict)

    def roll(self, faction, purpose, action=0):
        return self.by_faction.get(faction, self.faces)

    def lot(self, faction, purpose, action=0):
        return faction


HIT, MISS = LoadedDice((6, 6)), LoadedDice((1, 1))


def a_faction(name="The Tallow Boys", id=1, *, tier=1, level=LANDMARK, signs=(), **fields):
    """A faction of the goals ruleset. `level` is its Goal's."""
    defaults = {
        "traits": ("Sly", "Loud", "Proud", "Rich", "Old")[:tier],
        "identity": Fact("Chandlers' apprentices.", LANDMARK),
        "goal": Fact(GOAL, level),
        "obstacle": Fact("Their chief is an informer.", SECRET),
    }
    return Faction(id, name, tier=tier, signs=tuple(map(Sign, signs)), **(defaults | fields))


def a_thread(aim=Aim.HELP, rank=Rank.EASY, *, faction=1, id=100, title="Find the ledger", **fields):
    return Thread(id, title, faction, aim, rank, **fields)


def a_game(*factions, house=None, **fields):
    return Game(name="Brinehollow", factions=factions, house_rules=HouseRules(**house or {}), **fields)


def with_changed(game, id=1, **fields):
    return game.with_factions(replace(game.by_id[id], **fields))


def first(outcome):
    """The first faction, as an outcome leaves it."""
    return outcome.game.factions[0]


def of_kind(outcome, kind):
    return [event for event in outcome.events if isinstance(event, kind)]


def turned(faction, dice=HIT, **house):
    return play_turn(a_game(faction, house=house), dice)


def helped(faction):
    return interfere(a_game(faction), faction, Aim.HELP, Means())


def impeded(faction, trait=""):
    return interfere(a_game(faction), faction, Aim.IMPEDE, Means(trait))
