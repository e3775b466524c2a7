"""A deal with forgotten cards, solved over the deals that fit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import sqrt
from threading import Event
from typing import NamedTuple, Self, Unpack

from .._engine.oracle import Oracle
from ..checks import instance, whole_number
from ..deals.dealing.dealer import TRIES_A_DEAL
from ..deals.dealing.facts import GONE
from ..deals.dealing.remembered import Remembered
from ..deals.dealing.shuffling import MAX_SEED, seeded
from ..deals.values.options import POSITION_KEYS, Options, keywords
from ..deals.values.position import Position
from ..deals.values.reader import Reader
from ..errors import IllegalPlayError, TimedOutError
from ..game.card_sets import CARDS, NUMBERS, choice_order, has
from ..game.cards import SEAT_NUMBERS, SEATS, Card, Seat, Trump
from ..game.rules import trump_number
from ..limits import Limits, run_in_order
from ..messages import Message, worded
from ..values import ON_REQUEST, Value, when_asked
from .question import Question, Work, ask, frozen_question
from .solve import rank_cards
from .trump_table import Outcomes, par_choice

Points = dict[Card | Trump | None, int]  # of N/S after each choice; None stands for best play

MAX_SAMPLES = 1_000_000
_USUAL_SAMPLES = (*[1000] * 9, 500, 300, 200, 100)  # by the tricks left
# In a sample, a card is named only if its place explains so many times what chance would.
_CLEAR_EFFECT = 15


@dataclass(frozen=True)
class Spread(Value):
    """The points that N/S end with, over the deals that were solved.

    `error` is the standard error of the `mean`. It is 0 if every deal that fits was solved, and
    None if only one of several was.
    """

    least: int
    mean: float
    most: int
    error: float | None


@dataclass(frozen=True)
class CardSpread(Value):
    """After a card, in the share of the deals where it is `legal`; in a share `best`, no card is
    better.
    """

    card: Card
    ns: Spread
    best: float
    legal: float


@dataclass(frozen=True)
class TrumpSpread(Value):
    """With a trump. It is par in the share `best` of the deals; None where trump is turned."""

    trump: Trump
    ns: Spread
    best: float | None


@dataclass(frozen=True)
class KeyPlace(Value):
    """The mean points of N/S in the `share` of the deals where a seat was dealt the key card.

    Only an ending has a place without a seat, for a card that is no longer in play.
    """

    seat: Seat | None
    mean: float
    share: float


@dataclass(frozen=True)
class Estimation(Value):
    """The answer of `estimate`. Of the `deals` that fit, `solved` were tried with open cards.

    `cards` has those that the player on turn is known to hold, best first. Without a trump,
    `trumps` is given instead, best first for the side that names it, and `ns` is that of the
    first. `key_card` is the forgotten card that matters most to `ns`, if any is shown to.
    """

    to_play: Seat | None
    deals: int
    solved: int
    exact: bool
    ns: Spread
    cards: tuple[CardSpread, ...]
    trumps: tuple[TrumpSpread, ...]
    key_card: Card | None
    key_places: tuple[KeyPlace, ...]
    warnings: tuple[Message, ...] = field(default=(), metadata=ON_REQUEST)
    nodes: int = field(default=0, compare=False)


class _Solved(NamedTuple):
    layout: tuple[int, ...]
    points: Points
    best: Sequence[Card | Trump]
    nodes: int


class _Fitting:
    """The deals that fit. With x in the play, their `count` sharpens as they are drawn."""

    def __init__(self, told: Remembered, limits: Limits) -> None:
        self._told, self._limits = told, limits
        self._layouts = told.layouts(limits.check)
        self.count = self._layouts.count

    def shuffled(self, seed: int) -> Iterator[tuple[tuple[int, ...], Sequence[int]]]:
        """Each with its play."""
        kept = 0
        for tried, layout in enumerate(self._layouts.shuffled(seeded(seed)), 1):
            play = self._told.play_in(layout, self._limits.check)
            kept += play is not None
            self.count = -(-self._layouts.count * kept // tried)  # rounded up
            if play is not None:
                yield layout, play
            elif not kept and tried in (self._layouts.count, TRIES_A_DEAL):
                raise IllegalPlayError.of("small_cards_never_fit", "play", tried=f"{tried:,}")

    def must_hold(self, seat: Seat, card: Card) -> bool:
        """Whether the seat was dealt the card in every deal, as far as there is time to tell."""
        if card in self._told.hands[SEAT_NUMBERS[seat]].cards:
            return True
        with suppress(TimedOutError):
            number = NUMBERS[self._told.bidding.rules.pack][card]
            return self._shares[number][SEAT_NUMBERS[seat]] == 1
        return False

    @when_asked
    def _shares(self) -> dict[int, tuple[float, ...]]:
        return self._layouts.shares()


@frozen_question
class Estimate(Question[Estimation]):
    position: Remembered
    samples: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        instance(self.position, Remembered, "position")
        whole_number(self.seed, "seed", 0, MAX_SEED)
        if self.samples is not None:
            whole_number(self.samples, "samples", 1, MAX_SAMPLES)

    @classmethod
    def read(cls, reader: Reader) -> Self:
        return cls(Remembered.read(reader), **reader.typed("samples", "seed"))

    def work(self) -> Work:
        tricks = self.position.size - len(self.position.played) // 4
        return Work(tricks, self.samples or _USUAL_SAMPLES[tricks])

    def answer(self, limits: Limits) -> Estimation:
        deals, solved = _Fitting(self.position, limits), list[_Solved]()
        wanted = min(self.work().samples, deals.count)
        solve = self._with_cards if self.position.bidding.trump else self._with_trumps
        limits.progress = lambda: worded("deals_solved", done=len(solved), count=wanted)
        # In a random order even if all are wanted, so that a run which is cut short is fair.
        drawn = islice(deals.shuffled(self.seed), wanted)
        try:
            threads = min(limits.threads, wanted)
            run_in_order(lambda deal: solve(*deal, limits), drawn, threads, limits, solved)
        except TimedOutError:
            if not solved:
                raise
        return self._summary(_Sample(solved, deals.count), min(wanted, deals.count), deals)

    def _with_cards(self, layout: tuple[int, ...], play: Sequence[int], limits: Limits) -> _Solved:
        position = Position.of(self.position.deal(layout), self.position.bidding, play)
        if position.to_play is None:
            return _Solved(layout, {None: position.points.ns}, (), 0)
        with Oracle(position.state, limits) as oracle:
            values = rank_cards(position, oracle.card_outcomes(position.state))
            points: Points = {each.card: each.points.ns for each in values}
            points[None] = values[0].points.ns
            best = [each.card for each in values if not (each.loss or each.score_loss)]
            return _Solved(layout, points, best, oracle.nodes)

    def _with_trumps(self, layout: tuple[int, ...], _: Sequence[int], limits: Limits) -> _Solved:
        deal, leader = self.position.deal(layout), self.position.bidding.leader
        outcomes, nodes = Outcomes(), 0
        for trump in deal.rules.trumps:
            start = deal.opening(trump_number(deal.rules, trump), leader)
            with Oracle(start, limits) as oracle:
                outcomes[trump, leader] = oracle.outcome(start)
                nodes += oracle.nodes
        par = par_choice(deal, leader, outcomes)
        points: Points = {
            trump: outcome.ns_points for (trump, _leader), outcome in outcomes.items()
        }
        return _Solved(layout, points, par.trumps if par else (), nodes)

    def _summary(self, sample: "_Sample", wanted: int, deals: _Fitting) -> Estimation:
        told, solved = self.position, len(sample.deals)
        is_over = len(told.played) == 4 * told.size
        to_play = None if is_over else SEATS[told.play.seats[-1]]
        trumps = () if told.bidding.trump else self._trumps(sample)
        subject = trumps[0].trump if trumps else None
        key_card, key_places = sample.key_card(subject, CARDS[told.bidding.rules.pack])
        cut_short = worded("estimate_cut_short", done=solved, count=wanted)
        return Estimation(
            to_play=to_play,
            deals=sample.population,
            solved=solved,
            exact=sample.is_whole,
            ns=sample.spread(subject),
            cards=self._cards(sample, to_play, deals) if to_play and not trumps else (),
            trumps=trumps,
            key_card=key_card,
            key_places=key_places,
            warnings=(cut_short,) if solved < wanted else (),
            nodes=sum(deal.nodes for deal in sample.deals),
        )

    def _cards(self, sample: "_Sample", seat: Seat, deals: _Fitting) -> tuple[CardSpread, ...]:
        numbers, found = NUMBERS[self.position.bidding.rules.pack], []
        for card in sorted(numbers, key=lambda card: choice_order(numbers[card])):
            hands = (deal.layout[SEAT_NUMBERS[seat]] for deal in sample.deals)
            legal = len(sample.points(card)) / len(sample.deals)
            if not legal or not all(has(hand, numbers[card]) for hand in hands):
                continue
            if sample.is_whole or deals.must_hold(seat, card):
                found.append(CardSpread(card, sample.spread(card), sample.share_best(card), legal))
        return tuple(sorted(found, key=lambda each: (-_for_side(seat, each.ns), -each.best)))

    def _trumps(self, sample: "_Sample") -> tuple[TrumpSpread, ...]:
        bidding, has_par = self.position.bidding, bool(sample.deals[0].best)
        found = [
            TrumpSpread(trump, sample.spread(trump), sample.share_best(trump) if has_par else None)
            for trump in bidding.rules.trumps
        ]
        return tuple(sorted(found, key=lambda each: -_for_side(bidding.namer, each.ns)))


def _for_side(seat: Seat, spread: Spread) -> float:
    return spread.mean if seat.side == "ns" else -spread.mean


class _Sample(NamedTuple):
    deals: list[_Solved]
    population: int

    @property
    def is_whole(self) -> bool:
        return len(self.deals) == self.population

    def points(self, choice: Card | Trump | None) -> list[int]:
        return [deal.points[choice] for deal in self.deals if choice in deal.points]

    def share_best(self, choice: Card | Trump) -> float:
        return sum(choice in deal.best for deal in self.deals) / len(self.deals)

    def spread(self, choice: Card | Trump | None) -> Spread:
        points = self.points(choice)
        error = 0.0 if self.is_whole else None
        if len(points) > 1:
            unsolved = 1 - len(self.deals) / self.population  # as no deal is drawn twice
            error = sqrt(_squares(points) / (len(points) - 1) / len(points) * unsolved)
        return Spread(min(points), _mean(points), max(points), error)

    def key_card(
        self, choice: Trump | None, cards: dict[int, Card]
    ) -> tuple[Card | None, tuple[KeyPlace, ...]]:
        """The card whose place explains most of the differences between the deals."""
        points = self.points(choice)
        by_place = {card: self._by_place(number, points) for number, card in cards.items()}
        unexplained = {card: sum(map(_squares, its.values())) for card, its in by_place.items()}
        card = min(unexplained, key=lambda card: round(unexplained[card], 6))
        explained, places = _squares(points) - unexplained[card], by_place[card]
        by_chance = 0 if self.is_whole else _CLEAR_EFFECT * _squares(points) / len(points)
        if explained <= by_chance + 1e-6:
            return None, ()
        return card, tuple(
            KeyPlace(None if place == GONE else SEATS[place], _mean(its), len(its) / len(points))
            for place, its in sorted(places.items())
        )

    def _by_place(self, card: int, points: list[int]) -> dict[int, list[int]]:
        found = defaultdict(list)
        for deal, its_points in zip(self.deals, points, strict=True):
            place = 0
            while not has(deal.layout[place], card):
                place += 1
            found[place].append(its_points)
        return found


def _mean(points: list[int]) -> float:
    return sum(points) / len(points)


def _squares(points: list[int]) -> float:
    """The sum of the squared distances from the mean."""
    return sum([each * each for each in points]) - sum(points) ** 2 / len(points)


def estimate(
    deal: str,
    *,
    samples: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
    **options: Unpack[Options],
) -> Estimation:
    """Solve a deal that is only half remembered, over the deals that fit it.

    In `deal` and `play`, x is a card that counts no points, and ? is a hand or the rest of one.
    `where` adds conditions as for `random_deals`. The other keywords are those of `Position.parse`,
    but `trump` may be left out. If more deals fit than `samples`, so many are drawn by the
    `seed`. At the `timeout` it answers from the deals so far.

    >>> found = estimate("N:K.TJxx..AQJ ? Q987..TA.K7 TAJ.AK.Jxx.", trump="H")
    >>> found.deals, found.exact, found.ns.least, found.ns.most
    (9, True, 33, 33)
    """
    given = {"deal": deal, **keywords(options, POSITION_KEYS | {"where"})}
    return ask(Estimate(Remembered.read(Reader(given)), samples, seed), timeout, cancel, threads)
