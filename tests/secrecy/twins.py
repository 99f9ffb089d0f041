"""A campaign's twin: the same to its players, and different in whatever is concealed from them."""

from dataclasses import replace

from bot.rules import (
    Action,
    Aim,
    Fact,
    FactName,
    Level,
    Order,
    Rank,
    Relation,
    RelationKind,
    Stance,
    Stats,
    Thread,
)
from tests.crawler.worlds import CLIQUE, OPEN, faction, world
from tests.secrecy.canaries import ink, is_open

STRANGERS = range(2**44, 2**44 + 30)  # more than a select or an autocomplete holds


def twin_of(game, told):
    """It plays out as `game` does. Of the canaries it keeps only those that are ever `told`."""

    def other_ink(label, limit):
        word = ink(label, limit)
        return word if word in told else f"Another *{label[::-1]}*"

    twin = world(game.ruleset, other_ink)
    if game.ruleset == "power":  # one that sat the turns out now hides, while the party has a thread on it
        hiding = {"active": True, "stance": Stance.MANUAL, "orders": (Order(Action.HIDE),)}
        twin = twin.with_factions(replace(twin.by_id[CLIQUE[-1]], stats=Stats(secrets=1), **hiding))
    known = twin.by_id[OPEN]
    # They share a known faction's region and nearly its name, and they come first in every order.
    strangers = [
        faction(other_ink, game.ruleset, id_, f"stranger{n}", tier=1 + n % 4, known=False, signs=())
        for n, id_ in enumerate(STRANGERS)
    ]
    strangers = [
        replace(one, name=f"{known.name[:-2]}{n}", region=known.region.upper() if n % 2 else one.region)
        for n, one in enumerate(strangers)
    ]
    feud = Relation(STRANGERS[0], STRANGERS[1], RelationKind.RIVAL, known=True)
    thread = Thread(2**43, "A stranger's thread", STRANGERS[0], Aim.HELP, Rank.EASY)
    return replace(
        twin,
        factions=(*strangers, *twin.factions),
        relations=(feud, *twin.relations),
        threads=(thread, *twin.threads),
    )


def scrambled(game):
    """With all its other concealed state changed too. It would play out differently, so it is only shown."""
    factions = tuple(_scrambled(one, game) for one in game.factions)
    relations = tuple(relation for relation in game.relations if relation.known)
    return replace(game, factions=factions, relations=relations, rumours=(*game.rumours, "One more"))


def _scrambled(one, game):
    def unseen(fact):
        return not one.known or not is_open(fact)

    secrets = (one.stats.secrets + 1) % 6
    blanked = {
        name: Fact(level=Level.SECRET)
        for name in (FactName.IDENTITY, FactName.GOAL, FactName.OBSTACLE)
        if unseen(one.fact(name)) and one.fact(name).level is Level.SECRET
    }
    return replace(
        one,
        **blanked,
        aided=not one.aided,
        obstructed=not one.obstructed,
        progress=int(not one.progress) if unseen(one.goal) else one.progress,
        stats=Stats(1, 5, 1, 5, secrets) if unseen(one.strength) else replace(one.stats, secrets=secrets),
        leaders=tuple(leader for leader in one.leaders if leader.known),
        stance=Stance.MANUAL,
        orders=() if one.orders else (Order(Action.SPY),),
        hiding_until=0 if one.hiding_until > game.turn else game.turn + 1,
    )
