"""A million mixed calls over gRPC and HTTP to two replicas, of which one keeps failing.

That one is killed, frozen and restarted, whole or one process of it. The other lives throughout,
and its memory is watched.
Every answer is compared with the library's.
A tenth of the calls is bad and a twentieth is cancelled. Beside them runs a batch, whose records
must all come back, in order.
"""

import signal
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from itertools import count, cycle, product, takewhile
from random import Random
from threading import Event
from time import sleep
from typing import Any, NamedTuple

import grpc
from google.protobuf.json_format import Parse

import manille
from manille.limits import Limits
from manille.questions.deal_cards import DealCards
from manille.questions.describe import DescribePosition
from manille.questions.hint import SuggestCard
from manille.questions.question import Question
from manille.questions.reach import Reach
from manille.questions.review import ReviewPlay
from manille.questions.score_match import MatchDeal, ScoreMatch
from manille.questions.solve import Solve
from manille.questions.trump_table import ChooseTrump
from manille_service import Client
from manille_service.core.addresses import Address
from manille_service.rpc.channels import open_channel
from manille_service.rpc.messages import method_of, write_answer, write_question
from manille_service.v1 import solver_pb2 as pb

from .measuring import MIB, Row, argument_parser, played_down, positions, report
from .servers import RPC, Server, as_json, post

THREADS = 8
STEPS = 12
BLOWS = [*product(("one process", "the replica"), (signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM))]
_HTTP_SECONDS = 5


class Case(NamedTuple):
    method: str
    binary: bytes
    json: bytes
    answer: Any  # None for a request that must be refused


def _case(question: Question[Any]) -> Case:
    request, answer = write_question(question), write_answer(question, question.answer(Limits()))
    return Case(method_of(question), request.SerializeToString(), as_json(request), answer)


def _cases(seed: int) -> list[Case]:
    asked: list[Question[Any]] = []
    for number, whole in enumerate(positions("manillen", 400, seed)):
        position = played_down(whole, 1 + number % 6)
        ending = position.ending()
        asked += [Solve(ending), Reach(ending)]
        if number % 8 == 2:
            asked.append(SuggestCard(position.view(), 10, 0, manille.Level.QUICK))
            asked += [DescribePosition(ending), DealCards(seed=number)]
        if number % 50 == 1:
            asked += [
                ChooseTrump(ending.deal, ending.leader),
                ReviewPlay(ending),
            ]
            asked.append(SuggestCard(position.view(), 10))
            asked.append(ScoreMatch(ending.leader, deals=(MatchDeal(points=40),)))
    bad = pb.SolveRequest(position=pb.Position(deal=pb.Deal(text="N:K... K... 9... 8...")))
    refused = Case("Solve", bad.SerializeToString(), as_json(bad), None)
    return [*map(_case, asked), *[refused] * (len(asked) // 9)]


def _verdict(case: Case, found: Any) -> str:
    if found != case.answer:
        return "wrong"
    return "refused" if found is None else "right"


class Caller:
    """Over gRPC the channel finds a replica that works. Over HTTP that is the app's own job."""

    def __init__(self, channel: grpc.Channel, servers: list[Server], random: Random) -> None:
        self._channel, self._random = channel, random
        self._connections = [HTTPConnection(each.http, timeout=_HTTP_SECONDS) for each in servers]

    def call(self, case: Case) -> str:
        is_cancelled = self._random.random() < 0.05
        way = self._by_grpc if self._random.random() < 0.5 else self._by_http
        return way(case, is_cancelled)

    def _by_grpc(self, case: Case, is_cancelled: bool) -> str:
        rpc: Any = self._channel.unary_unary(RPC + case.method)
        if is_cancelled:
            pending = rpc.future(case.binary)
            sleep(self._random.random() / 500)
            if pending.cancel():
                return "cancelled"
        try:
            data = pending.result() if is_cancelled else rpc(case.binary)
        except grpc.RpcError as error:
            return _verdict(case, None) if error.code().name == "INVALID_ARGUMENT" else "lost"
        return _verdict(case, getattr(pb, f"{case.method}Response").FromString(data))

    def _by_http(self, case: Case, is_cancelled: bool) -> str:
        self._random.shuffle(self._connections)
        is_json = self._random.random() < 0.2
        for connection in self._connections * 3:
            with suppress(OSError, HTTPException):
                if is_cancelled:
                    connection.request(
                        "POST",
                        RPC + case.method,
                        case.binary,
                        {"Content-Type": "application/proto"},
                    )
                    connection.close()
                    return "cancelled"
                body = (case.json, "json") if is_json else (case.binary, "proto")
                status, data = post(connection, case.method, *body)
                reply = getattr(pb, f"{case.method}Response")
                if status == 200:
                    return _verdict(
                        case, Parse(data, reply()) if is_json else reply.FromString(data)
                    )
                if status == 400:
                    return _verdict(case, None)
            connection.close()
        return "lost"


def _batch(addresses: list[str], ended: Event, seed: int) -> Counter[str]:
    records = [{"deal": str(each.deal), "trump": "H"} for each in positions("manille", 50, seed)]
    expected, sent = list(manille.run_batch(records)), []

    def slowly() -> Any:
        for number in takewhile(lambda _: not ended.wait(0.05), count()):
            sent.append(number)
            yield records[number % 50] | {"id": str(number)}

    with Client(addresses) as client:
        results = enumerate(client.run_batch(slowly(), timeout=5))
        right = sum(each == expected[number % 50] | {"id": str(number)} for number, each in results)
    return Counter({"records sent": len(sent), "right and in order": right})


def _strike(server: Server, blow: signal.Signals, is_whole: bool) -> Server:
    sleep(5)
    children = server.process.children()
    struck = [*children, server.process] if is_whole else children[:1]
    for each in struck:
        each.send_signal(blow)
    if blow is signal.SIGSTOP:
        sleep(15)
        for each in struck:
            each.resume()
    if blow is signal.SIGSTOP or not is_whole:
        return server
    server.process.wait()
    server.__exit__()
    return Server("--processes", "2", "--address", server.address, "--http", server.http)


def main() -> None:
    options = argument_parser(__doc__).parse_args()
    cases, share = _cases(options.seed), int(1_000_000 * options.scale) // (STEPS * THREADS)
    servers = [Server("--processes", "2", "--http", "127.0.0.1:0") for _ in range(2)]
    addresses, ended = [each.address for each in servers], Event()
    channel = open_channel([Address.parse(each, "server") for each in addresses], False, None)

    def some_calls(seed: int) -> Counter[str]:
        caller = Caller(channel, servers, random := Random(seed))
        return Counter(caller.call(random.choice(cases)) for _ in range(share))

    rows: list[Row] = []
    outcomes = Counter(right=0, refused=0, cancelled=0, wrong=0, lost=0)
    with ThreadPoolExecutor(THREADS + 1) as pool:
        batch = pool.submit(_batch, addresses, ended, options.seed)
        try:
            for step, (target, blow) in zip(range(STEPS), cycle(BLOWS)):
                counts = pool.map(some_calls, range(step * THREADS, (step + 1) * THREADS))
                servers[1] = _strike(servers[1], blow, target == "the replica")
                for each in counts:
                    outcomes.update(each)
                memory = sum(each.memory_info().rss for each in servers[0].process.children()) / MIB
                rows.append(
                    {
                        "calls": outcomes.total(),
                        "signal": f"{blow.name} to {target}",
                        **outcomes,
                        "MiB": memory,
                    }
                )
                print(*rows[-1].values(), file=sys.stderr, flush=True)
            ended.set()
            records = batch.result()
        finally:
            ended.set()
            for server in servers:
                server.__exit__()
    report({"Mixed calls": rows, "The batch": [dict(records)]}, options.json)
    sys.exit(bool(outcomes["wrong"] or outcomes["lost"] or len({*records.values()}) > 1))


if __name__ == "__main__":
    main()
