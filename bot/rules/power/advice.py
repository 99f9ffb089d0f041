"""What the GM should know about a power campaign's board."""

from collections.abc import Iterator

from bot.rules.faction import Faction
from bot.rules.game import Game
from bot.rules.power.actions import LABELS
from bot.rules.power.planner import Planner
from bot.rules.power.roster import peaks, takes_actions, whole_of, zeros
from bot.rules.text import listed


def warnings(game: Game) -> tuple[str, ...]:
    wholes = whole_of(game.factions)
    states = tuple(
        warning
        for faction in game.factions
        if not faction.destroyed and faction.parts is None
        for warning in _about(faction, wholes.get(faction.id))
    )
    return states + tuple(_doomed_orders(game))


def _doomed_orders(game: Game) -> Iterator[str]:
    """An edit or a file can leave an order illegal. It stays queued, since its moment has not come."""
    if not (ordered := [faction for faction in game.factions if faction.orders]):
        return
    planner = Planner(game)
    for faction in ordered:
        for order, _, bar in planner.queued(faction):
            if bar:
                yield f"{faction.name} cannot {order.action.title()} as ordered: {bar.why}. {bar.rule}."


def _about(faction: Faction, whole: Faction | None) -> Iterator[str]:
    name, empty = faction.name, zeros(faction.stats)
    if faction.must_downsize:
        when = "with its next action" if takes_actions(faction) else "at the end of the next turn"
        end = ", which will destroy it" if faction.tier == 1 else ""
        yield f"{name} must downsize {when}{end}, unless a stat recovers first."
    elif len(empty) >= 2 and faction.tier > 0:
        first = f", once it is out of {whole.name}" if whole else ""
        yield (
            f"{name} has {listed(LABELS[stat] for stat in empty)} at 0. No loss has forced a downsize; "
            f"you may order one with /power order{first}."
        )
    if whole and peaks(faction.stats) >= 2:
        yield f"{name} could upscale, but not as a part of {whole.name}; /power decompose takes it out."
