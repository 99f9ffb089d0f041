"""The autopilot's stances. A claim about what it never does is checked over many seeds."""

from collections import Counter

import pytest

from bot.rules import Stance, Stat
from bot.rules.power.events import Acted
from tests.rules.power.kit import (
    ASSETS,
    DOOMED,
    INFLUENCE,
    MIGHT,
    SECRETS,
    SIZE,
    a,
    board,
    deeds,
    do,
    impede,
    of,
    ordered,
    play,
    seeded,
    tie,
)

BALANCED, GROW, DEFEND, WAR, MANUAL = Stance
RIVALS = tie(1, "rival", 2)
STRONG = (3, 4, 4, 2, 0)


def turns_of(game, seeds=25):
    """Faction 1's actions in the next turn, under each of many seeds."""
    return [of(Acted, seeded(game, str(seed)).events, 1) for seed in range(seeds)]


def attacks(game):
    return [[act for act in turn if act.order.target] for turn in turns_of(game)]


def first(game):
    return of(Acted, play(game).events, 1)[0]


def test_balanced_upscales_when_it_can():
    assert deeds(play(board(a(1, (5, 5, 1, 1, 0), stance=BALANCED), a(2), RIVALS)).events, 1) == ["upscale"]


@pytest.mark.parametrize(
    ("stats", "stat"),
    [
        ((1, 4, 4, 4, 0), SIZE),
        ((3, 0, 2, 2, 0), MIGHT),
        ((3, 4, 0, 2, 0), INFLUENCE),
        ((3, 4, 2, 0, 0), ASSETS),
    ],
)
def test_balanced_shores_up_what_is_about_to_fail(stats, stat):
    game = board(a(1, stats, stance=BALANCED), a(2), RIVALS)
    assert {(turn[0].order.stat, turn[0].order.target) for turn in turns_of(game)} == {(stat, None)}


def test_balanced_attacks_only_rivals():
    game = board(a(1, STRONG, stance=BALANCED, attacked_by=(3,)), a(2), a(3), a(4), RIVALS, tie(1, "ally", 4))
    assert {act.order.target for turn in attacks(game) for act in turn} == {2}


def test_balanced_attacks_at_most_once_a_turn_counting_the_gms_orders():
    game = board(a(1, STRONG, stance=BALANCED), a(2), a(3), RIVALS, tie(3, "rival", 1))
    assert set(map(len, attacks(game) + attacks(ordered(game, 1, do("steal", 2))))) == {1}


@pytest.mark.parametrize(
    ("stance", "guard", "ways"), [(BALANCED, 2, 21), (BALANCED, 3, 0), (WAR, 3, 15), (WAR, 4, 0)]
)
def test_balanced_attacks_only_at_even_odds_or_better_and_war_at_one_in_three(stance, guard, ways):
    game = board(a(1, (2, 3, 3, 1, 0), do("spy"), stance=stance), a(2, (2, guard, guard, 1, 0)), RIVALS)
    assert {sum(act.odds.ways for act in turn) for turn in attacks(game)} == {ways}


@pytest.mark.parametrize(("stance", "attacked"), [(BALANCED, [0, 0, 0, 0, 1]), (WAR, [1] * 5)])
def test_balanced_spares_a_faction_for_three_turns_after_a_downsize_and_war_does_not(stance, attacked):
    game = board(a(1, (5, 0, 1, 4, 0), tier=3), a(2, STRONG, stance=stance, tier=3), RIVALS)
    game, seen = impede(game, 1, INFLUENCE).game, []
    for _ in range(5):
        game, events = play(game, DOOMED)
        seen.append(sum(bool(act.order.target) for act in of(Acted, events, 2)))
    assert seen == attacked


@pytest.mark.parametrize(
    ("stance", "assets", "finishes"), [(BALANCED, 1, False), (BALANCED, 0, True), (WAR, 1, True)]
)
def test_balanced_never_takes_the_last_size_of_one_whose_other_stats_are_above_zero(stance, assets, finishes):
    game = board(a(1, STRONG, stance=stance), a(2, (1, 1, 1, assets, 0)), RIVALS)
    assert any(act.order.stat is SIZE for turn in attacks(game) for act in turn) is finishes


def raised(types):
    game = board(a(1, (2, 2, 2, 2, 2), stance=BALANCED, types=types))
    return Counter(act.order.stat for turn in turns_of(game, 150) for act in turn)


def test_balanced_grows_every_stat():
    assert set(raised(())) == set(Stat)


@pytest.mark.parametrize(
    ("type_", "stats"),
    [
        ("Military", [MIGHT]),
        ("magical", [MIGHT, SECRETS]),
        ("Information", [INFLUENCE, SECRETS]),
        ("Criminal", [INFLUENCE]),
        ("Economic", [ASSETS]),
    ],
)
def test_balanced_prefers_the_stats_typical_of_its_types(type_, stats):
    typed, plain = raised((type_,)), raised(())
    assert all(typed[stat] > 1.3 * plain[stat] for stat in stats)


@pytest.mark.parametrize(("influence", "spends"), [(1, True), (2, False)], ids=["42%", "58%"])
def test_balanced_spends_a_secret_where_a_growth_it_needs_is_under_forty_five_percent(influence, spends):
    order = first(board(a(1, (1, 1, influence, 1, 1), stance=BALANCED))).order
    assert (order.stat, order.spend_secret) == (SIZE, spends)


def test_balanced_spends_a_secret_on_the_last_step_to_an_upscale_unless_secrets_are_one_of_its_fives():
    assert first(board(a(1, (5, 4, 1, 1, 1), stance=BALANCED))).order.spend_secret
    assert not first(board(a(1, (2, 4, 1, 1, 5), stance=BALANCED))).order.spend_secret


def test_a_faction_that_is_under_attack_and_cannot_mend_in_time_hides():
    cornered = {"stance": BALANCED, "attacked_by": (2,)}
    assert first(board(a(1, (1, 0, 1, 1, 1), **cornered), a(2))).order.action == "hide"
    assert first(board(a(1, (1, 0, 1, 1, 1), stance=BALANCED), a(2))).order.action == "recruit"


def test_grow_never_attacks():
    assert not any(attacks(board(a(1, STRONG, stance=GROW, attacked_by=(2,)), a(2), RIVALS)))


def test_defend_raises_might_and_size_first():
    game = board(a(1, (3, 2, 2, 2, 0), stance=DEFEND, types=("Economic",)))
    assert {(turn[0].order.stat, turn[1].order.stat) for turn in turns_of(game)} == {(MIGHT, SIZE)}


def test_defend_only_strikes_back_and_once_for_each_attack():
    game = board(a(1, STRONG, stance=DEFEND), a(2), a(3), RIVALS)
    assert not any(attacks(game))
    game, targets = ordered(game, 3, do("steal", 1)), []
    for _ in range(3):
        game, events = play(game, DOOMED)
        targets.append([act.order.target for act in of(Acted, events, 1) if act.order.target])
    assert targets == [[3], [], []]


def test_defend_answers_in_the_next_turn_an_attack_that_came_after_its_last_action():
    game = board(a(1, STRONG, stance=DEFEND), a(2, (4, 1, 1, 1, 0), do("arm"), do("spy"), do("steal", 1)))
    game = play(game, DOOMED).game
    assert [act.order.target for act in of(Acted, play(game, DOOMED).events, 1)] == [None, None, 2]


def test_war_attacks_first():
    assert first(board(a(1, (1, 5, 5, 0, 0), stance=WAR), a(2), RIVALS)).order.target == 2


def test_manual_follows_orders_alone():
    assert deeds(play(board(a(1, (5, 5, 1, 1, 0), do("spy"), stance=MANUAL))).events, 1) == ["spy"]


def test_with_the_autopilot_off_only_orders_and_forced_downsizes_happen():
    factions = a(1, STRONG, do("spy"), stance=WAR), a(2, (2, 0, 0, 1, 0), must_downsize=True, tier=2)
    events = play(board(*factions, RIVALS, autopilot=False)).events
    assert (deeds(events, 1), deeds(events, 2)) == (["spy"], ["downsize"])
