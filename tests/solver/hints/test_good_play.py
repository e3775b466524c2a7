"""Hints that play badly must fail: plain positions, and a short seeded match."""

from functools import partial
from statistics import fmean

import pytest

import manille
from benchmarks.players import by_rules
from benchmarks.strength import card_play
from benchmarks.tables import games, hinted
from manille import View

LEVELS = pytest.mark.parametrize("level", ["quick", "strong", "exact"])


@LEVELS
@pytest.mark.parametrize(
    ("hand", "leader", "play", "right"),
    [
        # Last to play, under partner's ten: give the queen, as the ace and the king are out.
        ("Q7.8.J987.9", "E", "S8 ST S9", {"SQ"}),
        # Last to play, under an opponent's ten: keep the ace.
        ("A7.8.J987.9", "E", "ST S8 S9", {"S7"}),
        # The trick is trumped already: keep the ten.
        ("T7.8.J987.9", "E", "S8 S9 H7", {"S7"}),
        # With no spade and no trump, under an opponent's ten: throw a blank.
        ("..TA87.TA87", "E", "ST S8 S9", {"D7", "D8", "C7", "C8"}),
    ],
)
def test_a_plain_position(hand, leader, play, right, level):
    view = View.parse(hand, trump="H", leader=leader, play=play)
    assert str(manille.suggest_card(view, level=level).best) in right


@LEVELS
def test_a_plain_trump_and_double(level):
    assert str(manille.suggest_trump(View.parse("7.TAKQJ.8.9"), level=level).best) == "H"
    for hand, should in ((".TAKQ.TA.TA", True), ("987..987.87", False)):
        view = View.parse(hand, variant="manillen", trump="H", seat="N")
        assert manille.suggest_double(view, level=level, samples=20).double is should


@pytest.mark.parametrize(("level", "deals"), [("quick", 60), ("strong", 20)])
def test_a_short_match_against_the_rule_based_player(level, deals):
    """The benchmark has `quick` ahead by over three points a deal."""
    ours, theirs = (partial(hinted, level),) * 2, (by_rules,) * 2
    assert fmean(card_play(ours, theirs, game) for game in games("manille", deals, seed=7)) > 2
