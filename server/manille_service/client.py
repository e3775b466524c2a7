"""The library's calls, answered by a service."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from copy import copy
from threading import Event
from time import monotonic, sleep
from typing import Any, Self, cast

import grpc

from manille import (
    CardHint,
    Deal,
    Detail,
    DoubleHint,
    Position,
    Record,
    Review,
    Rules,
    Seat,
    Solution,
    TrumpHint,
    TrumpTable,
    View,
)
from manille.checks import whole_number
from manille.dealing import MAX_SEED
from manille.hints.sampling import MAX_SAMPLES
from manille.limits import Limit, check_timeout
from manille.notation.records import Options
from manille.notation.words import read_seat
from manille.questions.batch import results_of
from manille.questions.jobs import Job
from manille.questions.solve import read_detail

from .addresses import Address
from .channels import open_channel
from .errors import ServiceError
from .tokens import checked_token
from .v1 import solver_pb2 as pb
from .v1.solver_pb2_grpc import SolverServiceStub
from .wire.faults import error_from_call, error_from_item
from .wire.results import read_result
from .wire.subjects import write_deal, write_position, write_view
from .wire.values import DETAILS, SEATS

_CANCEL_POLL_SECONDS = 0.01
_BATCH_CALLS_A_REPLICA = 4
_BATCH_PATIENCE_SECONDS = 300.0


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
        texts = address.split(",") if isinstance(address, str) else address
        self._addresses = [Address.parse(text, "server") for text in texts]
        self._metadata = None
        if token is not None:
            self._metadata = (("authorization", f"Bearer {checked_token(token)}"),)
        self._channel = open_channel(self._addresses, tls, ca_file)
        self._stub = SolverServiceStub(self._channel)
        self._patience = 0.0  # how long to keep asking a busy service

    def close(self) -> None:
        self._channel.close()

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
    ) -> Solution:
        return cast(Solution, self._ask("Solve", _solve_request(position, detail), timeout, cancel))

    def choose_trump(
        self,
        deal: Deal,
        leader: Seat | str = "N",
        *,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> TrumpTable:
        seat = SEATS.write(read_seat(leader, "en", "leader"))
        request = pb.ChooseTrumpRequest(deal=write_deal(deal), leader=seat)
        return cast(TrumpTable, self._ask("ChooseTrump", request, timeout, cancel))

    def review(
        self,
        position: Position,
        *,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> Review:
        request = pb.ReviewPlayRequest(position=write_position(position))
        return cast(Review, self._ask("ReviewPlay", request, timeout, cancel))

    def suggest_card(
        self,
        view: View,
        *,
        samples: int = 100,
        seed: int = 0,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> CardHint:
        return cast(CardHint, self._hint("SuggestCard", view, samples, seed, timeout, cancel))

    def suggest_trump(
        self,
        view: View,
        *,
        samples: int = 100,
        seed: int = 0,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> TrumpHint:
        return cast(TrumpHint, self._hint("SuggestTrump", view, samples, seed, timeout, cancel))

    def suggest_double(
        self,
        view: View,
        *,
        samples: int = 100,
        seed: int = 0,
        threads: int | None = None,
        timeout: float | None = None,
        cancel: Event | None = None,
    ) -> DoubleHint:
        return cast(DoubleHint, self._hint("SuggestDouble", view, samples, seed, timeout, cancel))

    def list_variants(self, *, timeout: float | None = None) -> tuple[Rules, ...]:
        return tuple(self._ask("ListVariants", pb.ListVariantsRequest(), timeout, None))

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
        patient = copy(self)
        patient._patience = _BATCH_PATIENCE_SECONDS
        if threads is None:
            threads = _BATCH_CALLS_A_REPLICA * len(self._addresses)
        return results_of(
            records, Job(job, dict(defaults or {}), timeout, patient), threads, None, cancel
        )

    def solve_batch(
        self, positions: Iterable[Position], detail: Detail | str = "cards"
    ) -> Iterator[tuple[int, Solution | Exception]]:
        """Solve over one stream. Gives each position's index with its answer, as they are ready."""
        failures: list[Exception] = []

        def items() -> Iterator[pb.SolveBatchRequest]:
            try:
                for index, position in enumerate(positions):
                    yield pb.SolveBatchRequest(
                        id=str(index), solve=_solve_request(position, detail)
                    )
            except Exception as failure:  # gRPC would log it and cancel the stream
                failures.append(failure)

        replies = self._stub.SolveBatch(items(), metadata=self._metadata)
        try:
            for reply in replies:
                failed = reply.HasField("error")
                yield (
                    int(reply.id),
                    error_from_item(reply.error) if failed else read_result(reply.solve),
                )
        except grpc.RpcError as call:
            raise self._error(call) from None
        finally:
            replies.cancel()
        if failures:
            raise failures[0]

    def _hint(
        self,
        method: str,
        view: View,
        samples: int,
        seed: int,
        timeout: float | None,
        cancel: Event | None,
    ) -> object:
        request = getattr(pb, f"{method}Request")(
            view=write_view(view),
            samples=whole_number(samples, "samples", 1, MAX_SAMPLES),
            seed=whole_number(seed, "seed", 0, MAX_SEED),
        )
        return self._ask(method, request, timeout, cancel)

    def _ask(
        self, method: str, request: object, timeout: float | None, cancel: Event | None
    ) -> Any:
        check_timeout(timeout)
        give_up, pause = monotonic() + self._patience, 0.01
        while True:
            try:
                return read_result(
                    self._call(getattr(self._stub, method), request, timeout, cancel)
                )
            except grpc.RpcError as call:
                error = self._error(call)
            is_busy = isinstance(error, ServiceError) and error.status == "RESOURCE_EXHAUSTED"
            if not is_busy or monotonic() >= give_up:
                raise error
            sleep(pause)
            pause = min(2 * pause, 0.5)

    def _call(self, rpc: Any, request: object, timeout: float | None, cancel: Event | None) -> Any:
        if cancel is None:
            return rpc(request, timeout=timeout, metadata=self._metadata)
        limit = Limit(None, cancel)
        limit.check()
        pending = rpc.future(request, timeout=timeout, metadata=self._metadata)
        try:
            while True:
                try:
                    return pending.result(_CANCEL_POLL_SECONDS)
                except grpc.FutureTimeoutError:
                    limit.check()
        finally:
            pending.cancel()

    def _error(self, call: grpc.RpcError) -> Exception:
        return error_from_call(call, ",".join(map(str, self._addresses)))


def _solve_request(position: Position, detail: Detail | str) -> pb.SolveRequest:
    return pb.SolveRequest(
        position=write_position(position), detail=DETAILS.write(read_detail(detail))
    )
