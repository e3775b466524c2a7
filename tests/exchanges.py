"""Endings in which cards are exchanged while the search keeps its table.

So proofs meet other ranks and other points, which the positions of one deal seldom give them.
"""

import ctypes
import subprocess
from functools import cache
from itertools import accumulate
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from manille._engine.builds import Searcher
from manille._engine.inputs import EngineRules
from manille._engine.oracle import ordering_weights, table_bytes_for

EXCHANGES = 40
TABLE_BYTES = table_bytes_for(8)
NEVER = 99


@cache
def _minimax():
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("minimax.c"), Path(folder, "minimax.so")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", built], check=True)
        function = ctypes.CDLL(str(built)).card_values
    function.restype = ctypes.c_uint64
    return function


def _numbers(kind, values):
    return (kind * len(values))(*values)


def random_switches(random):
    points = [5, 4, 3, 2, 1]
    if random.random() < 0.5:
        points = [*accumulate(random.choices(range(4), k=5))][::-1]
    counting_ranks, trick_points = 5 - points.count(0), random.randrange(3)
    if random.random() < 0.05:  # as in the search for all tricks
        points, trick_points = [0] * 5, 1
    undertrumping = random.choice(("free", "free", "banned", "forced"))
    return EngineRules(
        tuple(points),
        trick_points,
        counting_ranks,
        must_win=random.random() < 0.8,
        beat_partner=random.random() < 0.25,
        must_undertrump=undertrumping == "forced",
        undertrump_ban=undertrumping == "banned",
        seven_rule=random.random() < 0.25,
        obligada=random.random() < 0.33,
        second_hand_counts=random.random() < 0.5,
    )


class Ending:
    """The first cards of a shuffled stock are dealt in turn."""

    def __init__(self, random, tricks, has_trump, fewest_suits=2, **switches):
        self.random, self.size, self.trump = random, 4 * tricks, 0 if has_trump else -1
        self.rules = rules = random_switches(random)._replace(**switches)
        suits = random.randint(max(fewest_suits, -(-self.size // 12)), 4)
        ranks = max(random.randint(5, 12), -(-self.size // suits))
        self.stock = [16 * suit + rank for suit in range(suits) for rank in range(ranks)]
        random.shuffle(self.stock)
        self.barred_suits = random.choice((15, random.randrange(16))) * rules.seven_rule
        self._switches = _numbers(ctypes.c_int, [*rules.card_points, *rules[1:], has_trump])

    def skew(self):
        """Towards long suits, and so many discards."""
        random, stock = self.random, self.stock
        tastes = [random.choices(range(3), k=4) for _ in range(4)]

        def pleasure(one, other):
            return tastes[one % 4][stock[other] // 16]

        for _ in range(random.randrange(8 * self.size)):
            one, other = random.randrange(self.size), random.randrange(self.size)
            now = pleasure(one, one) + pleasure(other, other)
            if pleasure(one, other) + pleasure(other, one) > now:
                stock[one], stock[other] = stock[other], stock[one]

    def exchange(self):
        """A dealt card, for any of its suit."""
        stock, one = self.stock, self.random.randrange(self.size)
        suited = [at for at, card in enumerate(stock) if card // 16 == stock[one] // 16]
        other = self.random.choice(suited)
        stock[one], stock[other] = stock[other], stock[one]

    def state(self, cards_played):
        dealt = self.stock[: self.size]
        hands = tuple(sum(1 << card for card in dealt[seat::4]) for seat in range(4))
        played = ()
        for _ in range(cards_played):
            played += (self.random.choice(self._legal(hands, played)),)
        return hands, played, self.barred_suits, 0

    def _legal(self, hands, played, values=None):
        hands, cards = _numbers(ctypes.c_uint64, hands), _numbers(ctypes.c_int, played)
        legal = _minimax()(self._switches, hands, cards, len(played), self.barred_suits, values)
        return [card for card in self.stock if legal >> card & 1]

    @property
    def total(self):
        worths = (*self.rules.card_points, *[0] * 7)
        points = sum(worths[card % 16] for card in self.stock[: self.size])
        return points + self.size // 4 * self.rules.trick_points

    def by_minimax(self, state):
        """For the side on turn, by card."""
        values, (hands, played, *_) = (ctypes.c_int * 64)(), state
        legal, total = self._legal(hands, played, values), self.total
        return {card: total - values[card] if len(played) % 2 else values[card] for card in legal}

    def started(self, searcher, ghost_tricks):
        weights = ordering_weights("spanish-48-no-trump" if self.trump else "spanish-48-trump")
        searcher.start(self.rules, self.trump, weights, TABLE_BYTES, None)
        searcher.ghost_tricks, searcher.ghost_holdings = ghost_tricks, 0
        return searcher

    def assert_bounds_hold(self, searcher, state, value):
        """Either side may be the favourite, and so try to prove too much against ghosts."""
        random, total = self.random, self.total
        questions = [(value + 1, total), (value, 0), (value, total), (value + 1, 0)]
        questions += [(random.randint(0, total), random.randint(0, total)) for _ in range(3)]
        for need, guess in random.sample(questions, 4):
            least, most = searcher.bounds(state, need, guess)
            assert least <= value <= most, (self.rules, self.trump, state, need)


def _cards_played(random):
    return random.choice((0, 0, 0, 0, 0, 1, 2, 3))


def check_against_minimax(seed, endings, most_tricks=4, **switches):
    random, searcher = Random(seed), Searcher(TABLE_BYTES)
    for _ in range(endings // EXCHANGES):
        tricks, has_trump = random.randint(2, most_tricks), random.random() < 0.55
        ending = Ending(random, tricks, has_trump, **switches)
        ending.started(searcher, random.choice((2, NEVER)))
        for _ in range(EXCHANGES):
            ending.exchange()
            state = ending.state(_cards_played(random))
            values = ending.by_minimax(state)
            ending.assert_bounds_hold(searcher, state, max(values.values()))
            found = searcher.card_values(state, random.randint(-1, ending.total))
            assert found == values, (ending.rules, ending.trump, state)


def check_phantoms(seed, endings, most_tricks=7, **switches):
    """On endings too long for the minimax, against the search without them."""
    random, searcher, plain = Random(seed), Searcher(TABLE_BYTES), Searcher(TABLE_BYTES)
    for _ in range(endings // EXCHANGES):
        tricks = random.randint(3, most_tricks)
        ending = Ending(random, tricks, has_trump=False, fewest_suits=3, **switches)
        ending.skew()
        ending.started(searcher, 2)
        for _ in range(EXCHANGES):
            ending.exchange()
            state = ending.state(_cards_played(random))
            value = ending.started(plain, NEVER).value(state)
            ending.assert_bounds_hold(searcher, state, value)
            found = searcher.value(state, random.randint(-1, ending.total))
            assert found == value, (ending.rules, state)
