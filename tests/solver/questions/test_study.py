"""`reach`, `solve_deals` and ties for par."""

from random import Random

import pytest

import manille
from manille import Deal, OptionError, Position, Suit
from tests.examples import DEAL, ENDLESS, first_deals, play_on, random_ending, random_rules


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


def test_all_trumps_that_tie_for_par_are_named():
    choice = manille.choose_trump(
        Deal.parse("N:TAKQ.TAKQ.. ..TAKQ.TAKQ J987.J987.. ..J987.J987")
    ).choice
    assert (choice.trump, choice.trumps) == (Suit.SPADES, (Suit.SPADES, Suit.HEARTS))
    assert manille.choose_trump(Deal.parse(DEAL)).choice.trumps == (Suit.CLUBS,)
