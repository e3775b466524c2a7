"""Under plain-trick rules the game is one that the bridge solver DDS plays too."""

from random import Random

import pytest
from endplay.dds import solve_board

import manille
from benchmarks.peers import BRIDGE_RANKS, PLAIN_TRICKS, bridge_deal
from manille import Card, Rules
from tests.examples import random_whole


@pytest.mark.parametrize(("variant", "count"), [("manille", 200), ("botifarra", 20)])
def test_every_card_takes_as_many_tricks(variant, count):
    random, rules = Random(0), Rules.of(variant, **PLAIN_TRICKS)
    pack = rules.pack
    for _ in range(count):
        position = random_whole(random, rules)
        expected = {
            Card(pack.suits[card.suit], pack.ranks[BRIDGE_RANKS.index(card.rank.abbr)]): tricks
            for card, tricks in solve_board(bridge_deal(position))
        }
        cards = manille.solve(position).cards
        assert {value.card: value.points.of(position.leader) for value in cards} == expected
