"""What each card of a played deal cost."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any, Self, cast

from .._engine.oracle import Oracle
from ..checks import instance, whole_number
from ..deals.dealing.shuffling import MAX_SEED
from ..deals.values.position import Position
from ..deals.values.reader import Reader
from ..errors import AmbiguousError, OptionError
from ..game.bidding import doubling_seats
from ..game.card_sets import CARDS, number_of
from ..game.cards import SEATS, Call, Card, Seat, Sides
from ..game.names import read_language
from ..game.scoring import Outcome
from ..hints.reasons import Motif, Reason
from ..limits import Limits, run_in_order
from ..messages import worded
from ..values import ON_REQUEST, Value
from .explain_loss import explain_loss, lines_to_compare
from .fairness import (
    Glance,
    Judge,
    ReviewedCall,
    ReviewedDouble,
    Shortfall,
    Verdict,
    knowledge_before,
)
from .hint import MAX_SAMPLES
from .par import Par, Rivals, against_par
from .question import Question, Work, ask, frozen_question
from .solve import rank_cards, tricks_left


@dataclass(frozen=True)
class ReviewedPlay(Value):
    """A card as played, the result under best play after it, and all the best cards.

    A card that cost has a `reason`, and `knowable` says whether a better card could be told from
    its player's view. It is None for an ending, and where only a fair review can tell. That adds
    the score that it was expected to give up, the verdict, and the card that the hint prefers.
    """

    seat: Seat
    card: Card
    points: Sides
    score: Sides | None
    loss: int
    score_loss: int | None
    best: tuple[Card, ...]
    fair_loss: float | None = field(default=None, metadata=ON_REQUEST)
    verdict: Verdict | None = field(default=None, metadata=ON_REQUEST)
    fair_best: Card | None = field(default=None, metadata=ON_REQUEST)
    reason: Reason | None = field(default=None, compare=False, metadata=ON_REQUEST)
    knowable: bool | None = field(default=None, compare=False, metadata=ON_REQUEST)


@dataclass(frozen=True)
class PlayerTotal(Value):
    """What one player's cards gave up. Over an evening, the fair figures count calls too."""

    seat: Seat
    loss: int
    score_loss: int | None
    fair_loss: float | None = field(default=None, metadata=ON_REQUEST)
    mistakes: int | None = field(default=None, metadata=ON_REQUEST)


SeatLoss = PlayerTotal  # as the pickles of earlier releases call it


@dataclass(frozen=True)
class Review(Value):
    """`points` and `score` are those of best play from the first lead.

    `winners` has a seat for each finished trick. An ending, or a turned trump, has no `par`.
    Only a fair review has `calls` and `doubles`.
    """

    points: Sides
    score: Sides | None
    plays: tuple[ReviewedPlay, ...]
    winners: tuple[Seat, ...]
    losses: tuple[PlayerTotal, ...]
    par: Par | None
    nodes: int = field(default=0, compare=False)
    calls: tuple[ReviewedCall, ...] = field(default=(), metadata=ON_REQUEST)
    doubles: tuple[ReviewedDouble, ...] = field(default=(), metadata=ON_REQUEST)


@dataclass
class Finished:
    """The parts of one review that are done, so that it can go on where it was stopped."""

    end: Outcome | None = None  # of best play after the last card
    plays: dict[int, tuple[ReviewedPlay, Outcome]] = field(default_factory=dict)  # and before each
    trumps: Rivals = field(default_factory=dict)
    judged: dict[int, tuple[Card, Shortfall]] = field(default_factory=dict)
    calls: tuple[ReviewedCall, ...] | None = None
    whole: Review | None = None


@frozen_question
class ReviewPlay(Question[Review]):
    position: Position
    fair: bool = False
    samples: int = 100
    seed: int = 0
    language: str = "en"

    def __post_init__(self) -> None:
        instance(self.position, Position, "position")
        read_language(self.language)
        if instance(self.fair, bool, "fair"):
            whole_number(self.samples, "samples", 1, MAX_SAMPLES)
            whole_number(self.seed, "seed", 0, MAX_SEED)
            if self.position.deal.is_ending:
                raise OptionError.of("view_of_ending", "deal")

    @classmethod
    def read(cls, reader: Reader, position: Position | None = None) -> Self:
        position = position or Position.read(reader)
        if not reader.typed("fair").get("fair"):
            return cls(position, **reader.typed("language"))
        return cls(position, fair=True, **reader.typed("samples", "seed", "language"))

    def work(self) -> Work:
        return Work(self.position.deal.size, self.samples * self.fair, self.fair)

    def answer(self, limits: Limits) -> Review:
        return self.go_on(Finished(), limits)

    def go_on(self, done: Finished, limits: Limits) -> Review:
        found = _review(self.position, limits, done)
        found = self._judged(found, limits, done) if self.fair else found
        language = read_language(self.language)
        done.whole = found if language == "en" else _in_language(found, language)
        return done.whole

    def _judged(self, exact: Review, limits: Limits, done: Finished) -> Review:
        judge = Judge(self.position, self.samples, self.seed, limits)
        plays = _judged_plays(exact, judge, done.judged)
        done.calls = done.calls or _judged_calls(exact, judge)
        return replace(exact, plays=plays, calls=done.calls, doubles=_judged_doubles(judge))


@frozen_question
class WeighCard(Question[ReviewedPlay]):
    """What one legal card costs with all hands open, and why."""

    position: Position
    card: Card

    def work(self) -> Work:
        return Work(tricks_left(self.position))

    def answer(self, limits: Limits) -> ReviewedPlay:
        state, card = self.position.state, number_of(self.card, self.position.rules.pack, "play")
        with Oracle(state, limits) as oracle:
            return _weigh(self.position, [card], oracle.outcome(state.after(card)), oracle)[0]


def review(
    position: Position,
    *,
    fair: bool = False,
    passed: bool = False,
    turned: Card | None = None,
    samples: int = 100,
    seed: int = 0,
    start: Sides | tuple[int, int] | None = None,
    language: str = "en",
    threads: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> Review:
    """Find what each card played so far cost, and the choice of trump, with all hands open.

    With `fair`, also judge each decision by the hints, from its player's view. That takes a whole
    deal and its whole bidding, to which `passed`, `turned` and `start` can add. With the match
    score at the start, a choice that is better for the match is no mistake. `samples` and `seed`
    are those of the hints, `language` is that of the reasons, and the rest is as for `solve`.

    >>> deal = "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87."
    >>> (lead,) = review(Position.parse(deal, trump="H", play="CA")).plays
    >>> lead.loss, lead.best
    (11, (<Card HT>,))
    """
    position = with_more_facts(position, passed=passed, turned=turned, start=start)
    return ask(ReviewPlay(position, fair, samples, seed, language), timeout, cancel, threads)


def with_more_facts(position: Position, **given: Any) -> Position:
    """A review has ways of its own to give some facts of the bidding. They may not disagree."""
    instance(position, Position, "position")
    facts = {name: fact for name, fact in given.items() if fact not in (None, False)}
    whole = replace(position, **facts) if facts else position
    for name in facts:
        if getattr(position, name) not in (None, False, getattr(whole, name)):
            raise AmbiguousError.of("given_twice", name, name=name)
    return whole


def _judged_plays(
    exact: Review, judge: Judge, judged: dict[int, tuple[Card, Shortfall]]
) -> tuple[ReviewedPlay, ...]:
    limits, count = judge.limits, len(exact.plays)
    limits.progress = lambda: worded("cards_judged", done=len(judged), count=count)
    left = [index for index in range(count) if index not in judged]
    run_in_order(lambda at: judged.setdefault(at, judge.card(at)), left, limits.threads, limits, [])
    return tuple(
        replace(
            play,
            fair_loss=short.loss,
            verdict=short.verdict(play.score_loss or play.loss),
            fair_best=best,
            reason=_the_cause(play.reason, short.reason),
            knowable=short.is_clear if short.reason or play.reason else None,
        )
        for play, (best, short) in zip(
            exact.plays, map(judged.__getitem__, range(count)), strict=True
        )
    )


def _the_cause(with_open_hands: Reason | None, on_the_view: Reason | None) -> Reason | None:
    """What its player could see comes first, unless the cost is that of the all-tricks double."""
    is_sweep = with_open_hands and with_open_hands.motif is Motif.ALL_TRICKS
    return with_open_hands if is_sweep else on_the_view or with_open_hands


def _in_language(review: Review, language: str) -> Review:
    def worded_so(decisions: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(
            replace(each, reason=replace(each.reason, language=language)) if each.reason else each
            for each in decisions
        )

    parts = {name: worded_so(getattr(review, name)) for name in ("plays", "calls", "doubles")}
    return replace(review, **cast(dict[str, Any], parts))


def _judged_calls(exact: Review, judge: Judge) -> tuple[ReviewedCall, ...]:
    if exact.par is None:
        return ()
    trump, passed = judge.position.trump, judge.position.passed
    passes = [judge.call(Call.PASS, has_passed=False, cost=0)] if passed else []
    return (*passes, judge.call(trump, has_passed=passed, cost=exact.par.score_loss))


def _judged_doubles(judge: Judge) -> tuple[ReviewedDouble, ...]:
    start, bidding = judge.position.before(0), judge.position.bidding
    chances = bidding.doubles + bidding.may_double
    if not chances:
        return ()
    with Oracle(start.state, judge.limits) as oracle:
        outcome = oracle.outcome(start.state)
    scores = [bidding.with_doubles(count).stakes.score(outcome) for count in range(chances + 1)]
    judged = []
    for before in range(chances):
        seat, _ = doubling_seats(start.rules, start.leader, before)
        gain = scores[before + 1].margin(seat) - scores[before].margin(seat)
        judged.append(judge.double(before, gain))
    return tuple(judged)


def _review(position: Position, limits: Limits, done: Finished) -> Review:
    """From the last card to the first, so that the outcome after each card is already known."""
    played, count = position.state.played, len(position.played)
    limits.progress = lambda: worded("cards_weighed", done=len(done.plays), count=count)
    with Oracle(position.state.before(0), limits) as oracle:
        limits.check()
        outcome = done.end = done.end or oracle.outcome(position.state)
        for index in reversed(range(count)):
            limits.check()
            if index not in done.plays:
                done.plays[index] = _weigh(position.before(index), played[index:], outcome, oracle)
            _, outcome = done.plays[index]
        nodes = oracle.nodes
    points, score = position.result(outcome)
    plays = tuple([done.plays[index][0] for index in range(count)])
    winners = tuple([SEATS[seat] for seat in position.state.seats[4::4]])
    losses = tuple([_total(seat, plays, score is not None) for seat in SEATS])
    par, par_nodes = against_par(position, outcome, limits, done.trumps)
    return Review(points, score, plays, winners, losses, par, nodes + par_nodes)


def _total(seat: Seat, plays: Sequence[ReviewedPlay], has_score: bool) -> PlayerTotal:
    own = [play for play in plays if play.seat is seat]
    score_loss = sum([play.score_loss or 0 for play in own]) if has_score else None
    return PlayerTotal(seat, sum([play.loss for play in own]), score_loss)


def _weigh(
    position: Position, rest: Sequence[int], after: Outcome, oracle: Oracle
) -> tuple[ReviewedPlay, Outcome]:
    """The first card of `rest`, and the outcome before it."""
    before, outcomes = oracle.outcomes_beside(position.state, rest[0], after)
    pack, seat = position.rules.pack, SEATS[position.state.seat]
    card, values = CARDS[pack][rest[0]], rank_cards(position, outcomes)
    value = next(value for value in values if value.card is card)
    best = tuple([value.card for value in values if not value.loss and not value.score_loss])
    play = ReviewedPlay(seat, card, value.points, value.score, value.loss, value.score_loss, best)
    if not (value.loss or value.score_loss):
        return play, before
    better, knowable = best[0], None
    if not position.deal.is_ending:
        ranked, short = Glance.of(knowledge_before(position), rest[0])
        better = next(CARDS[pack][each] for each in ranked if CARDS[pack][each] in best)
        knowable = short.is_clear if short else None
    if value.score_loss not in (None, value.loss * position.bidding.stakes.multiplier):
        is_ours = values[0].points.of(seat) == position.rules.total_points
        way = "ours" if is_ours else "theirs"
        reason = Reason(Motif.ALL_TRICKS, better, card, is_sure=True, way=way)
    else:
        number = number_of(better, pack, "play")
        lines = lines_to_compare(position, rest, number, outcomes, oracle)
        reason = explain_loss(position, rest[0], number, lines)
    return replace(play, reason=reason, knowable=knowable), before
