"""The levels that use the model of a player. Their strength is the benchmarks' matter."""

from array import array
from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import prod
from random import Random

import pytest

import manille
from benchmarks.strength import times_doubled
from benchmarks.tables import games
from manille import Call, IllegalPlayError, Level, Position, Rules, Seat, View
from manille._engine.inputs import Breadth
from manille._engine.oracle import Oracle
from manille.hints.draws import Draws
from manille.limits import Limits
from tests.examples import DEAL, HAND, VARIANTS, random_rules, random_whole, view_of


def holds(hint, seat, suit):
    """How many cards of a suit the hint expects with a seat."""
    (hand,) = (each for each in hint.hidden if each.seat == seat)
    return sum(
        chance
        for card, chance in zip(hand.may, hand.chances, strict=True)
        if str(card.suit) == suit
    )


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_level_ranks_the_legal_cards_and_gives_reasons(variant, level):
    random, size = Random(variant), len(Rules.of(variant).pack.ranks)
    for number in range(30):
        rules = random_rules(random, variant) if number % 3 == 0 else Rules.of(variant)
        first = 4 * (size - 6) if level == "exact" or number % 3 == 0 else 0
        position = random_whole(random, rules, random.randrange(first, 4 * size))
        hint = manille.suggest_card(view_of(position), level=level, samples=12)
        assert hint.best in position.legal_cards()
        if len(position.legal_cards()) > 1:
            assert {each.card for each in hint.cards} == set(position.legal_cards())
            assert hint.cards[0].mean_score == max(each.mean_score for each in hint.cards)
        for each in hint.cards:
            assert 0 <= each.win_chance <= 1 >= each.trick_chance >= 0
            assert position.points.of(hint.seat) <= each.mean_points <= rules.total_points
            if len(position.trick) == 3:
                winner = list(Seat)[position.play(each.card).state.leader]
                assert each.trick_chance == (winner.side == hint.seat.side)
        anywhere = Counter()
        for hand in hint.hidden:
            assert sum(hand.chances) == pytest.approx(hand.count)
            assert set(position.hand(hand.seat)) <= set(hand.may)
            anywhere.update(dict(zip(hand.may, hand.chances, strict=True)))
        assert all(total == pytest.approx(1) for total in anywhere.values())


@pytest.mark.parametrize("variant", VARIANTS)
def test_with_every_card_known_strong_states_the_exact_values(variant):
    random = Random(variant)
    for _ in range(20):
        position = random_whole(random, variant, 4 * len(Rules.of(variant).pack.ranks) - 18)
        known = tuple((seat, card) for seat in Seat for card in position.deal.hand(seat))
        hint, seat = manille.suggest_card(view_of(position, known=known)), position.to_play
        values = manille.solve(position).cards if hint.cards else ()
        assert {
            each.card: (each.mean_points, each.mean_score, each.win_chance) for each in hint.cards
        } == {
            each.card: (each.points.of(seat), each.score.margin(seat), each.score.margin(seat) > 0)
            for each in values
        }


def test_a_house_rule_changes_what_the_network_says_and_takes_no_search():
    hints = [
        manille.suggest_card(View.parse(HAND, variant=rules, trump="H"), level="quick")
        for rules in (
            Rules.of("manille"),
            *(Rules.of("manille", **{name: True}) for name in ("beat_partner", "must_undertrump")),
            Rules.of("manille", must_win=False),
        )
    ]
    assert len({*hints}) == len(hints)
    assert {(hint.samples, hint.nodes) for hint in hints} == {(0, 0)}


@pytest.mark.parametrize("level", ["quick", "strong"])
def test_larger_points_only_scale_the_estimates(level):
    scaled = Rules.of("manille", card_points=(500, 400, 300, 200, 100))
    usual, large = (
        manille.suggest_card(View.parse(HAND, variant=rules, trump="H"), level=level, samples=20)
        for rules in ("manille", scaled)
    )
    expected = {each.card: 100 * each.mean_score for each in usual.cards}
    noise = 50 if level == "strong" else 0.01  # the rough search's order depends on the points
    assert {each.card: each.mean_score for each in large.cards} == pytest.approx(
        expected, abs=noise
    )


def test_who_doubled_is_evidence():
    def trumps_of_south(**doubled):
        view = View.parse("K9.Q7.J8.A7", variant="manillen", trump="H", **doubled)
        return holds(manille.suggest_card(view, level="quick"), "S", "H")

    assert trumps_of_south(doubled_by="S") > trumps_of_south(doubled_by="N") + 0.2


@pytest.mark.parametrize("level", ["quick", "strong", "exact"])
def test_last_to_play_no_point_is_thrown_away(level):
    random, met = Random(level), 0
    while met < 60:
        rules = Rules.of(random.choice(VARIANTS))
        ranks, tricks = rules.pack.ranks, len(rules.pack.ranks)
        position = random_whole(random, rules, 4 * random.randrange(tricks - 6, tricks - 1) + 3)
        legal, seat = position.legal_cards(), position.to_play
        left = {card for each in Seat for card in position.hand(each)}
        after = {card: position.play(card) for card in legal}
        for high, low in permutations(legal, 2):
            between = ranks[ranks.index(high.rank) + 1 : ranks.index(low.rank)]
            is_twin = high.suit == low.suit and ranks.index(high.rank) < ranks.index(low.rank)
            is_twin &= not any(manille.Card(high.suit, rank) in left for rank in between)
            gains = {card: after[card].points.margin(seat) for card in (high, low)}
            if is_twin and after[high].to_play == after[low].to_play and gains[high] != gains[low]:
                hint = manille.suggest_card(view_of(position), level=level, samples=3, seed=met)
                order = [each.card for each in hint.cards if each.card in gains]
                is_free = level == "exact" and rules.obligada  # only a counting card may be given
                assert is_free or order == sorted(gains, key=gains.get, reverse=True)
                met += 1


def test_a_hint_from_a_whole_deal_sees_one_hand_only():
    other = "N:K.TJ87..AQJ TAJ.AK.J87. .Q9.KQ9.T98 Q987..TA.K7"
    records = [{"id": "x", "deal": deal, "trump": "H"} for deal in (DEAL, other)]
    one, two = manille.run_batch(records, "hint")
    assert one == two


def test_easy_differs_by_its_seed_and_quick_does_not():
    view = View.parse(HAND, trump="H")
    for level, count in (("easy", 20), ("quick", 1)):
        assert (
            len({manille.suggest_card(view, level=level, seed=seed % 20) for seed in range(40)})
            == count
        )


def test_out_of_time_strong_is_quick(ticking_clock):
    view = View.parse(HAND, trump="H")
    assert manille.suggest_card(view, timeout=0.001) == manille.suggest_card(view, level="quick")


def test_the_naming_a_pass_and_a_double_are_evidence():
    lead = View.parse("K9.Q7.J8.A7", variant="manillen", trump="H")
    hint = manille.suggest_card(lead, level="quick")
    assert holds(hint, "W", "H") > holds(hint, "E", "H") + 0.5
    doubled = manille.suggest_card(replace(lead, doubles=1), level="quick")
    assert holds(doubled, "S", "H") > holds(hint, "S", "H")
    assert doubled.cards[0].mean_points > hint.cards[0].mean_points
    passed = manille.suggest_card(View.parse("K9.Q7.J8.A7", trump="H", passed=True), level="quick")
    assert holds(passed, "S", "H") > holds(passed, "W", "H") + 0.5


def test_a_card_played_is_evidence_beyond_the_rules():
    def partners_spades(lead):
        view = View.parse("K9.Q7.J8.A7", trump="C", leader="S", play=f"{lead} H8")
        return holds(manille.suggest_card(view, level="quick"), "S", "S")

    assert partners_spades("H9") != pytest.approx(partners_spades("HT"), abs=0.01)


def test_two_sides_that_follow_the_advice_stop_doubling():
    counts = Counter(map(times_doubled, games("manillen", 40, seed=3)))
    assert 1 <= max(counts) < 4
    for rules in (Rules.of("manillen"), Rules.of("manillen", must_win=False)):
        view = View.parse("TAJ.AK.J87.", variant=rules, leader="E", trump="H", seat="W", doubles=16)
        assert not manille.suggest_double(view, samples=20).double


def test_another_players_hand_is_said_to_be_so():
    for level in ("strong", "exact"):
        with pytest.raises(IllegalPlayError, match="West's turn, but this hand is North's"):
            manille.suggest_card(View.parse(HAND, trump="H", play="CA CT C7 HK"), level=level)


@pytest.mark.parametrize(
    ("options", "leader"),
    [({"variant": "manillen"}, "E"), ({}, "N"), ({"passed": True}, "S"), ({"trump": "H"}, "N")],
)
def test_the_seat_that_names_trump_settles_who_leads(options, leader):
    assert View.parse(HAND, seat="N", **options).leader == leader


def test_a_pass_is_worth_what_partner_would_name():
    view = View.parse("87.87.97.Q8", known="S: ST SA SK SQ SJ S9 HT HA")
    scores = {str(each.trump): each for each in manille.suggest_trump(view).trumps}
    assert scores[Call.PASS].mean_points > scores["D"].mean_points + 5


def test_draws_follow_their_weights():
    random = Random(0)
    weights = {card: [random.choice((0, 1, 1, 3)) for _ in range(3)] for card in range(1, 7)}
    draws = Draws(0, 1, (2, 2, 2), weights)
    listed, drawn = {}, [draws.drawn(7, number) for number in range(20_000)]
    for holders in {*permutations((0, 0, 1, 1, 2, 2))}:
        hands = [
            sum(1 << card for card in weights if holders[card - 1] == each) for each in range(3)
        ]
        if weight := prod(weights[card][holders[card - 1]] for card in weights):
            listed[array("Q", [1, *hands]).tobytes()] = weight
    counts = Counter(drawn)
    assert counts.keys() == listed.keys()
    expected = {deal: 20_000 * weight / sum(listed.values()) for deal, weight in listed.items()}
    chi_squared = sum((counts[deal] - each) ** 2 / each for deal, each in expected.items())
    assert len(listed) > 5 and chi_squared < len(listed) + 4.5 * (2 * len(listed)) ** 0.5
    assert draws.drawn(7, 3) == drawn[3]


def test_rough_values_never_reach_an_exact_search():
    position = Position.parse(DEAL, trump="H")
    state = position.state
    with Oracle(state, Limits()) as oracle:
        oracle.rough_points(state, [16], Breadth(1, 1, 0))
        with pytest.raises(ValueError, match="rough"):
            oracle.outcome(state)
    assert manille.solve(position).points == (33, 27)
