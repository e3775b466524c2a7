"""The score sheet, and the one definition of how a match moves on from deal to deal."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...game.bidding import Bidding, bidding_of
from ...game.card_sets import set_of
from ...game.cards import Seat, Sides, Trump
from ...game.rules import Rules, points_in
from ...game.scoring import MAX_TIES, Outcome
from ...messages import Message
from ...values import ON_REQUEST, Value


@dataclass(frozen=True)
class SheetLine(Value):
    """One deal. `turned_points` is what the turned card added for the dealer's side.

    A played deal also has the score of `best_play` with its trump and doubles, and its `par`
    score; where trump is turned, that is the score of best play. `points` is None where a sheet
    gave only a score that does not tell them, and `score` too where the deal is missing.
    `match` counts the matches of an evening. `all_tricks` says that one side took every trick,
    where that doubles the score.
    """

    id: str
    dealer: Seat
    trump: Trump | None
    doubles: int
    after_tie: bool
    points: Sides | None
    score: Sides | None
    turned_points: int
    total: Sides
    best_play: Sides | None
    par: Sides | None
    doubled_by: tuple[Seat, ...] = field(default=(), metadata=ON_REQUEST)
    match: int = field(default=1, metadata=ON_REQUEST)
    all_tricks: bool = field(default=False, compare=False, metadata=ON_REQUEST)


@dataclass(frozen=True)
class ScoreSheet(Value):
    """A line for each of a match's `deals`, and the `total` after the last.

    `winner` is `"ns"` or `"ew"` once a side has reached the `target`, and None until then. Of
    several matches, both are those of the last. `warnings` has a `Message` for all that was passed
    over or is in doubt. `columns` has each heading of a table, and what it was taken for.
    Of a file or records, `variant` names the game that they were scored by.
    """

    deals: tuple[SheetLine, ...]
    total: Sides
    target: int
    winner: str | None
    warnings: tuple[Message, ...] = field(default=(), compare=False, metadata=ON_REQUEST)
    columns: tuple[tuple[str, str], ...] = field(default=(), compare=False, metadata=ON_REQUEST)
    variant: str = field(default="", compare=False, metadata=ON_REQUEST)


class Standing(NamedTuple):
    """A match as it stands before a deal."""

    rules: Rules
    leader: Seat
    ties: int = 0  # in a row, as far as they double the deal
    total: Sides = Sides(0, 0)

    @property
    def winner(self) -> str | None:
        target = self.rules.target
        return "ns" if self.total.ns >= target else "ew" if self.total.ew >= target else None

    def bidding(self, **said: Any) -> Bidding:
        """Of the next deal."""
        return bidding_of(self.rules, self.leader, ties=self.ties, start=self.total, **said)

    def sheet(self, lines: Iterable[SheetLine], warnings: Iterable[Message] = ()) -> ScoreSheet:
        return ScoreSheet((*lines,), self.total, self.rules.target, self.winner, (*warnings,))

    def moved_on(self, ns_points: int) -> "Standing":
        """With the next dealer, and any tie carried."""
        rules = self.rules
        is_carried = 2 * ns_points == rules.total_points and rules.tie_doubles_next
        ties = min(self.ties + 1, MAX_TIES if rules.ties_accumulate else 1) if is_carried else 0
        return self._replace(leader=self.leader.after(), ties=ties)

    def plus(self, seat: Seat, points: int) -> "Standing":
        total = self.total._replace(**{seat.side: self.total.of(seat) + points})
        return self._replace(total=total)

    def with_turned(self, bidding: Bidding) -> "Standing":
        """While a deal is played: a turned card counts at once, unless that would win the match."""
        after = self.plus(bidding.dealer, _turned_points(bidding))
        return self if after.winner else after

    def scored(self, name: str, bidding: Bidding, outcome: Outcome) -> tuple["Standing", SheetLine]:
        """The match after a deal, and that deal's line."""
        rules, dealer, bonus = self.rules, bidding.dealer, _turned_points(bidding)
        score = bidding.stakes.score(outcome)
        after = self.plus(Seat.NORTH, score.ns).plus(Seat.EAST, score.ew)
        if after.winner and self.plus(dealer, bonus).winner:
            bonus = 0  # the card had to wait, and the deal has ended the match
        after = after.plus(dealer, bonus).moved_on(outcome.ns_points)
        return after, sheet_line(
            name,
            bidding,
            points=Sides(outcome.ns_points, rules.total_points - outcome.ns_points),
            score=score,
            turned_points=bonus,
            total=after.total,
            doubled_by=bidding.doubled_by,
            all_tricks=rules.all_tricks_double and outcome.all_tricks,
        )


def _turned_points(bidding: Bidding) -> int:
    rules, turned = bidding.rules, bidding.turned
    return points_in(set_of([turned], rules.pack, "turned"), rules) if turned else 0


def sheet_line(name: str, bidding: Bidding, **result: Any) -> SheetLine:
    return SheetLine(
        id=name,
        dealer=bidding.dealer,
        trump=bidding.trump,
        doubles=bidding.doubles,
        after_tie=bidding.ties > 0,
        best_play=None,
        par=None,
        **result,
    )
