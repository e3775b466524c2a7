"""The library's calls, answered by a service."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from threading import Event
from typing import Any, Self

from manille import (
    Card,
    CardHint,
    Deal,
    Description,
    Detail,
    DoubleHint,
    Level,
    MatchReview,
    Position,
    Reachability,
    Record,
    Review,
    Rules,
    ScoreSheet,
    Seat,
    Solution,
    TrumpHint,
    TrumpTable,
    View,
)
from manille.deals.known import Known
from manille.limits import Limits
from manille.notation.options import Options
from manille.notation.words import read_seat
from manille.questions.any_hint import Hint, hint_for
from manille.questions.card_hint import SuggestCard
from manille.questions.deal_cards import DealCards
from manille.questions.describe import DescribePosition
from manille.questions.double_hint import SuggestDouble
from manille.questions.hint import read_level
from manille.questions.reach import Reach
from manille.questions.review import ReviewPlay
from manille.questions.solve import Solve, read_detail
from manille.questions.trump_hint import SuggestTrump
from manille.questions.trump_table import ChooseTrump
from manille.questions.variants import ListVariants
from manille.records.batch import results_of
from manille.records.jobs import Job
from manille.records.sheets import Match

from .remote import RemoteSolver


class Client:
    """Has the library's calls, with the same results and errors. Safe from any thread.

    `address` is `HOST:PORT`, or several of them as a list or with commas between. `ca_file`
    implies `tls`. The service decides on `threads` and `table_bytes`, so they have no effect.
    """

    def __init__(
        self,
        address: str | Sequence[str] = "localhost:50051",
        *,
        tls: bool = False,
        ca_file: str | os.PathLike[str] | None = None,
        token: str | None = None,
    ) -> None:
        self._remote = RemoteSolver(address, tls, ca_file, token)

    def close(self) -> None:
        """End the connections. Leaving a `with` block does so too."""
        self._remote.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def solve(
        self,
        position: Position,
        detail: Detail | str = "cards",
        *,
        timeout: float | None = None,
        cancel: Event | None = None,
        table_bytes: int | None = None,
        threads: int | None = 1,
    ) -> Solution:
        """As `manille.solve`."""
        return self._remote.ask(Solve(position, read_detail(detail)), Limits(timeout, cancel))

    def choose_trump(
        self,
        deal: Deal,
        leader: Seat | str = "N",
        *,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> TrumpTable:
        """As `manille.choose_trump`."""
        question = ChooseTrump(deal, read_seat(leader, "en", "leader"))
        return self._remote.ask(question, Limits(timeout, cancel))

    def review(
        self,
        position: Position,
        *,
        fair: bool = False,
        passed: bool = False,
        turned: Card | None = None,
        samples: int = 100,
        seed: int = 0,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> Review:
        """As `manille.review`."""
        question = ReviewPlay(position, fair, passed, turned, samples, seed)
        return self._remote.ask(question, Limits(timeout, cancel))

    def reach(
        self,
        position: Position,
        points: int | None = None,
        *,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> Reachability:
        """As `manille.reach`."""
        return self._remote.ask(Reach(position, points), Limits(timeout, cancel))

    def describe(self, subject: Position | View, *, timeout: float | None = None) -> Description:
        """As `manille.describe`."""
        return self._remote.ask(DescribePosition.of(subject), Limits(timeout))

    def deal_cards(
        self,
        variant: str | Rules = "manille",
        count: int = 1,
        *,
        seed: int = 0,
        known: Known = (),
        where: str | Iterable[str] = (),
        cards: int | None = None,
        lang: str = "en",
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> tuple[Deal, ...]:
        """As `manille.deal_cards`."""
        question = DealCards.of(variant, count, seed, known, where, cards, lang)
        return self._remote.ask(question, Limits(timeout, cancel))

    def score_match(
        self,
        records: Iterable[Record | Options],
        *,
        defaults: Options | None = None,
        start: str | tuple[int, int] = (0, 0),
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
        warn: Callable[[str], None] | None = None,
    ) -> ScoreSheet:
        """As `manille.score_match`."""
        limits = Limits(timeout, cancel)
        return Match(records, defaults, start, limits).scored(self._remote, limits, warn)

    def review_match(
        self,
        records: Iterable[Record | Options],
        *,
        fair: bool = False,
        defaults: Options | None = None,
        start: str | tuple[int, int] = (0, 0),
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
        warn: Callable[[str], None] | None = None,
    ) -> MatchReview:
        """A call for the sheet and one for each deal, each with the whole `timeout`."""
        limits = Limits(timeout, cancel)
        match = Match(records, {"fair": fair, **(defaults or {})}, start, limits)
        return match.reviewed(self._remote, limits, warn)

    def suggest(
        self,
        view: View,
        *,
        samples: int = 100,
        seed: int = 0,
        level: Level | str = "strong",
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> Hint:
        """As `manille.suggest`."""
        question = hint_for(view, samples, seed, read_level(level))
        return self._remote.ask(question, Limits(timeout, cancel))

    def suggest_card(
        self,
        view: View,
        *,
        samples: int = 100,
        seed: int = 0,
        level: Level | str = "strong",
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> CardHint:
        """As `manille.suggest_card`."""
        return self._remote.ask(
            SuggestCard(view, samples, seed, read_level(level)), Limits(timeout, cancel)
        )

    def suggest_trump(
        self,
        view: View,
        *,
        samples: int = 100,
        seed: int = 0,
        level: Level | str = "strong",
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> TrumpHint:
        """As `manille.suggest_trump`."""
        return self._remote.ask(
            SuggestTrump(view, samples, seed, read_level(level)), Limits(timeout, cancel)
        )

    def suggest_double(
        self,
        view: View,
        *,
        samples: int = 100,
        seed: int = 0,
        level: Level | str = "strong",
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> DoubleHint:
        """As `manille.suggest_double`."""
        return self._remote.ask(
            SuggestDouble(view, samples, seed, read_level(level)), Limits(timeout, cancel)
        )

    def list_variants(self, *, timeout: float | None = None) -> tuple[Rules, ...]:
        """As `manille.list_variants`."""
        return self._remote.ask(ListVariants(), Limits(timeout))

    def run_batch(
        self,
        records: Iterable[Record | Options],
        job: str = "solve",
        *,
        defaults: Options | None = None,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> Generator[dict[str, Any], None, None]:
        """Each record is a call of its own, with `threads` in flight. Waits out a busy service."""
        work = Job(job, dict(defaults or {}), timeout, self._remote.patient())
        calls = self._remote.calls_in_flight if threads is None else threads
        return results_of(records, work, calls, None, cancel)

    def solve_batch(
        self, positions: Iterable[Position], detail: Detail | str = "cards"
    ) -> Iterator[tuple[int, Solution | Exception]]:
        """Solve over one stream. Gives each position's index with its answer, as they are ready."""
        return self._remote.solve_stream(Solve(each, read_detail(detail)) for each in positions)
