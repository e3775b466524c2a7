from dataclasses import replace
from random import Random

import pytest

import manille
from manille import Call, IllegalPlayError, Position, Seat, View, describe
from tests import naive
from tests.examples import DEAL, HAND, random_rules, random_whole, written


def test_a_view_and_its_position_agree_at_every_card():
    random = Random(0)
    for _ in range(6):
        position = random_whole(random, random_rules(random))
        while True:
            whole = describe(position)
            assert {*map(str, whole.legal)} == naive.legal_cards(position)
            assert (whole.points, sum(whole.tricks)) == (position.points, len(position.played) // 4)
            seat = random.choice(list(Seat))
            legal = whole.legal if seat == position.to_play else ()
            assert describe(position.view(seat)) == replace(
                whole, hand=position.hand(seat), legal=legal
            )
            if not whole.to_play:
                break
            assert whole.score is None
            position = position.play(random.choice(whole.legal))
        assert whole.score == manille.solve(position).score
        assert all(
            card in position.deal.hand(seat)
            for card, seat in zip(position.played, whole.players, strict=True)
        )


def test_a_trick_and_who_holds_it():
    now = describe(Position.parse(DEAL, trump="H", play="CA CT C7 HK D7 H7"))
    assert (written(now.trick), now.holder, now.winners, now.tricks) == (
        "D7 H7",
        "N",
        ("W",),
        (0, 1),
    )
    assert describe(View.parse(HAND, trump="H", play="CA CT")).legal == ()  # North's hand


def test_naming_and_doubling():
    view = View.parse(HAND, variant="manille-coinchee", leader="N", seat="N")
    assert (describe(view).chooser, describe(view).calls[-2:]) == ("W", (Call.NO_TRUMP, Call.PASS))
    passed = describe(replace(view, passed=True))
    assert (passed.chooser, passed.calls[-1], passed.to_play, passed.legal) == (
        "E",
        Call.NO_TRUMP,
        None,
        (),
    )
    named = [describe(replace(view, trump=Call.NO_TRUMP, doubles=times)) for times in range(3)]
    assert ["".join(each.doublers) for each in named] == ["NS", "WE", ""]


def test_a_view_that_cannot_be_is_refused():
    with pytest.raises(IllegalPlayError, match="East cannot have played"):
        describe(View.parse(HAND, trump="H", play="CA CQ", seat="N"))
