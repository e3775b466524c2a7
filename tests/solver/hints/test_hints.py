from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean, stdev

import pytest

import manille
from manille import Call, Deal, InputError, Position, Rules, Seat, View
from manille.game.card_sets import cards_in, set_of
from manille.hints.knowledge import Knowledge
from manille.hints.naming import rule_of_thumb
from tests.examples import ENDLESS, HAND, VARIANTS, random_whole, view_of
from tests.solver.hints.test_knowledge import brute_force, position_with

OPENING = View.parse(HAND, trump="H")
DOUBLING = View.parse(HAND, variant="manillen", trump="H", seat="N")
QUESTIONS = [
    (manille.suggest_card, OPENING),
    (manille.suggest_trump, View.parse(HAND)),
    (manille.suggest_double, DOUBLING),
]


def sampled_deals(view, seat):
    for state in Knowledge(view, seat).shuffled_states(Random(0)):
        yield Deal(tuple(cards_in(hand, view.rules.pack) for hand in state.hands), view.rules)


def named_by(deal, seat):
    return rule_of_thumb(set_of(deal.hand(seat), deal.rules.pack, "hand"), deal.rules)


def margin(deal, trump, seat):
    return manille.solve(Position(deal, trump), "value").score.margin(seat)


@pytest.mark.parametrize("variant", VARIANTS)
def test_with_few_deals_left_the_averages_are_exact(variant):
    random, rules, tested = Random(variant), Rules.of(variant), 0
    while tested < 5:
        position = random_whole(random, rules, 4 * len(rules.pack.ranks) - random.randint(5, 9))
        if len(position.legal_cards()) == 1:
            continue
        seat, hint = (
            position.to_play,
            manille.suggest_card(view_of(position), samples=1000, level="exact"),
        )
        worlds = [position_with(position, hands) for hands in brute_force(position)]
        assert (hint.exact, hint.samples) == (True, len(worlds))
        assert {estimate.card for estimate in hint.cards} == set(position.legal_cards())
        for estimate in hint.cards:
            ends = [manille.solve(world.play(estimate.card), "value") for world in worlds]
            assert estimate == manille.CardEstimate(
                estimate.card,
                pytest.approx(fmean(end.score.margin(seat) for end in ends)),
                pytest.approx(fmean(end.points.of(seat) for end in ends)),
                0,
                pytest.approx(fmean(end.score.margin(seat) > 0 for end in ends)),
            )
        assert hint.best == max(hint.cards, key=lambda estimate: estimate.mean_score).card
        tested += 1


@pytest.mark.parametrize("level", ["strong", "exact"])
@pytest.mark.parametrize(("suggest", "view"), QUESTIONS)
def test_the_seed_alone_decides_the_answer(suggest, view, level):
    suggest = partial(suggest, level=level)
    assert len({suggest(view, samples=20, seed=5, threads=count) for count in (1, 2, 7)}) == 1
    assert suggest(view, samples=20, seed=5) != suggest(view, samples=20, seed=6)


@pytest.mark.parametrize("level", ["strong", "exact"])
@pytest.mark.parametrize(("suggest", "view"), QUESTIONS)
def test_a_time_limit_gives_the_answer_of_fewer_samples(suggest, view, level, ticking_clock):
    suggest = partial(suggest, level=level)
    hurried = suggest(view, samples=10**6, timeout=1, threads=1)
    assert not hurried.exact
    assert hurried == suggest(view, samples=hurried.samples)


def test_with_no_sample_finished_it_times_out():
    known = tuple((seat, card) for seat in Seat for card in ENDLESS.deal.hand(seat))
    with pytest.raises(manille.TimedOutError):
        manille.suggest_card(view_of(ENDLESS, known=known), level="exact", timeout=0.05)


def test_a_forced_card_needs_no_samples():
    hint = manille.suggest_card(View.parse(HAND, trump="H", leader="W", play="S7"))
    assert (str(hint.best), hint.samples, hint.cards, hint.nodes) == ("SK", 0, (), 0)


def test_the_hand_may_be_as_dealt_or_what_is_left():
    options = {"trump": "H", "play": "HT H9 S7 HK"}
    dealt, left = View.parse(HAND, **options), View.parse("K.J87..AQJ", **options)
    assert manille.suggest_card(dealt, samples=5) == manille.suggest_card(left, samples=5)


def test_trumps_and_the_pass_are_averaged_over_the_same_deals():
    view = View.parse(HAND)
    deals = list(islice(sampled_deals(view, Seat.NORTH), 30))
    hint = manille.suggest_trump(view, samples=30, level="exact")
    assert {each.trump for each in hint.trumps} == {*view.rules.trumps, Call.PASS}
    for each in hint.trumps:
        scores = [
            margin(deal, named_by(deal, "S") if each.trump is Call.PASS else each.trump, Seat.NORTH)
            for deal in deals
        ]
        assert each.mean_score == pytest.approx(fmean(scores))
        assert each.standard_error == pytest.approx(stdev(scores) / 30**0.5)
    assert str(hint.best) == "H"


def test_a_flat_hand_passes_and_partner_cannot_pass_back():
    assert manille.suggest_trump(View.parse("87.87.97.Q8"), samples=200).best is Call.PASS
    hint = manille.suggest_trump(View.parse("87.87.97.Q8", passed=True), samples=5)
    assert (hint.seat, len(hint.trumps)) == ("S", 4)


def test_no_trump_is_weighed_where_it_is_allowed():
    hint = manille.suggest_trump(View.parse("TA.TA.TA.TA", variant="manillen"), samples=20)
    assert (hint.seat, hint.best, len(hint.trumps)) == ("W", Call.NO_TRUMP, 5)


@pytest.mark.parametrize(
    ("hand", "trump"), [("T.J987.A8.7", "H"), ("TAK.987.9.8", "S"), ("TA.TA.K9.Q8", "NT")]
)
def test_the_rule_of_thumb(hand, trump):
    view = View.parse(hand, variant="manillen")
    assert str(rule_of_thumb(set_of(view.hand, view.rules.pack, "hand"), view.rules)) == trump


def test_a_double_counts_only_deals_in_which_that_trump_would_be_named():
    fitting = (d for d in sampled_deals(DOUBLING, Seat.NORTH) if named_by(d, "W") == DOUBLING.trump)
    scores = [margin(deal, DOUBLING.trump, Seat.NORTH) for deal in islice(fitting, 25)]
    hint = manille.suggest_double(DOUBLING, samples=25, level="exact")
    assert (hint.trump_filter, hint.double) == ("applied", fmean(scores) > 0)
    assert hint.mean_score == pytest.approx(fmean(scores))
    assert hint.win_chance == pytest.approx(fmean(score > 0 for score in scores))


def test_a_trump_that_nobody_would_name_is_said_to_be_so():
    view = replace(DOUBLING, hand=View.parse(".TAKQJ987..").hand)
    hint = manille.suggest_double(view, samples=10, level="exact")
    assert (hint.trump_filter, hint.double, hint.win_chance) == ("too_few", True, 1)
    assert manille.suggest_double(replace(view, seat=Seat.WEST)).trump_filter == "not_needed"
    assert not manille.suggest_double(replace(view, rules=Rules.of("manille"))).double


@pytest.mark.parametrize(
    ("ask", "field"),
    [
        (lambda: manille.suggest_card(View.parse(HAND)), "trump"),
        (lambda: manille.suggest_card(View.parse("K.T..", trump="H")), "hand"),
        (lambda: manille.suggest_card(OPENING, samples=0), "samples"),
        (lambda: manille.suggest_card(OPENING, seed=-1), "seed"),
        (lambda: manille.suggest_card(OPENING, level="best"), "level"),
        (lambda: manille.suggest_card(replace(OPENING, seat=Seat.EAST)), "seat"),
        (lambda: manille.suggest_card(View.parse(HAND, trump="H", known="W: SK")), "known"),
        (
            lambda: manille.suggest_card(view_of(random_whole(Random(0), "manille", 32), "N")),
            "play",
        ),
        (lambda: View.parse(HAND, known="W: HK / E: HK"), "known"),
        (lambda: View.parse(HAND, variant="manillen", passed=True), "passed"),
        (lambda: manille.suggest_trump(OPENING), "trump"),
        (lambda: manille.suggest_trump(View.parse("7ARCS65432...", variant="malilla")), "trump"),
        (lambda: manille.suggest_double(OPENING), "seat"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(ask, field):
    with pytest.raises(InputError) as refusal:
        ask()
    assert refusal.value.field == field
