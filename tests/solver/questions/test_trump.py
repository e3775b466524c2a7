from itertools import islice

import pytest

import manille
from manille import Deal, Position, Rules, Seat


@pytest.mark.parametrize(
    "rules", [Rules.of("manille"), Rules.of("manillen"), Rules.of("manillen", chooser="leader")]
)
def test_par_is_the_best_trump_when_a_losing_one_is_doubled(rules):
    doubled = 0
    for deal, leader in zip(manille.random_deals(rules), list(Seat) * 10, strict=False):
        chooser = leader if rules.chooser == "leader" else leader.after(3)
        options = []
        for trump in rules.trumps:
            result = manille.solve(Position(deal, trump, leader), "value")
            double = result.score.margin(chooser) < 0 and rules.variant == "manillen"
            score = manille.solve(Position(deal, trump, leader, doubles=int(double))).score
            merit = (-score.margin(chooser), -result.points.of(chooser), len(options))
            options.append((merit, manille.TrumpChoice(chooser, trump, double, score)))
        choice = manille.choose_trump(deal, leader).choice
        assert choice == min(options)[1]
        doubled += choice.doubled
    assert (doubled > 0) == (rules.variant == "manillen")


def test_a_turned_trump_has_a_table_and_no_choice():
    trumps = manille.choose_trump(next(manille.random_deals("malilla")))
    assert (len(trumps.table), trumps.choice) == (16, None)


def test_a_tie_goes_to_the_first_suit():
    deal = Deal.parse("N:TAKQJ987... .TAKQJ987.. ..TAKQJ987. ...TAKQJ987")
    assert str(manille.choose_trump(deal, "E").choice.trump) == "H"


def test_the_number_of_threads_changes_nothing():
    for deal in islice(manille.random_deals("manillen"), 10):
        assert len({manille.choose_trump(deal, threads=count) for count in (1, 2, 5, 32)}) == 1
