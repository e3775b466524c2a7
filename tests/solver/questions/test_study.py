"""`reach`, the arrays and ties for par."""

from itertools import repeat
from random import Random
from threading import Event

import pytest

import manille
from manille import Deal, OptionError, Position, Rules, Suit
from tests.examples import (
    DEAL,
    ENDLESS,
    VARIANTS,
    first_deals,
    play_on,
    random_ending,
    random_rules,
    random_whole,
)


def test_reach_agrees_with_the_value():
    random = Random(0)
    for _ in range(400):
        position = random_ending(random, random.randint(1, 6))
        if random.random() < 0.1:
            position = play_on(
                position, 4 * len(position.deal.hands[0]) - len(position.played), random
            )
        value = manille.solve(position, "value").points
        for points in (0, max(value.ns - 1, 0), value.ns, value.ns + 1, sum(value), sum(value) + 1):
            assert manille.reach(position, points).reached is (value.ns >= points)
        assert bool(manille.reach(position)) is (value.ns > value.ew)


def test_an_array_has_the_values_of_each_table():
    random = Random(1)
    for _ in range(12):
        rules = random_rules(random)
        deals = [random_ending(random, random.randint(1, 5), rules).deal for _ in range(10)]
        deals += first_deals(rules, 70, cards=3)
        values = manille.solve_deals(iter(deals), threads=2)
        tables = [
            [each.points.ns for each in manille.choose_trump(deal, threads=1)] for deal in deals
        ]
        assert values.shape == (80, 5, 4)
        assert values.reshape(80, -1).tolist() == tables
        assert (manille.solve_deals(deals, "NT", "E") == values[:, 4, 1]).all()
        assert (manille.solve_deals(deals, leader="W") == values[:, :, 3]).all()


def test_an_array_of_whole_deals_of_none_and_of_mixed_rules():
    deals = first_deals("manillen", 70)
    expected = [manille.solve(Position(deal, "S", "S"), "value").points.ns for deal in deals]
    assert manille.solve_deals(deals, "S", "S").tolist() == expected
    assert manille.solve_deals([], "S", "S").shape == (0,)
    with pytest.raises(OptionError, match="same rules"):
        manille.solve_deals([*deals, Deal.parse(DEAL)], "S", "S")
    with pytest.raises(manille.TimedOutError):
        manille.solve_deals([ENDLESS.deal], "O", timeout=0.05)


def row_by_solve(position):
    values = {each.card: each.points.ns for each in manille.solve(position).cards}
    return [values.get(card, -1) for card in position.rules.cards]


def test_an_array_of_positions_has_the_value_of_each_legal_card():
    random = Random(2)
    for _ in range(25):
        rules = random_rules(random)
        positions = [random_ending(random, random.randint(1, 5), rules) for _ in range(40)]
        cards = len(rules.cards)
        positions += [
            random_whole(random, rules, random.randint(cards - 24, cards)) for _ in range(20)
        ]
        random.shuffle(positions)
        values = manille.solve_positions(iter(positions), threads=2)
        assert values.tolist() == [*map(row_by_solve, positions)]


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_array_of_whole_deals_is_the_same_on_any_threads(variant):
    random = Random(3)
    positions = [random_whole(random, variant, played) for played in range(6)]
    for threads in (1, 3):
        values = manille.solve_positions(positions, threads=threads)
        assert values.tolist() == [*map(row_by_solve, positions)]


def test_a_cards_number_is_its_place_in_the_written_pack():
    assert " ".join(map(str, Rules.of("manille").cards[6:10])) == "S8 S7 HT HA"
    assert " ".join(map(str, Rules.of("botifarra").cards[:3])) == "O9 OA OR"


def test_an_array_of_no_positions_of_mixed_rules_and_of_other_things():
    position = Position.parse(DEAL, trump="H")
    assert manille.solve_positions([]).shape == (0, 0)
    with pytest.raises(OptionError, match="same rules"):
        manille.solve_positions([position, Position.parse(DEAL, trump="H", variant="manillen")])
    with pytest.raises(OptionError, match="Position"):
        manille.solve_positions([position.deal])


@pytest.mark.parametrize("positions", [[ENDLESS] * 3, repeat(ENDLESS)], ids=["hard", "endless"])
def test_an_array_of_positions_keeps_to_its_limits(positions):
    with pytest.raises(manille.TimedOutError):
        manille.solve_positions(positions, timeout=0.05)
    (cancel := Event()).set()
    with pytest.raises(manille.CancelledError):
        manille.solve_positions(positions, cancel=cancel)


def test_all_trumps_that_tie_for_par_are_named():
    choice = manille.choose_trump(
        Deal.parse("N:TAKQ.TAKQ.. ..TAKQ.TAKQ J987.J987.. ..J987.J987")
    ).choice
    assert (choice.trump, choice.trumps) == (Suit.SPADES, (Suit.SPADES, Suit.HEARTS))
    assert manille.choose_trump(Deal.parse(DEAL)).choice.trumps == (Suit.CLUBS,)
