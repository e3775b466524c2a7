"""Hints that are given the match score."""

from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import pytest

import manille
from manille import Motif, Position, Rules, Seat, Sides, Verdict, View
from manille.deals.match.sheet import Standing
from manille.game.bidding import Bidding
from manille.game.scoring import Outcome
from manille.hints.equity_table import Prospects, Race
from manille.hints.match_equity import prospects_of
from manille.hints.naming import rule_of_thumb
from tests.examples import HAND, random_game_rules

LEVELS = pytest.mark.parametrize("level", ["quick", "strong"])


def doubles_at(start, level):
    for deal in islice(manille.random_deals("botifarra", seed=4), 12):
        trump = rule_of_thumb(deal.sets[3], deal.rules)
        view = View(deal.hand("N"), deal.rules, trump=trump, seat=Seat.NORTH, start=start)
        yield manille.suggest_double(view, level=level, samples=10)


@LEVELS
def test_with_nothing_to_lose_every_hand_doubles_and_with_enough_none(level):
    behind, ahead = doubles_at(Sides(50, 100), level), doubles_at(Sides(100, 50), level)
    assert {(each.double, each.reason.motif) for each in behind} == {(True, Motif.NOTHING_TO_LOSE)}
    assert {(each.double, each.reason.motif) for each in ahead} == {(False, Motif.ENOUGH_ALREADY)}


@LEVELS
@pytest.mark.parametrize(
    ("hand", "start", "doubles", "motif"),
    [
        ("TK.KQ8.A9.K", None, False, Motif.TOO_CLOSE),
        ("TK.J87.A9.K", None, False, Motif.EXPECTS_TO_LOSE),
        ("TK.J87.A9.K", Sides(20, 95), True, Motif.MATCH_NEEDS_IT),
        ("TK.AJ8.A9.K", None, True, Motif.EXPECTS_TO_WIN),
        ("TK.AJ8.A9.K", Sides(95, 70), False, Motif.MATCH_AT_RISK),
    ],
)
def test_the_score_decides_a_close_double(level, hand, start, doubles, motif):
    view = View.parse(hand, variant="manillen", trump="H", seat="N", start=start)
    hint = manille.suggest_double(view, level=level, samples=10)
    assert (hint.double, hint.reason.motif) == (doubles, motif)


def test_the_race_is_that_of_a_plain_recursion():
    gains = {3: 0.2, 1: 0.4, 0: 0.1, -2: 0.3}

    def chooser_wins(own, other):
        if own <= 0 or other <= 0:
            return own <= 0
        after = [
            (own - max(gain, 0), other + min(gain, 0), chance)
            for gain, chance in gains.items()
            if gain
        ]
        return sum(chance / 0.9 * (1 - chooser_wins(two, one)) for one, two, chance in after)

    for needs in ((1, 1), (7, 2), (3, 7), (7, 7)):
        for chooses in (True, False):
            expected = chooser_wins(*needs) if chooses else 1 - chooser_wins(*needs[::-1])
            found = Prospects(Race(7, gains, 0), needs, (0, 0), chooses, 1).after(0)
            assert found == pytest.approx(expected)


def test_the_match_is_decided_as_the_sheet_decides_it_and_more_score_is_never_worse():
    random = Random(0)
    for seed in range(60):
        rules = random_game_rules(random)
        game = manille.Game.start(rules, seed=seed)
        start = Sides(random.randrange(rules.target), random.randrange(rules.target))
        view = replace(game.view("N"), start=start)
        turned = view.known[0][1] if view.known else None
        trump = turned.suit if turned else rules.pack.suits[0]
        prospects = prospects_of(view.bidding, Seat.NORTH)
        bidding, chances = Bidding(rules, Seat.NORTH, turned=turned, trump=trump), []
        for points in sorted(random.choices(range(rules.total_points + 1), k=12)):
            standing, line = Standing(rules, Seat.NORTH, 0, start).scored(
                "", bidding, Outcome(points)
            )
            chance = prospects.after(line.score.margin(Seat.NORTH))
            assert chance == {"ns": 1, "ew": 0}.get(
                standing.winner, min(max(chance, 1e-9), 1 - 1e-9)
            )
            chances += [chance] if any(line.score) else []
        assert all(low <= high + 1e-12 for low, high in pairwise(chances))


def test_a_tie_that_doubles_the_next_deal_helps_the_side_that_is_behind():
    def after_a_tie(carries):
        rules = Rules.of("manillen", tie_doubles_next=carries)
        view = View.parse(HAND, variant=rules, start="20-90")
        return prospects_of(view.bidding, Seat.NORTH).after(0)

    assert after_a_tie(True) > after_a_tie(False) + 0.01


@pytest.mark.parametrize("level", ["quick", "strong", "exact"])
def test_the_match_chance_ranks_the_choices_and_follows_the_score(level):
    def chances(**start):
        hint = manille.suggest_card(View.parse(HAND, trump="H", **start), level=level, samples=20)
        return [each.match_chance for each in hint.cards]

    assert {*chances()} == {None}
    behind, level_score, ahead = (chances(start=start) for start in ("10-90", "50-50", "90-10"))
    assert level_score == sorted(level_score, reverse=True)
    assert 0 < behind[0] < 0.25 < level_score[0] < 0.85 < ahead[0] <= 1


def test_a_very_long_match_is_played_as_a_deal_is():
    rules = Rules.of("manillen", target=10**6)
    for hand, should in ((".TAKQ.TA.TA", True), ("987..987.87", False)):
        view = View.parse(hand, variant=rules, trump="H", seat="N", start="5000-9000")
        hint = manille.suggest_double(view, level="quick")
        assert (hint.double, round(hint.match_chance, 1)) == (should, 0.5)


def test_where_only_every_trick_will_do_that_is_the_chance():
    known = "E: SK SQ SJ S9 S8 S7 H8 H7 / S: DK DQ DJ D9 D8 D7 C8 C7"
    view = View.parse("TA.TAKQJ9..", variant="manillen", trump="H", known=known, start="41-100")
    assert manille.suggest_card(view).cards[0].match_chance == 1
    assert manille.suggest_card(replace(view, start=Sides(40, 100))).cards[0].match_chance < 1


def test_a_double_for_the_match_is_no_mistake():
    text = "N:TAKQJ.TA.T. 987.KQ.AKQ. .J987.J9.TA ..87.KQJ987"
    position = Position.parse(
        text, variant="manille-coinchee", dealer="N", trump="S", doubled_by="W"
    )
    alone, in_match = (
        manille.review(position, fair=True, start=start).doubles[0] for start in (None, (100, 50))
    )
    assert (alone.verdict, alone.reason.motif) == (Verdict.MISTAKE, Motif.EXPECTS_TO_LOSE)
    assert (in_match.verdict, in_match.fair_loss) == (Verdict.UNLUCKY, 0)
