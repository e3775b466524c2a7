"""What is inferred from the play, against replaying whole deals."""

from array import array
from collections import Counter
from dataclasses import replace
from itertools import combinations, islice
from random import Random

import pytest

import manille
from manille import Deal, IllegalPlayError, Seat, View
from manille.game.card_sets import cards_in
from manille.hints.beliefs import LearnedBeliefs
from manille.hints.knowledge import Knowledge
from manille.limits import Limits
from tests.examples import HAND, VARIANTS, random_rules, random_whole, view_of


def position_with(position, hands_left):
    """The same history with other unplayed cards. Raises if that makes a play illegal."""
    dealt = [
        (*(set(position.deal.hand(seat)) - set(position.hand(seat))), *left)
        for seat, left in zip(Seat, hands_left, strict=True)
    ]
    return replace(position, deal=Deal(tuple(dealt), position.rules))


def hands_of(state, position):
    return tuple(frozenset(cards_in(hand, position.rules.pack)) for hand in state.hands)


def brute_force(position):
    me = position.to_play
    others = [seat for seat in Seat if seat != me]
    unseen = {card for seat in others for card in position.hand(seat)}
    for one in combinations(unseen, len(position.hand(others[0]))):
        for two in combinations(unseen - {*one}, len(position.hand(others[1]))):
            hands = dict(zip(others, (one, two, unseen - {*one, *two}), strict=True))
            left = tuple(frozenset(hands.get(seat, position.hand(me))) for seat in Seat)
            try:
                position_with(position, left)
            except IllegalPlayError:
                continue
            yield left


def any_rules(random, variant):
    """But for the one pair of switches under which a play rules out deals, and no single card."""
    rules = random.choice((manille.Rules.of(variant), random_rules(random, variant)))
    return manille.Rules.of(rules, must_undertrump=rules.must_undertrump and rules.must_win)


def test_a_duty_to_undertrump_without_one_to_win_draws_just_the_deals_that_fit():
    random, narrowed = Random(0), 0
    for _ in range(600):
        switches = {"must_win": False, "must_undertrump": True, "undertrump_ban": False}
        rules = manille.Rules.of(random_rules(random), **switches)
        position = random_whole(random, rules, random.randrange(4 * len(rules.pack.ranks)))
        knowledge = Knowledge(view_of(position), position.to_play)
        for hidden in knowledge.hidden_hands():
            assert set(hidden.must) <= set(position.hand(hidden.seat)) <= set(hidden.may)
        for deal in islice(LearnedBeliefs(knowledge).draw(10, 0, Limits()).deals, 10):
            state = knowledge.state.with_hands(array("Q", deal))
            assert position_with(position, hands_of(state, position)).to_play == position.to_play
        if len(position.played) >= 4 * len(rules.pack.ranks) - 9:
            drawn = [hands_of(state, position) for state in knowledge.shuffled_states(random)]
            assert Counter(drawn) == Counter(brute_force(position))
            assert len(drawn) == knowledge.layouts.count
            free = replace(knowledge.view, rules=manille.Rules.of(rules, must_undertrump=False))
            narrowed += len(drawn) < Knowledge(free, position.to_play).layouts.count
    assert narrowed > 0


@pytest.mark.parametrize("variant", VARIANTS)
def test_samples_replay_legally_and_the_true_deal_is_never_excluded(variant):
    random = Random(variant)
    for _ in range(80):
        rules = any_rules(random, variant)
        position = random_whole(random, rules, random.randrange(4 * len(rules.pack.ranks)))
        knowledge = Knowledge(view_of(position), position.to_play)
        for hidden in knowledge.hidden_hands():
            assert set(hidden.must) <= set(position.hand(hidden.seat)) <= set(hidden.may)
            assert hidden.count == len(position.hand(hidden.seat))
        assert LearnedBeliefs(knowledge).hidden() == knowledge.hidden_hands()
        for state in islice(knowledge.shuffled_states(random), 5):
            sample = position_with(position, hands_of(state, position))
            assert sample.legal_cards() == position.legal_cards()


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_deals_that_fit_are_those_that_brute_force_finds(variant):
    random = Random(variant)
    for left in (5, 6, 7, 8, 8, 9, 9, 9, 10, 10, 11):
        rules = any_rules(random, variant)
        position = random_whole(random, rules, 4 * len(rules.pack.ranks) - left)
        knowledge, fitting = (
            Knowledge(view_of(position), position.to_play),
            [*brute_force(position)],
        )
        drawn = [hands_of(state, position) for state in knowledge.shuffled_states(random)]
        assert knowledge.layouts.count == len(fitting)
        assert Counter(drawn) == Counter(fitting)
        for hidden in knowledge.hidden_hands():
            hands = [layout[list(Seat).index(hidden.seat)] for layout in fitting]
            assert set(hidden.must) == frozenset.intersection(*hands)
            assert set(hidden.may) == frozenset.union(*hands)
            shares = [sum(card in hand for hand in hands) / len(hands) for card in hidden.may]
            assert hidden.chances == pytest.approx(shares)


@pytest.mark.parametrize("draw", [0, 3])
def test_draws_are_uniform(draw):
    random, tested = Random(draw), 0
    while tested < 5:
        position = random_whole(random, "manille", 20)
        knowledge = Knowledge(view_of(position), position.to_play)
        if not 10 <= (size := knowledge.layouts.count) <= 100:
            continue
        counts = Counter(
            next(islice(knowledge.shuffled_states(Random(seed)), draw, None)).hands
            for seed in range(40 * size)
        )
        chi_squared = sum((count - 40) ** 2 / 40 for count in counts.values())
        assert len(counts) == size
        assert chi_squared < size + 4.5 * (2 * size) ** 0.5
        tested += 1


def may_hold(view, seat):
    hint = manille.suggest_card(view, samples=1)
    return next({*map(str, hidden.may)} for hidden in hint.hidden if hidden.seat == seat)


def test_failing_to_win_rules_out_the_cards_that_could():
    view = View.parse(HAND, trump="H", leader="S", play="DQ D7")
    assert may_hold(view, "S") - may_hold(view, "W") == {"DT", "DA", "DK"}


def test_a_discard_shows_a_void_and_no_trump():
    view = View.parse(HAND, trump="H", leader="S", play="DQ S7")
    assert {card[0] for card in may_hold(view, "W")} == {"S", "C"}


def test_a_turned_card_is_the_dealers():
    deal = next(manille.random_deals("malilla"))
    turned = deal.hand("W")[0]
    view = View.parse(deal.hand("N"), variant="malilla", turned=turned)
    assert [hidden.must for hidden in manille.suggest_card(view, samples=1).hidden] == [
        (),
        (),
        (turned,),
    ]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"play": "CA D7 C7 C8 CQ CK C9 CT"}, r"trick 2: East cannot have played .*CK.*follow"),
        ({"play": "CA CQ C7 C8"}, "trick 1: East cannot have played .*CQ.*in the hand given"),
        ({"play": "CA C7 C8 C7"}, "trick 1: .*C7.* already been played"),
        ({"play": "CA C7 C8 C9", "known": "W: C7"}, "East cannot .*C7.*known to be West's"),
        ({"play": "CA D7 D8 D9"}, r"trick 1: West cannot have played .*D9.*no deal"),
        ({"play": "C7 HT C8 C9", "leader": "W"}, "trick 1: North must follow suit"),
    ],
)
def test_an_impossible_history_names_the_play(options, named):
    with pytest.raises(IllegalPlayError, match=named):
        Knowledge(View.parse(HAND, trump="H", **options), Seat.NORTH)
