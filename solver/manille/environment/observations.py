"""All that a seat can see of a game, as numbers from 0 to 1. Seats count from that one."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ..deals.match.progress import Progress
from ..game.card_sets import CARDS, numbers_in
from ..game.cards import SEAT_NUMBERS, Action, Call, Card
from ..game.rules import Rules
from ..game.scoring import MAX_TIES
from ..game.state import State

# How many rows of a part are kept, and how many a seat is shown.
_ALL, _OWN, _SIDES, _SEATS = (1, 1), (4, 1), (2, 2), (4, 4)


class Observer:
    """It keeps one table for the whole game, and each seat is shown its own choice of the cells."""

    def __init__(self, rules: Rules) -> None:
        cards, self._rules = len(rules.cards), rules
        shapes = {  # for whom it has a row, and the length of each
            "hand": (_OWN, cards),  # a 1 for each card that is left in it
            "played": (_SEATS, cards),
            "order": (_ALL, cards),  # how late in the deal each card came
            "trick": (_ALL, cards),  # those on the table
            "points": (_SIDES, 1),  # as a share of the deal's
            "tricks": (_SIDES, 1),  # likewise
            "to_act": (_SEATS, 1),
            "leader": (_SEATS, 1),  # to the first trick
            "trump": (_ALL, 5),  # the suits, and then no-trump
            "turned": (_ALL, cards),
            "passed": (_ALL, 1),
            "doubled": (_SEATS, len(rules.double_multipliers)),
            "declined": (_ALL, 1),  # the share of a side that has let the next double go
            "ties": (_ALL, 1),  # in a row before this deal, as a share of the most allowed
            "score": (_SIDES, 1),  # before this deal, as a share of the target
        }
        sizes = [kept * length for (kept, _), length in shapes.values()]
        self._table = np.zeros(sum(sizes), np.float32)
        self._rows: dict[str, NDArray[np.float32]] = {}
        self.parts: dict[str, slice] = {}
        cells: list[list[int]] = [[], [], [], []]
        for (name, ((kept, shown), length)), end in zip(
            shapes.items(), accumulate(sizes), strict=True
        ):
            start = end - kept * length
            self._rows[name] = self._table[start:end].reshape(kept, length)
            self.parts[name] = slice(len(cells[0]), len(cells[0]) + shown * length)
            for seat, its in enumerate(cells):
                for row in range(seat, seat + shown):
                    its += range(start + row % kept * length, start + (row % kept + 1) * length)
        self._cells: list[NDArray[np.int64]] = [*np.array(cells)]
        self.size = len(cells[0])
        self._places = {card: place for place, card in enumerate(rules.cards)}

    def seen_by(self, seat: int) -> NDArray[np.float32]:
        return self._table.take(self._cells[seat])

    def begin(self, now: Progress) -> None:
        """A new deal."""
        assert now.deal
        rows, names = self._rows, CARDS[self._rules.pack]
        self._table.fill(0)
        for seat, hand in enumerate(now.deal.sets):
            rows["hand"][seat, [self._places[names[card]] for card in numbers_in(hand)]] = 1
        rows["leader"][SEAT_NUMBERS[now.bidding.leader]] = 1
        rows["ties"][0] = now.bidding.ties / MAX_TIES
        rows["score"][:, 0] = np.divide(now.standing.total, self._rules.target)
        self._hear(now)
        self._pass_turn(now)

    def follow(self, before: Progress, action: Action, now: Progress) -> None:
        """After a deal's last card it still shows that deal."""
        assert before.to_act
        seat, has_ended = SEAT_NUMBERS[before.to_act], now.finished is not before.finished
        self._rows["to_act"][seat, 0] = 0
        if isinstance(action, Card):
            position = now.finished.position if has_ended and now.finished else now.position
            assert position
            self._see(seat, self._places[action], position.state)
        else:
            self._hear(now)
        if not has_ended:
            self._pass_turn(now)

    def _pass_turn(self, now: Progress) -> None:
        assert now.to_act
        self._rows["to_act"][SEAT_NUMBERS[now.to_act], 0] = 1

    def _hear(self, now: Progress) -> None:
        rows, bidding = self._rows, now.bidding
        if bidding.trump:
            rows["trump"][0, 4 if bidding.trump is Call.NO_TRUMP else bidding.suit] = 1
        if bidding.turned:
            rows["turned"][0, self._places[bidding.turned]] = 1
        for number, seat in enumerate(bidding.doubled_by):
            rows["doubled"][SEAT_NUMBERS[seat], number] = 1
        rows["passed"][0, 0], rows["declined"][0, 0] = bidding.passed, (bidding.declined or 0) / 2

    def _see(self, seat: int, card: int, after: State) -> None:
        rows, count = self._rows, len(after.played)
        rows["hand"][seat, card], rows["played"][seat, card] = 0, 1
        rows["order"][0, card], rows["trick"][0, card] = count / len(self._places), 1
        if count % 4 == 0:
            side = after.seat & 1
            rows["trick"].fill(0)
            rows["points"][side, 0] = after.points[side] / (self._rules.total_points or 1)
            rows["tricks"][side, 0] = 4 * after.tricks[side] / len(self._places)
