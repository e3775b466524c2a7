"""Seeds, conditions and endings."""

from collections import Counter
from itertools import islice
from math import comb
from random import Random

import pytest

import manille
from manille import AmbiguousError, Card, DealError, NotationError, Suit, random_deals
from manille.deals.dealing.shuffling import below, shuffled
from tests.examples import first_deals

WORTH = dict(zip("TAKQJ", (5, 4, 3, 2, 1), strict=True))


def length(deal, seats, suit):
    return sum(card.suit is suit for seat in seats for card in deal.hand(seat))


def points(deal, seats):
    return sum(WORTH.get(card.rank, 0) for seat in seats for card in deal.hand(seat))


def test_a_released_seed_gives_its_deal_without_the_methods_that_may_change(monkeypatch):
    for method in ("sample", "randrange", "shuffle", "_randbelow"):
        monkeypatch.setattr(Random, method, None)
    assert str(next(random_deals(seed=3))) == "N:AQ9.AK8..TJ 8.J9.T987.Q TK7.T..AK98 J.Q7.AKQJ.7"
    view = manille.View.parse("K.TJ87..AQJ", trump="H")
    assert manille.suggest_card(view, samples=2, level="exact").samples == 2


def test_the_draws_are_those_of_release_1_0_0():
    """The values come from `sample` and `randrange` on Python 3.11."""
    assert shuffled(range(10), Random(1)) == [2, 1, 4, 0, 3, 5, 7, 9, 8, 6]
    assert below(10**30, Random(1)) == 99436813185968347955962756036


def test_every_kind_of_condition_holds():
    where = ["n: h >= 3, points>12 HT !SA", "E/W: spades=3-5 CA", "South: D<2 ♣=2"]
    for deal in first_deals(count=30, where=where, known="W: D7"):
        assert length(deal, "N", Suit.HEARTS) >= 3
        assert points(deal, "N") > 12
        assert {Card.parse("HT"), Card.parse("SA")} & {*deal.hand("N")} == {Card.parse("HT")}
        assert 3 <= length(deal, "EW", Suit.SPADES) <= 5
        assert Card.parse("CA") in deal.hand("E") + deal.hand("W")
        assert length(deal, "S", Suit.DIAMONDS) < 2 == length(deal, "S", Suit.CLUBS)
        assert Card.parse("D7") in deal.hand("W")


def test_lengths_are_as_likely_as_among_all_deals():
    found = Counter(
        length(deal, "N", Suit.HEARTS) for deal in islice(random_deals(where="N: H>=3"), 4000)
    )
    ways = {held: comb(8, held) * comb(24, 8 - held) for held in range(3, 9)}
    for held, count in ways.items():
        expected = 4000 * count / sum(ways.values())
        assert abs(found[held] - expected) < 4 * expected**0.5 + 1


def test_conditions_give_what_a_predicate_gives():
    def fits(deal):
        return length(deal, "NS", Suit.SPADES) >= 2 and length(deal, "N", Suit.HEARTS) == 1

    def tally(where):
        deals = islice(random_deals(where=where, cards=2, known="N: CA"), 3000)
        return Counter(tuple(length(deal, seat, Suit.HEARTS) for seat in "EW") for deal in deals)

    one, other = tally(fits), tally("NS: S>=2 N: H=1")
    for key in one | other:
        assert abs(one[key] - other[key]) < 4 * (one[key] + other[key]) ** 0.5 + 1


def test_a_shape_too_rare_to_come_by_chance():
    (deal,) = first_deals("botifarra", where="N: O=12 E: C=12 S: E>=11")
    assert (length(deal, "N", Suit.OROS), length(deal, "E", Suit.COPAS)) == (12, 12)


@pytest.mark.parametrize(
    ("where", "error", "named"),
    [
        ("N: H>=5 S: H>=4", DealError, "no deal has those suit lengths"),
        ("N: points>36", DealError, "no deal fits all of this: the condition 'N: points>=37'"),
        (lambda deal: False, DealError, "none of 100,000 deals"),
        ("N: HT E: HT", DealError, "both North and East"),
        ("H>=4", NotationError, "names no seat"),
        ("NE: H>=4", NotationError, "not a side"),
        ("N: H>=", NotationError, "cannot read"),
        ("N: oros>1", NotationError, "no oros"),
    ],
)
def test_conditions_that_cannot_be_met_or_read(where, error, named):
    with pytest.raises(error, match=named):
        next(random_deals(where=where))


def test_conditions_too_rare_to_come_by_chance_are_counted():
    deals = [*islice(random_deals(where="N: points>=36", known="E: Hx Hx"), 300)]
    assert {"".join(sorted(card.rank for card in deal.hand("N"))) for deal in deals} == {"AAAATTTT"}
    small = Counter(sum(str(card) in "H9 H8 H7" for card in deal.hand("E")) for deal in deals)
    assert small.keys() == {2, 3} and 15 < small[3] < 55  # a share of 1/9
    assert len({*deals}) == len(deals)


@pytest.mark.parametrize(
    "told", [{"known": "W: H7 Hx"}, {"where": "W: H7 xH"}, {"known": {"W": ["Hx", "H7"]}}]
)
def test_an_x_is_another_small_card_than_those_named(told):
    for deal in islice(random_deals(**told), 50):
        assert {str(card) for card in deal.hand("W")} & {"H9", "H8"}


def test_in_french_a_capital_x_is_still_the_ten():
    ten, small = (next(random_deals(known=f"O: C{x}", lang="fr", cards=1)) for x in "Xx")
    assert str(ten.hand("W")[0]) == "HT" and str(small.hand("W")[0]) in "H9 H8 H7"
    with pytest.raises(AmbiguousError):
        random_deals(known="o: cx", lang="fr")


def test_endings():
    deals = first_deals("malilla", 50, cards=3, seed=9)
    assert deals == tuple(islice(random_deals("malilla", cards=3, seed=9), 50))
    assert {len(hand) for deal in deals for hand in deal.hands} == {3}
    assert len({card for deal in deals for hand in deal.hands for card in hand}) == 40
