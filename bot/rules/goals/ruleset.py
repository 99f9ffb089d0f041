"""The goals ruleset, as the `Ruleset` protocol asks for it."""

from collections.abc import Iterable
from dataclasses import replace

from bot.rules.dice import Dice
from bot.rules.errors import Refused
from bot.rules.events import Event, Helped, Impeded, NoEffect, Outcome
from bot.rules.faction import Faction, Stats
from bot.rules.game import Game
from bot.rules.goals import progress
from bot.rules.goals.events import SignShown, TraitLost
from bot.rules.house import SHARED_RULES, HouseRules
from bot.rules.ruleset import Blank, Means
from bot.rules.terms import ROMAN, WRITTEN_FACTS, FactName, RelationKind, Stat


class Goals:
    name = "goals"
    status_word = "Status"
    tiers = range(1, 6)
    tier_names: tuple[str, ...] = ROMAN
    reach: tuple[str, ...] = ()
    facts: tuple[FactName, ...] = WRITTEN_FACTS
    fields = frozenset({"stable", "traits", "progress", "signs", "next_goal", "aided", "obstructed"})
    house_rules: tuple[str, ...] = SHARED_RULES
    relation_kinds: tuple[RelationKind, ...] = (RelationKind.ALLY, RelationKind.RIVAL)
    interference_stats: tuple[Stat, ...] = ()

    def settle(self, before: Game, after: Game) -> Outcome:
        same_tracks = before.house_rules.track_lengths == after.house_rules.track_lengths
        return _applied(
            after,
            (
                _fitted(faction, after.house_rules)
                for faction in after.factions
                if not (same_tracks and faction is before.by_id.get(faction.id))
            ),
        )

    def turn(self, game: Game, dice: Dice) -> Outcome:
        return _applied(game, (progress.take_turn(f, game.house_rules, dice) for f in game.factions))

    def help(self, game: Game, faction: Faction, means: Means) -> Outcome:
        _no_stat(means)
        if means.trait:
            raise Refused("A Trait is lost only to an Impede; leave trait out.")
        length = self.track(game, faction)
        if length is None:
            return Outcome(game, (NoEffect(faction.id, "it has no track to mark"),))
        return _applied(game, [progress.mark(faction, length)], Helped(faction.id))

    def impede(self, game: Game, faction: Faction, means: Means) -> Outcome:
        _no_stat(means)
        return _applied(game, [progress.impede(faction, game.house_rules, means.trait)], Impeded(faction.id))

    def foil(self, game: Game, faction: Faction) -> Game | None:
        return None

    def track(self, game: Game, faction: Faction) -> int | None:
        return progress.track_length(faction, game.house_rules)

    def stats(self, game: Game, faction: Faction) -> Stats | None:
        return None

    def measures_visible(self, game: Game, faction: Faction) -> bool:
        return faction.shows(FactName.GOAL)

    def unnamed(self, game: Game, faction: Faction) -> bool:
        return False

    def blanks(self, game: Game) -> tuple[Blank, ...]:
        found: list[Blank] = []
        for faction in game.factions:
            if not faction.goal.text and self.track(game, faction) is not None:
                found.append(Blank(faction.id, "goal"))
            if "" in faction.traits and not faction.destroyed:
                found.append(Blank(faction.id, "trait"))
        return tuple(found)

    def warnings(self, game: Game) -> tuple[str, ...]:
        return tuple(
            f"{f.name} {'has no track' if f.active else 'is passive'} and does not roll, so its note for the "
            "next turn will do nothing."
            for f in game.factions
            if (f.aided or f.obstructed) and not f.destroyed and not (f.active and self.track(game, f))
        )


def _no_stat(means: Means) -> None:
    if means.stat is not None:
        raise Refused("Stats belong to the power ruleset, and this campaign plays goals; leave stat out.")


def _applied(game: Game, steps: Iterable[progress.Step], *first: Event) -> Outcome:
    changed, events = [], list(first)
    for faction, happened in steps:
        changed.append(faction)
        events += happened
    game = game.with_factions(*changed)
    # An anonymous sign waits for the news: beside the announcement of a Help it would name its source.
    if whispers := tuple(e.text for e in events if isinstance(e, SignShown) and e.anonymous):
        game = replace(game, rumours=game.rumours + whispers)
    return Outcome(game, tuple(events))


def _fitted(faction: Faction, house: HouseRules) -> progress.Step:
    """As many Traits as its Tier, and its boxes short of a full track."""
    tier = faction.tier if faction.destroyed else max(faction.tier, 1)
    traits = faction.traits + ("",) * (tier - len(faction.traits))
    events: list[Event] = []
    while len(traits) > tier:
        traits, lost = progress.without_trait(traits)
        if lost:
            events.append(TraitLost(faction.id, lost))
    faction = replace(faction, tier=tier, traits=traits)
    length = progress.track_length(faction, house)
    if faction.destroyed or faction.progress < (length or 1):
        return faction, events
    return replace(faction, progress=(length or 1) - 1), events
