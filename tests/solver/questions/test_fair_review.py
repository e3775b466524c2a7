import io
from dataclasses import replace
from itertools import permutations

import pytest

import manille
from benchmarks.study import changed_verdicts, mixed_play
from manille import Call, InputError, Position, Verdict
from manille.limits import Limits
from manille.questions.fairness import Judge
from manille.questions.match_review import player_totals
from tests.examples import DEAL, ENDING, evening, played_by_the_hint, played_out


@pytest.mark.parametrize("variant", ["manille", "malilla"])
def test_a_verdict_joins_the_hint_and_the_real_cost(variant):
    position = played_out(3, variant)
    fair, plain = manille.review(position, fair=True, samples=20, seed=7), manille.review(position)
    assert manille.review(position, fair=True, samples=20, seed=7, threads=1) == fair
    for index, (play, exact) in enumerate(zip(fair.plays, plain.plays, strict=True)):
        assert replace(play, fair_loss=None, verdict=None, fair_best=None) == exact
        view = replace(position, played=position.played[:index]).view()
        hint = manille.suggest_card(view, samples=20, seed=7)
        scores = {each.card: each.mean_score for each in hint.cards}
        # Further samples move the hint's own figure, but not far.
        first = scores.get(hint.best, 0) - scores.get(play.card, 0)
        assert play.fair_loss == pytest.approx(first, abs=2.5)
        assert (play.fair_best == play.card) <= (play.fair_loss == 0)
        assert (play.verdict in (Verdict.MISTAKE, Verdict.UNLUCKY)) == (play.loss > 0)
        # Just past the margin, sampling leaves a doubt, of which the player has the benefit.
        is_clear = play.verdict in (Verdict.MISTAKE, Verdict.LUCKY)
        assert (play.fair_loss > 2) <= is_clear <= (play.fair_loss > 0.75)
    assert Verdict.MISTAKE in [play.verdict for play in fair.plays]
    assert "verdict" not in manille.to_record(plain)["plays"][0]


def test_the_hints_own_card_is_never_a_mistake_though_it_may_cost():
    reviews = [manille.review(each, fair=True) for each in played_by_the_hint()]
    verdicts = {play.verdict for review in reviews for play in review.plays}
    assert verdicts == {Verdict.GOOD, Verdict.UNLUCKY}


def test_a_trump_a_pass_and_doubles_are_judged():
    text = "N:TAKQJ.TA.T. 987.KQ.AKQ. .J987.J9.TA ..87.KQJ987"
    options = {"variant": "manille-coinchee", "dealer": "N"}
    silly = manille.review(Position.parse(text, trump="C", **options), fair=True, passed=True)
    passing, naming = silly.calls
    assert (passing.seat, passing.call, passing.verdict) == ("N", Call.PASS, Verdict.LUCKY)
    assert (naming.seat, naming.score_loss) == ("S", silly.par.score_loss)
    rash = manille.review(Position.parse(text, trump="S", doubles=1, **options), fair=True)
    doubling, letting_go = rash.doubles
    assert (doubling.seat.side, doubling.doubled) == ("ew", True)
    assert (letting_go.seat, letting_go.doubled, letting_go.verdict) == (
        "N",
        False,
        Verdict.MISTAKE,
    )
    assert (doubling.score_loss, letting_go.score_loss) == (rash.score.ns // 2, rash.score.ns)


def test_a_verdict_seldom_changes_with_the_seed():
    changed, judged = changed_verdicts(mixed_play("manillen", 6, seed=1))
    assert judged > 100 and changed <= 0.04 * judged


@pytest.mark.parametrize("seed", range(6))
def test_a_queen_is_not_blamed_for_more_than_the_king_beside_it_is_worth(seed):
    play = "HQ HK H8 HJ S9 SJ ST S7 CT CJ CK C7 CQ CA D7 C9 "
    play += "DA D9 DK D8 DJ SQ DT S8 H7 HA DQ H9 SA SK HT C8"
    position = Position.parse(variant="manillen", dealer="N", trump="D", play=play)
    _, short = Judge(position, 100, seed, Limits()).card(21)
    assert short.loss <= 1 and not short.is_clear


@pytest.mark.parametrize("level", ["quick", "strong"])
def test_cards_of_the_same_power_differ_by_their_points_at_most(level):
    met, worths = 0, dict(zip("TAKQJ987", (5, 4, 3, 2, 1, 0, 0, 0), strict=True))
    for game in mixed_play("manillen", 10, seed=2):
        for position in map(game.before, range(0, 28, 4)):  # leads
            hint = manille.suggest_card(position.view(), level=level, samples=10)
            scores = {each.card: each.mean_score for each in hint.cards}
            for high, low in permutations(scores, 2):
                if high.suit == low.suit and high.rank + low.rank in "TAKQJ987":
                    most = (worths[high.rank] - worths[low.rank]) * game.bidding.stakes.multiplier
                    assert abs(scores[high] - scores[low]) <= most + 1e-9
                    met += 1
    assert met > 40


def test_what_cannot_be_judged_is_refused():
    with pytest.raises(InputError, match="not an ending"):
        manille.review(Position.parse(ENDING, trump="S"), fair=True)
    with pytest.raises(InputError, match="cannot be passed"):
        manille.review(Position.parse(DEAL, variant="manillen", trump="S"), fair=True, passed=True)


def test_an_evening_adds_up_each_player():
    records = list(manille.read_records(io.BytesIO(evening().encode())))
    result = manille.review_match(records, fair=True, defaults={"samples": 5})
    first, second, unplayed = result.reviews
    assert (result.sheet, unplayed) == (manille.score_match(records), None)
    alone = replace(played_out(1, leader=manille.Seat.EAST), start=result.sheet.deals[0].total)
    assert second == manille.review(alone, fair=True, samples=5)
    for total, one, other in zip(result.losses, first.losses, second.losses, strict=True):
        assert (total.seat, total.loss) == (one.seat, one.loss + other.loss)
    decisions = [*first.calls, *first.plays, *second.calls, *second.plays]
    mistakes = [each for each in decisions if each.verdict is Verdict.MISTAKE]
    assert sum(total.mistakes for total in result.losses) == len(mistakes) > 0


@pytest.mark.parametrize("doubler", ["E", "W"])
def test_a_double_is_charged_to_who_made_it_or_else_to_the_side(doubler):
    text = "N:TAKQJ.TA.T. 987.KQ.AKQ. .J987.J9.TA ..87.KQJ987"
    options = {"variant": "manille-coinchee", "dealer": "N", "trump": "S"}
    named = manille.review(Position.parse(text, doubled_by=doubler, **options), fair=True)
    counted = manille.review(Position.parse(text, doubles=1, **options), fair=True)
    assert [(each.seat, each.by_side) for each in named.doubles] == [(doubler, False), ("N", False)]
    assert [(each.seat.side, each.by_side) for each in counted.doubles] == [
        ("ew", True),
        ("ns", True),
    ]
    assert named.doubles[0].fair_loss > 0 < counted.doubles[0].fair_loss
    for review, charged in ((named, {"N", doubler}), (counted, set())):
        totals = player_totals([replace(review, calls=())])
        assert {total.seat for total in totals if total.fair_loss} == charged


def test_a_games_records_are_reviewed_with_who_doubled():
    game = manille.Game.start("manille-coinchee", seed=2)
    for action in ("PASS", "H", "DECLINE", "DOUBLE", "DOUBLE"):
        game = game.act(action)
    while not game.sheet.deals:
        game = game.act(game.actions[0])
    (review,) = manille.review_match(game.records(), fair=True, defaults={"samples": 5}).reviews
    assert [(each.seat, str(each.call)) for each in review.calls] == [("W", "PASS"), ("E", "H")]
    assert [(each.seat, each.doubled) for each in review.doubles] == [("S", True), ("W", True)]
