from dataclasses import replace

import pytest

from bot.rules import Edit, SeededDice, create, play_turn, remove
from bot.rules.goals.events import Rolled
from tests.builders import ALL_ROLLS, a_faction, a_game, of_kind, with_changed


def rolls_of(game, faction):
    turns = (play_turn(game, SeededDice("seed", turn)) for turn in range(20))
    return [e.roll.dice for outcome in turns for e in of_kind(outcome, Rolled) if e.faction == faction]


def test_dice_are_fair_since_36_lots_in_a_row_give_each_roll_once():
    class Counting(SeededDice):
        def lot(self, faction, purpose, action=0):
            return 10**20 + action

    assert sorted(Counting("", 0).roll(1, "turn", action) for action in range(36)) == sorted(ALL_ROLLS)


def test_a_stored_seed_rolls_the_same_in_every_process_and_release():
    assert [SeededDice("seed", turn).roll(1, "turn") for turn in (1, 2, 3)] == [(5, 6), (5, 4), (4, 1)]


@pytest.mark.parametrize("part", range(6))
def test_dice_derive_from_seed_turn_rerolls_faction_purpose_and_action(part):
    key = ["seed", 1, 0, 7, "turn", 0]
    other = [value * 2 or 1 if index == part else value for index, value in enumerate(key)]
    assert SeededDice(*key[:3]).lot(*key[3:]) != SeededDice(*other[:3]).lot(*other[3:])


def test_a_turn_played_again_from_the_same_state_comes_out_the_same():
    game = a_game(*(a_faction(f"Gang {n}", n) for n in range(1, 9)))
    assert play_turn(game, SeededDice("seed", 1)) == play_turn(replace(game), SeededDice("seed", 1))


def test_a_factions_name_changes_neither_its_own_dice_nor_anothers():
    game = a_game(a_faction(), a_faction("House Verrane", 2))
    renamed = with_changed(game, name="Zealots")
    assert (rolls_of(game, 1), rolls_of(game, 2)) == (rolls_of(renamed, 1), rolls_of(renamed, 2))


def test_a_factions_existence_never_changes_anothers_id_or_dice():
    crowded = create(create(a_game(), Edit(name="The Choir")).game, Edit(name="House Verrane")).game
    alone = create(a_game(), Edit(name="House Verrane")).game
    verrane = alone.factions[0].id
    assert len(rolls_of(alone, verrane)) == 20
    assert rolls_of(alone, verrane) == rolls_of(crowded, verrane)
    assert rolls_of(alone, verrane) == rolls_of(remove(crowded, crowded.factions[0]).game, verrane)
