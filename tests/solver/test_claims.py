"""`Game.is_settled` against trying every way to play on, and the action `CLAIM`."""

from collections import Counter
from random import Random

import pytest

import manille
from manille import Game
from tests.examples import random_game_rules


def results(game):
    """Of the first deal."""
    if game.played:
        return {(line.points, line.score, line.all_tricks) for line in game.sheet.deals}
    return {result for action in game.actions for result in results(game.act(action))}


def with_cards_left(game, count, random):
    while not game.position or len(game.position.played) < 4 * game.position.deal.size - count:
        game = game.act(random.choice(game.actions))
    return game


def test_three_tricks_are_settled_just_where_every_way_ends_alike():
    random, seen = Random(0), Counter()
    for seed in range(300):
        rules = random_game_rules(random)
        game = Game.start(rules, deals=[next(manille.random_deals(rules, seed=seed))])
        game = with_cards_left(game, left := random.randint(1, 14), random)
        ends = results(game)
        assert game.is_settled == (len(ends) == 1) or (left > 12 and not game.is_settled)
        seen[game.is_settled] += 1
        if game.is_settled:
            assert results(claimed := game.act("claim")) == ends
            assert Game.load(claimed.save()) == claimed and not claimed.is_settled
        else:
            with pytest.raises(manille.IllegalPlayError, match="cannot be claimed"):
                game.act("CLAIM")
    assert min(seen[True], seen[False]) > 50


@pytest.mark.parametrize("is_doubled", [False, True])
def test_a_trick_without_points_counts_under_the_all_tricks_double(is_doubled):
    """North has every point, and its lead decides whether East wins a trick."""
    rules = manille.Rules.of("manille", all_tricks_double=is_doubled, card_points=(5, 0, 0, 0, 0))
    deal = "N:TAKQJ7.7..T 98.8.AKQJ.7 .TAKQ..AKQJ .J9.T987.98"
    game = Game.start(rules, deals=[deal]).act("S")
    random, differing = Random(0), 0
    for _ in range(200):
        ending = with_cards_left(game, 8, random)
        ends = results(ending)
        assert ending.is_settled == (len(ends) == 1)
        differing += len(ends) > 1 and len({points for points, _, _ in ends}) == 1
    assert bool(differing) == is_doubled


def test_a_claim_is_for_the_seat_to_act_and_is_never_offered():
    game = with_cards_left(Game.start(seed=1), 4, Random(0))
    assert game.is_settled and "CLAIM" not in game.actions
    with pytest.raises(manille.IllegalPlayError, match="CLAIM is not allowed"):
        game.act("CLAIM", game.to_act.partner)
    assert not Game.start(seed=1).is_settled


@pytest.mark.parametrize("level", ["quick", "strong"])
def test_no_hint_advises_a_double_that_the_rules_lack(level):
    rules = manille.Rules.of("manillen", double_multipliers=(2,))
    view = manille.View.parse("TAK.TAKQJ..", variant=rules, trump="H", leader="N", seat="W")
    hint = manille.suggest(view, level=level, samples=5)
    assert (hint.double, hint.doubled_score) == (False, None)
