"""Campaigns with something in every field, concealed in every way that there is.

`ink(label, limit)` writes each text, so one campaign serves for canaries, twins and the longest texts.
"""

from dataclasses import replace
from itertools import combinations

from bot.rules import (
    Action,
    Aim,
    Company,
    CompanyGoal,
    Fact,
    Faction,
    Game,
    Leader,
    Level,
    Order,
    Parts,
    Rank,
    Relation,
    RelationKind,
    Sign,
    Stance,
    Stat,
    Stats,
    Thread,
    limits,
)

L, H, S = Level.LANDMARK, Level.HIDDEN, Level.SECRET
ALLY, RIVAL = RelationKind.ALLY, RelationKind.RIVAL

# Ids are long, as real ones are. VEILED and UNKNOWN are the two that commands are tried on.
VEILED, UNKNOWN, OPEN, CLOSED, FORGOTTEN, FALLEN, FOLK, WHOLE = range(2**47, 2**47 + 8)
CLIQUE = range(
    2**47 + 8, 2**47 + 14
)  # enough factions and ties for selects to have pages, and the map a focus


def faction(ink, ruleset, id_, label, levels=(L, H, S, H), *, tier=3, **fields):
    """`levels` are those of its Identity, Goal, Obstacle and strength."""

    def text(field, limit=limits.NAME):
        return ink(label + field, limit)

    made = Faction(
        id_,
        text("name"),
        (text("type"),),
        text("region"),
        tier,
        identity=Fact(text("identity", limits.FACT), levels[0]),
        goal=Fact(text("goal", limits.FACT), levels[1]),
        obstacle=Fact(text("obstacle", limits.FACT), levels[2]),
        notes=text("notes", limits.NOTES),
    )
    if ruleset == "goals":
        traits = tuple(text(f"trait{n}") for n in range(tier))
        signs = tuple(Sign(text(f"sign{n}", limits.FACT)) for n in range(4))
        return replace(
            made, **{"traits": traits, "signs": signs, "next_goal": text("next", limits.FACT)} | fields
        )
    leaders = (
        Leader(text("leader"), Stat.MIGHT, text("ability", limits.FACT)),
        Leader(text("shadow"), None, text("trick", limits.FACT), known=False),
    )
    power = {"stats": Stats(3, 3, 3, 3, 2), "strength": Fact(level=levels[3]), "leaders": leaders}
    return replace(made, **power | fields)


def world(ruleset, ink):
    def one(*arguments, goals=None, power=None, **fields):
        return faction(ink, ruleset, *arguments, **fields, **(goals if ruleset == "goals" else power) or {})

    # Both attacks are overt and sure to work, and neither attacker may be named.
    raid = (Order(Action.PROPAGANDA, OPEN, Stat.INFLUENCE, spend_secret=True),)
    ambush = (Order(Action.HIDE), Order(Action.BATTLE, OPEN, Stat.MIGHT, spend_secret=True))
    factions = (
        one(VEILED, "veiled", (H, H, S, H), power={"orders": ambush}),
        one(UNKNOWN, "unknown", (L, L, L, L), known=False, goals={"progress": 1}, power={"orders": raid}),
        one(OPEN, "open", (L, L, L, L), goals={"stable": False}, power={"stance": Stance.WAR}),
        # It concludes a goal that nobody knows of, which leaves a blank.
        one(CLOSED, "closed", (S, S, S, S), goals={"progress": 7, "signs": (), "aided": True}),
        # The players know of it at first.
        one(FORGOTTEN, "forgotten", (L, L, H, L), goals={"signs": ()}),
        one(FALLEN, "fallen", destroyed=True),
    )
    if ruleset == "power":
        parts = Parts(folk=FOLK, military=CLOSED, media=UNKNOWN)
        factions += (
            one(FOLK, "folk", types=("Folk",), goal=Fact(level=H), active=False),
            one(WHOLE, "whole", (L, H, S, L), tier=4, parts=parts, leaders=(), active=False),
        )
    factions += tuple(
        Faction(id_, ink(f"clique{n}", limits.NAME), active=False) for n, id_ in enumerate(CLIQUE)
    )
    relations = (
        Relation(VEILED, OPEN, RIVAL, known=True),
        Relation(UNKNOWN, OPEN, RIVAL, known=True),
        Relation(CLOSED, OPEN, RIVAL),
        Relation(FORGOTTEN, VEILED, ALLY, known=True),
        Relation(UNKNOWN, CLIQUE[0], ALLY, known=True),
        *(Relation(*pair, ALLY, known=True) for pair in combinations(CLIQUE, 2)),
    )
    aims = (
        (VEILED, Aim.DISCOVER),
        (UNKNOWN, Aim.HELP),
        (OPEN, Aim.IMPEDE),
        (FORGOTTEN, Aim.HELP),
        (CLIQUE[-1], Aim.HELP),
    )
    threads = tuple(
        Thread(2**46 + n, ink(f"thread{n}", limits.TITLE), id_, aim, Rank.HARD, 1)
        for n, (id_, aim) in enumerate(aims)
    )
    goal = CompanyGoal(2**45, ink("companygoal", limits.TITLE), Rank.NORMAL)
    return Game(
        ruleset,
        ink("campaign", limits.NAME),
        factions=factions,
        relations=relations,
        threads=threads,
        company=Company(ink("company", limits.NAME), 1, goals=(goal,)),
    )
