import pickle
import subprocess
import sys
from dataclasses import FrozenInstanceError, replace

import pytest

import manille
from manille import Call, Card, Deal, InputError, Position, Rules, Seat, Suit, View
from manille.values import restored
from tests.examples import DEAL, ENDING, HAND

WHOLE = Deal.parse(DEAL)
KING = Card(Suit.SPADES, "K")


def names(cards):
    return " ".join(map(str, cards))


def test_playing_gives_a_new_position():
    start = Position.parse(DEAL, trump="H")
    later = start.play("CA").play("CT")
    assert (start.to_play, later.to_play) == ("N", "S")
    assert names(later.trick) == "CA CT"
    assert names(later.legal_cards()) == "C7 CK"
    assert later == Position.parse(DEAL, trump="H", play="CA CT")
    assert later.play("C7").play("HK").points == (0, 12)


def test_a_finished_deal_has_its_result_and_no_card():
    solution = manille.solve(Position.parse("N:T... A... K... Q...", trump="C", play="ST SA SK SQ"))
    assert solution == manille.Solution(None, (14, 0), None)


def test_equal_cards_go_by_suit_then_lowest_rank():
    solution = manille.solve(Position.parse("N:98.7.. ..987. ...987 7.98..", trump="D"))
    assert names(value.card for value in solution.cards) == "S8 S9 H7"


def test_an_ending_has_a_score_only_with_what_was_taken():
    options = {"variant": "manillen", "trump": "S", "leader": "W", "play": "D9"}
    assert manille.solve(Position.parse(ENDING, **options)).score is None
    solution = manille.solve(Position.parse(ENDING, taken="30-23", **options))
    assert (solution.points, solution.score) == ((37, 23), (7, 0))


@pytest.mark.parametrize(("led", "legal"), [(None, "C7 E2"), ("C", "C7 E2"), ("B", "E2")])
def test_the_seven_rule_in_an_ending(led, legal):
    deal = "N:65... .7.2. 43... ..65."
    position = Position.parse(deal, variant="malilla", trump="B", play="O6", led=led)
    assert names(position.legal_cards()) == legal


def values():
    position, view = Position.parse(DEAL, trump="H", play="CA"), View.parse(HAND, trump="H")
    return [
        position,
        position.rules,
        view,
        manille.solve(position, "line"),
        manille.choose_trump(WHOLE),
        manille.review(position),
        manille.suggest_card(view, samples=2),
        manille.suggest_trump(replace(view, trump=None), samples=2),
        manille.suggest_double(replace(view, seat=Seat.EAST), samples=2),
        manille.score_match([{"points": 40}]),
    ]


def test_values_are_frozen_hashable_and_picklable():
    for value, again in zip(values(), values(), strict=True):
        assert {value, again, pickle.loads(pickle.dumps(value))} == {value}
        with pytest.raises(FrozenInstanceError):
            value.rules = None


def test_errors_survive_pickling():
    with pytest.raises(InputError) as refusal:
        Position.parse(DEAL, trump="H", play="SA")
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert (copy.code, copy.field, str(copy)) == ("illegal_play", "play", str(refusal.value))


@pytest.mark.parametrize(
    ("build", "field"),
    [
        (lambda: Deal(WHOLE.hands[:3]), "deal"),
        (lambda: Deal(((KING,),) * 4), "deal"),
        (lambda: Deal(((KING, KING), *WHOLE.hands[1:])), "deal"),
        (lambda: Deal(((),) * 4), "deal"),
        (lambda: Deal(((1,), (2,), (3,), (4,))), "deal"),
        (lambda: Deal(((Card("S", ["K"]),),) * 4), "deal"),
        (lambda: Deal(None), "deal"),
        (lambda: Deal(WHOLE.hands, manille.Rules.of("botifarra")), "deal"),
        (lambda: Deal(WHOLE.hands, "manille"), "variant"),
        (lambda: Deal(WHOLE.hands, after_tie=True), "after_tie"),
        (lambda: Deal.parse(ENDING, taken="1-1"), "taken"),
        (lambda: Deal.parse(ENDING, taken=(-1, 54)), "taken"),
        (lambda: Deal.parse(ENDING, taken="30-23", tricks="6-0"), "tricks"),
        (lambda: Deal.parse(ENDING, tricks="3-3"), "tricks"),
        (lambda: Deal.parse(ENDING, variant="manillen", taken="53-0"), "tricks"),
        (lambda: Deal.parse(DEAL, led="S"), "led"),
        (lambda: Position(DEAL, Suit.HEARTS), "deal"),
        (lambda: Position(WHOLE, Suit.OROS), "trump"),
        (lambda: Position(WHOLE, Call.PASS), "trump"),
        (lambda: Position(WHOLE, Suit.HEARTS, 7), "leader"),
        (lambda: Position(WHOLE, Suit.HEARTS, Seat.EAST, (KING,)), "play"),
        (lambda: Position(WHOLE, Suit.HEARTS, doubles=1), "doubles"),
        (lambda: Position.parse(DEAL), "trump"),
        (lambda: Position.parse(DEAL, turned="HK"), "turned"),
        (lambda: manille.solve(WHOLE), "position"),
        (lambda: manille.solve(Position(WHOLE, Suit.HEARTS), "all"), "detail"),
        (lambda: manille.choose_trump(DEAL), "deal"),
        (lambda: manille.suggest_card(HAND), "view"),
    ],
)
def test_what_is_built_by_hand_is_checked(build, field):
    with pytest.raises(InputError) as refusal:
        build()
    assert refusal.value.field == field


def test_the_turned_card_names_trump_and_must_be_the_dealers():
    deal = next(manille.random_deals("malilla"))
    card = deal.hand("W")[0]
    assert Position.parse(str(deal), variant="malilla", turned=card).trump is card.suit
    with pytest.raises(manille.DealError, match="the dealer, North"):
        Position.parse(str(deal), variant="malilla", turned=card, dealer="N")


def test_the_library_imports_no_third_party_package():
    program = (
        "import sys; before = set(sys.modules); from manille import *; "
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} "
        "- sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert [name for name in loaded if "cython" not in name] == ["manille"]


def test_the_ties_and_the_rules_are_one_fact_whoever_gives_them():
    manillen, house = Rules.of("manillen"), Rules.of("manillen", trick_points=1)
    deal, tied = (Deal.parse(DEAL, variant=manillen, ties=ties) for ties in (0, 1))
    expected = Position.parse(DEAL, variant=manillen, trump="H", ties=1)
    assert manille.solve(expected).score == (6, 0)
    for position in (
        Position(deal, "H", ties=1),
        Position(deal, "H", after_tie=True),
        Position(tied, "H"),
        Position(WHOLE, "H", rules=manillen, ties=1),
        Position(WHOLE, bidding=expected.bidding),
        replace(Position(deal, "H"), ties=1),
        replace(Position(deal, "H"), deal=tied),
    ):
        for twin in (position, pickle.loads(pickle.dumps(position))):
            assert (twin, twin.deal, manille.solve(twin).score) == (expected, tied, (6, 0))
    assert replace(expected, ties=0) == Position(deal, "H")
    assert manille.solve(Position(deal, "H", rules=house)) == manille.solve(
        Position.parse(DEAL, variant=house, trump="H")
    )
    assert sum(manille.solve(replace(expected, rules=house)).points) == 68


@pytest.mark.parametrize(
    "build",
    [
        lambda deal: Position(deal, "H", ties=2),
        lambda deal: Position(deal, "H", ties=0),
        lambda deal: Position(deal, "H", rules=Rules.of("manille-coinchee", tie_doubles_next=True)),
        lambda deal: Position(deal, bidding=manille.Bidding(deal.rules, ties=2, trump=Suit.HEARTS)),
        lambda deal: manille.review(Position(deal, "H", start="1-2"), start=(3, 4)),
    ],
)
def test_two_ways_to_give_a_fact_may_not_disagree(build):
    with pytest.raises(InputError, match=r"the deal has other|given twice"):
        build(Deal.parse(DEAL, variant="manillen", ties=1))


def test_a_released_pickle_whose_deal_is_at_odds_with_its_bidding():
    deal = Deal.parse(DEAL, variant="manillen", ties=1)
    stored = {"deal": deal, "bidding": replace(Position(deal, "H"), ties=2).bidding, "played": ()}
    assert restored("Position", (), stored).deal.ties == 2
