"""Properties that an unsound bound, reduction or shared proof would break."""

from dataclasses import replace
from random import Random

import pytest

import manille
from benchmarks.hunt import position_of, two_suiters
from manille import Card, Position, Rules
from manille._engine.searcher import SMALLEST_TABLE
from tests import naive
from tests.examples import (
    VARIANTS,
    assert_agrees_with_naive,
    card_values,
    play_on,
    random_ending,
    random_rules,
    random_whole,
)

SEEDS = range(4)


def middle_game(random, tricks=7):
    """Too deep for the naive search, and deep enough for proofs to be shared many times."""
    return random_ending(random, tricks)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("tricks", "count"), [(1, 50), (2, 200), (3, 400), (4, 150), (5, 12)])
def test_endings_under_random_switches(seed, tricks, count):
    random = Random(100 * tricks + seed)
    for _ in range(count):
        assert_agrees_with_naive(random_ending(random, tricks))


@pytest.mark.parametrize(
    "switches", [{"beat_partner": True}, {"must_undertrump": True, "must_win": False}], ids=str
)
def test_house_rules_of_play_where_the_leaders_winners_are_counted(switches):
    """That bound settles most where no card counts, as in few random rules."""
    random, rules = Random(0), Rules.of(card_points=(0,) * 5, trick_points=1, **switches)
    for _ in range(200):
        assert_agrees_with_naive(random_ending(random, random.choice((3, 3, 4)), rules))


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_end_of_played_deals(variant):
    random, rules = Random(variant), Rules.of(variant)
    for _ in range(40):
        played = 4 * (len(rules.pack.ranks) - 4) + random.randint(0, 5)
        assert_agrees_with_naive(random_whole(random, rules, played))


@pytest.mark.parametrize("seed", SEEDS)
def test_legal_cards_all_through_a_deal(seed):
    random = Random(seed)
    for _ in range(30):
        position = random_whole(random, random_rules(random))
        while position.to_play:
            assert set(map(str, position.legal_cards())) == naive.legal_cards(position)
            position = play_on(position, 1, random)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cards_value_is_that_of_the_position_after_it(seed):
    """The first comes from a table warmed by the other cards, the second from an empty one."""
    random = Random(seed)
    for _ in range(400):
        position = middle_game(random)
        solution = manille.solve(position)
        assert {value.card for value in solution.cards} == set(position.legal_cards())
        for value in solution.cards:
            after = manille.solve(position.play(value.card), "value")
            assert (after.points, after.score) == (value.points, value.score), position


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tiny_table_changes_no_value(seed):
    """With one page, next to nothing is shared: this checks the sharing against its absence."""
    random = Random(seed)
    for _ in range(400):
        position = middle_game(random, 6)
        size = random.choice((SMALLEST_TABLE, SMALLEST_TABLE, 1000, 5000))
        assert manille.solve(position, table_bytes=size) == manille.solve(position), position


@pytest.mark.parametrize("seed", SEEDS)
def test_a_large_table_changes_no_value(seed):
    """It forgets nothing, so proofs are shared as widely as they can be."""
    random = Random(seed)
    for _ in range(300):
        position = middle_game(random)
        assert manille.solve(position, table_bytes=30_000_000) == manille.solve(position), position
    for _ in range(60):
        position = random_ending(random, 4)
        solution = manille.solve(position, table_bytes=30_000_000)
        assert card_values(solution) == naive.card_values(position), position


@pytest.mark.parametrize("seed", SEEDS)
def test_permuting_suits_and_rotating_seats_changes_no_value(seed):
    random = Random(seed)
    for _ in range(300):
        position = middle_game(random)
        deal, suits = position.deal, position.rules.pack.suits
        swap, turns = dict(zip(suits, random.sample(suits, 4), strict=True)), random.randrange(4)
        way = -1 if turns % 2 else 1

        def moved(cards, swap=swap):
            return tuple(Card(swap[card.suit], card.rank) for card in cards)

        twin = Position(
            replace(
                deal,
                hands=tuple(moved(deal.hands[seat - turns]) for seat in range(4)),
                led=frozenset(swap[suit] for suit in deal.led),
                taken=deal.taken and deal.taken[::way],
                tricks=deal.tricks and deal.tricks[::way],
            ),
            swap.get(position.trump, position.trump),
            position.leader.after(turns),
            moved(position.played),
            doubles=position.doubles,
        )
        assert {value.card: (value.points, value.score) for value in manille.solve(twin).cards} == {
            moved([value.card])[0]: (value.points[::way], value.score and value.score[::way])
            for value in manille.solve(position).cards
        }, position


def test_earlier_solves_change_neither_the_answer_nor_the_work():
    random = Random(1)
    positions = [middle_game(random, random.randint(3, 7)) for _ in range(200)]
    first = {position: manille.solve(position, "line") for position in positions}
    for position in random.choices(positions, k=600):
        again = manille.solve(position, "line")
        assert (again, again.nodes) == (first[position], first[position].nodes)


@pytest.mark.parametrize("seed", SEEDS)
def test_replaying_the_line_gives_the_value(seed):
    random = Random(seed)
    for _ in range(100):
        position = middle_game(random)
        solution = manille.solve(position, "line")
        assert solution.line[0] == solution.best
        for card in solution.line:
            position = position.play(card)
        end = manille.solve(position)
        assert (end.to_play, position.points, end.score) == (None, solution.points, solution.score)


def test_the_leaders_of_a_table_may_share_proofs():
    random = Random(2)
    for _ in range(100):
        deal = middle_game(random, 6).deal
        for result in manille.choose_trump(deal, threads=1).table:
            alone = manille.solve(Position(deal, result.trump, result.leader), "value")
            assert (alone.points, alone.score) == (result.points, result.score), deal


def test_equal_points_can_have_different_scores():
    """Either lead keeps all 60 points, but only drawing the trump keeps all the tricks."""
    position = Position.parse(
        "N:9.9.. 8..9. ..87. ...98", variant="manillen", trump="S", taken="60-0", tricks="6-0"
    )
    solution = manille.solve(position)
    assert card_values(solution) == {"S9": (60, 60), "H9": (60, 30)}
    assert [(value.loss, value.score_loss) for value in solution.cards] == [(0, 0), (0, 30)]


@pytest.mark.parametrize("seed", SEEDS)
def test_cashing_winners_in_endings_for_tricks(seed):
    random = Random(seed)
    for _ in range(250):
        rules = Rules.of(random_rules(random), card_points=(0,) * 5, trick_points=1)
        assert_agrees_with_naive(random_ending(random, random.choice((3, 3, 4)), rules))


@pytest.mark.parametrize(
    ("deal", "trump", "tricks"),
    [
        ("N:.TAK.. 9.9..9 ..TAK. ...TAK", "S", 1),  # an opponent ruffs the second round
        ("N:.TAK.. ..TAK. 98.9.. ...TAK", "S", 3),
        ("N:.TA.T. ...TAK 9..98. ..AK.9", "S", 3),
        ("N:.T98.. .AK.T. ..AKQ. ...TAK", "NT", 1),  # the low cards do not run
        ("N:.T87.. ..TAK. .A..98 ...TAK", "NT", 3),
    ],
)
def test_winners_that_do_or_do_not_run(deal, trump, tricks):
    rules = Rules.of("manillen", card_points=(0,) * 5, trick_points=1)
    position = Position.parse(deal, variant=rules, trump=trump)
    assert max(points for points, _ in naive.card_values(position).values()) == tricks
    assert manille.solve(position, "value").points.ns == tricks


def test_crowded_keys_change_no_value():
    """Two-suiters have few shapes, so their proofs pile up. A tiny table never gets crowded."""
    random = Random(3)
    for _ in range(12):
        rules = random_rules(random, "botifarra")
        position = play_on(
            position_of(two_suiters(12, random), rules, rules.trumps[-1]), 16, random
        )
        assert manille.solve(position) == manille.solve(position, table_bytes=16_000), position
