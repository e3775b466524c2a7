"""What users of other game libraries expect."""

from dataclasses import replace
from random import Random
from xml.etree.ElementTree import fromstring

import pytest

import manille
from manille import Card, Deal, InputError, Position, Seat, Suit
from tests.examples import (
    DEAL,
    play_on,
    random_ending,
    random_rules,
    random_whole,
    view_of,
    written,
)


def test_cards_parse_and_sort():
    assert {Card.parse(text) for text in ("HT", "♥10", "10h", "ten of hearts")} == {
        (Suit.HEARTS, "T")
    }
    assert Card.parse("KV", lang="nl") == (Suit.CLUBS, "Q")
    assert (Card.parse("O12"), Card.parse("CA", variant="malilla")) == (
        (Suit.OROS, "R"),
        (Suit.COPAS, "A"),
    )
    cards = [*map(Card.parse, "HT C7 HA S9 H7 SJ".split())]
    assert written(sorted(cards)) == "S9 SJ H7 HA HT C7"
    assert cards[0] >= cards[2] > cards[4] <= cards[4]
    for text in ("HT HA", "H2", 5):
        with pytest.raises(InputError):
            Card.parse(text)


def test_text_for_a_trump_a_seat_and_a_tables_key():
    deal = Deal.parse(DEAL)
    assert Position(deal, "H", "E") == Position(deal, Suit.HEARTS, Seat.EAST)
    table = manille.choose_trump(deal)
    assert table["H", "N"].points == (33, 27)
    assert [table[each.trump, each.leader] for each in table] == list(table.table)
    with pytest.raises(KeyError):
        table["NT", "N"]


def test_a_view_of_a_position():
    position = Position.parse(DEAL, variant="manillen", trump="H", play="CA CT", doubles=1)
    assert position.view() == replace(view_of(position), seat=Seat.SOUTH)
    assert position.view("W").hand == position.deal.hand("W")


def test_the_ending_that_is_left_has_the_same_values():
    random = Random(0)
    for _ in range(100):
        rules = random_rules(random)
        position = random_whole(random, rules, 4 * len(rules.pack.ranks) - random.randint(1, 20))
        ending = position.ending()
        assert ending.deal.is_ending
        assert manille.solve(ending) == manille.solve(position)
        shorter = play_on(random_ending(random, 4), 5, random)
        assert manille.solve(shorter.ending()).best == manille.solve(shorter).best


def test_values_draw_themselves_in_a_notebook():
    position = Position.parse(DEAL, trump="H", play="CA")
    drawn = {
        "♥ 10 J 8 7": position.deal,
        "East to play": position,
        "N/S take 22": manille.solve(position),
        "♣ (par)": manille.choose_trump(position.deal),
    }
    for text, value in drawn.items():
        html = value._repr_html_().replace("<br>", "<br/>").replace("&nbsp;", " ")
        assert text in "".join(fromstring(html).itertext())
