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
from manille.offered import Known, Limits, Options, read_detail, read_seat
from manille.offered.questions import (
    ChooseTrump,
    DealCards,
    DescribePosition,
    ListVariants,
    Match,
    Reach,
    ReviewPlay,
    Solve,
    SuggestCard,
    SuggestDouble,
    SuggestTrump,
    read_level,
)
from manille.offered.records import Job, results_of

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
        return self._remote.ask(Reach(position, points), Limits(timeout, cancel))

    def describe(self, subject: Position | View, *, timeout: float | None = None) -> Description:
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
        limits = Limits(timeout, cancel)
        return self._remote.ask(Match(records, defaults, start, warn, limits).question, limits)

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
        match = Match(records, {"fair": fair, **(defaults or {})}, start, warn, limits)
        return match.reviewed(self._remote, limits)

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
        return self._remote.ask(
            SuggestDouble(view, samples, seed, read_level(level)), Limits(timeout, cancel)
        )

    def list_variants(self, *, timeout: float | None = None) -> tuple[Rules, ...]:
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
