"""The GM's orders for the next turn, and the stance that guides the rest."""

from dataclasses import replace

from bot.rules.edits import require_field, require_living
from bot.rules.errors import Refused
from bot.rules.events import Outcome
from bot.rules.faction import Faction, Order
from bot.rules.game import Game
from bot.rules.power.forms import well_queued
from bot.rules.power.planner import Planner
from bot.rules.terms import Stance


def give(game: Game, faction: Faction, order: Order) -> Outcome:
    """Queue an order that is legal now. It is the last of the faction's `orders` afterwards."""
    require_field(game, "orders", "An order")
    require_living(faction)
    queue = well_queued(faction, (*faction.orders, order))
    if bar := Planner(game).weigh(faction, queue[-1], faction.orders).bar:
        raise Refused(
            f"{bar.rule}." if ";" in bar.rule else f"{bar.rule}; give another order.",
            f"{faction.name} cannot be ordered to {order.action.title()}: {bar.why}.",
        )
    return Outcome(game.with_factions(replace(faction, orders=queue)))


def cancel(game: Game, faction: Faction, order: Order) -> Outcome:
    if order not in faction.orders:
        raise Refused("That order is no longer queued; /power orders lists those that are.")
    return Outcome(
        game.with_factions(replace(faction, orders=tuple(o for o in faction.orders if o != order)))
    )


def set_stance(game: Game, faction: Faction, stance: Stance) -> Outcome:
    require_field(game, "stance", "A stance")
    require_living(faction)
    return Outcome(game.with_factions(replace(faction, stance=stance)))
