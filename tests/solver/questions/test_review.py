from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

import manille
from manille import Position, Rules, Seat
from manille._engine.oracle import Oracle
from manille.game.card_sets import CARDS
from manille.limits import Limits
from manille.questions.best_lines import order_of
from manille.questions.review import Finished, ReviewPlay
from tests.examples import (
    DEAL,
    VARIANTS,
    play_on,
    played_out,
    random_ending,
    random_rules,
    random_whole,
)


def assert_every_step_is_a_fresh_solve(end):
    review, now = manille.review(end), replace(end, played=())
    start = manille.solve(now, "value")
    assert (review.points, review.score) == (start.points, start.score)
    winners = []
    for play, card in zip(review.plays, end.played, strict=True):
        before, after = manille.solve(now), manille.solve(now.play(card), "value")
        seat = now.to_play
        assert (play.seat, play.card) == (seat, card)
        assert (play.points, play.score) == (after.points, after.score)
        assert play.loss == before.points.of(seat) - after.points.of(seat) >= 0
        assert play.score_loss == (
            after.score and before.score.margin(seat) - after.score.margin(seat)
        )
        assert play.best == tuple(
            value.card
            for value in before.cards
            if (value.points, value.score) == (before.points, before.score)
        )
        now = now.play(card)
        if not now.trick and now.to_play:
            winners.append(now.to_play)
    assert list(review.winners[: len(winners)]) == winners
    assert len(review.winners) == len(end.played) // 4
    for seat, total in zip(Seat, review.losses, strict=True):
        assert total.loss == sum(play.loss for play in review.plays if play.seat == seat)


@pytest.mark.parametrize("variant", VARIANTS)
def test_whole_deals(variant):
    random, rules = Random(variant), Rules.of(variant)
    for _ in range(10 if len(rules.pack.ranks) == 8 else 1):
        assert_every_step_is_a_fresh_solve(random_whole(random, rules, 4 * len(rules.pack.ranks)))


def test_partial_play_and_endings_under_random_switches():
    random = Random(0)
    for _ in range(20):
        rules = random_rules(random, "manillen")
        assert_every_step_is_a_fresh_solve(random_whole(random, rules, random.randrange(32)))
    for _ in range(100):
        assert_every_step_is_a_fresh_solve(play_on(random_ending(random, 6), 17, random))


def test_par_is_the_choice_of_the_whole_table_on_any_threads():
    random = Random(1)
    for number in range(150):
        rules = random_rules(random, "manillen") if number % 2 else Rules.of("manillen")
        start = random_whole(random, rules)
        choice = manille.choose_trump(start.deal, leader=start.leader).choice
        par = manille.review(start, threads=1 + number % 3).par
        assert (par and (par.trump, par.doubled, par.score)) == (
            choice and (choice.trump, choice.doubled, choice.score)
        )


def test_a_review_goes_on_from_wherever_it_was_stopped():
    class After:
        def __init__(self, looks):
            self.looks = iter(range(looks))

        def is_set(self):
            return next(self.looks, None) is None

    question, done, stops = ReviewPlay(played_out(4, "manillen")), Finished(), 0
    while not done.whole:
        with suppress(manille.CancelledError):
            question.go_on(done, Limits(None, After(stops := stops + 1), 1))
    assert stops > 30
    assert manille.to_record(done.whole) == manille.to_record(manille.review(question.position))


def test_the_cards_that_a_line_does_not_prefer_go_by_their_number_whatever_the_trump():
    start = Position.parse("N:7.7.. 8.8.. 9.9.. ..87.", trump="H")
    with Oracle(start.state, Limits()) as oracle:
        card = oracle.first_best_card(start.state, oracle.outcome(start.state), order_of([]))
    assert CARDS[start.rules.pack][card] == manille.Card.parse("S7")


def test_a_line_has_the_first_best_card_of_each_turn():
    random = Random(2)
    starts = [random_ending(random, 5) for _ in range(300)]
    for now in starts + [random_whole(random, "manillen") for _ in range(10)]:
        for card in manille.solve(now, "line").line:
            assert card == manille.solve(now).best
            now = now.play(card)


@pytest.mark.parametrize("variant", ["manille", "manillen"])
def test_the_cost_of_the_trump_against_par(variant):
    deal = manille.Deal.parse(DEAL, variant=variant)
    table = manille.choose_trump(deal)
    chooser, costs = table.choice.chooser, []
    for result in (each for each in table.table if each.leader == "N"):
        par = manille.review(Position(deal, result.trump)).par
        margin = result.score.margin(chooser)
        margin *= 2 if margin < 0 and variant == "manillen" else 1
        assert (par.trump, par.score) == (table.choice.trump, table.choice.score)
        assert par.score_loss == table.choice.score.margin(chooser) - margin
        costs.append(par.score_loss)
    assert min(costs) == 0 < max(costs)
