"""No caller holds up another: the event loop's work is counted, with each request at its limits."""

import asyncio
import sys
import zlib
from base64 import urlsafe_b64encode
from contextlib import closing, suppress
from functools import cache, partial
from itertools import islice
from pathlib import Path
from random import Random
from threading import current_thread
from urllib.parse import urlencode

import grpc
import pytest
from google.protobuf.json_format import ParseDict

import manille
from manille import Position, Rules
from manille._engine.oracle import Oracle
from manille.limits import Limits
from manille.questions.play_game import MAX_ACTIONS
from manille.questions.solve import Solve
from manille_service import Client
from manille_service.core.dispatcher import NODES_IN_PLACE, Dispatcher
from manille_service.core.settings import Settings
from manille_service.rpc.messages import METHODS
from manille_service.v1 import solver_pb2 as pb
from manille_service.web.evenings import MOST_DEALS
from manille_service.web.screens import FILES, SCREENS
from manille_service.web.tree import MOST_LINES
from tests.examples import DEAL, HALF, SLOW, evening, play_on, played_out, written
from tests.processes import HTTP, RPC, Server, fetch, send, until

MOST_CALLS = 4000  # of functions: about a millisecond
ENDLESS_MATCH = Rules.of("manille", target=1_000_000)
GAME = played_out(1, "botifarra")


def padded(text):
    return text.ljust(4000)


@cache
def longest_history():
    game = manille.Game.start(ENDLESS_MATCH, seed=4)
    for _ in range(MAX_ACTIONS):
        game = game.act(game.actions[0])
    return [str(action) for _, action in game.history]


def largest_requests():
    rules = {"variant": "botifarra"}
    deal = {"text": padded(str(GAME.deal)), "rules": rules}
    start = {"trump": f"TRUMP_{GAME.trump.name}", "leader": "SEAT_NORTH"}
    position = start | {"deal": deal, "playText": padded(written(GAME.played[:40]))}
    seat = Position(GAME.deal, GAME.trump, played=GAME.played[:40]).to_play
    hand = {"handText": padded(written(GAME.deal.hand(seat))), "rules": rules}
    view = hand | start | {"playText": position["playText"]}
    hint = {"view": view, "samples": 100_000, "level": "LEVEL_QUICK"}
    match = {"rules": {"target": ENDLESS_MATCH.target}, "leader": "SEAT_NORTH"}
    half = {"deal": {"text": padded(HALF)}, "trump": "TRUMP_HEARTS", "leader": "SEAT_NORTH"}
    return {
        "Solve": {"position": position, "detail": "DETAIL_LINE"},
        "ChooseTrump": {"deal": deal, "leader": "SEAT_NORTH"},
        "ReviewPlay": {"position": position},
        "Reach": {"position": position, "points": 36},
        "Estimate": {"position": half, "where": padded("E: C>=1"), "samples": 100},
        "Suggest": hint,
        "SuggestCard": hint,
        "SuggestTrump": hint | {"view": hand | {"leader": "SEAT_NORTH"}},
        "SuggestDouble": hint | {"view": hand | start | {"seat": "SEAT_NORTH"}},
        "DescribePosition": {"position": position},
        "DealCards": {"rules": rules, "count": 1000},
        "ScoreMatch": match | {"deals": [{"points": 31}] * 4000},
        "PlayGame": match | {"seed": 4, "actions": longest_history()},
        "ListVariants": {},
    }


def largest_addresses():
    start = Position(GAME.deal, GAME.trump, played=GAME.played[:16])
    lines = [written(play_on(start, 20, Random(seed)).played) for seed in range(MOST_LINES - 1)]
    game = {"variant": "botifarra", "deal": GAME.deal, "trump": GAME.trump, "samples": 1}
    study = game | {"play": written(GAME.played), "lines": lines}
    match = {"set": "target=1000000", "seed": 4, "level": "quick"}
    match |= {"actions": ",".join(longest_history())}
    rows = {"row": ["trump=H&points=31", "trump=H&points=29"] * (MOST_DEALS // 2)}
    sheet = evening(deals=MOST_DEALS - 1).encode()
    hand = padded(written(GAME.deal.hand("N")))
    unread = {f"key{number}": "x" for number in range(4000)}
    return {
        "/": study,
        "/review": study,
        "/save/deal": study,
        "/save/review": study,
        "/practise": match,
        "/save/played": match,
        "/match": match | {"number": 1},
        "/save/match": rows,
        "/hint": game | {"deal": "", "hand": hand},
        "/pick": {"variant": "botifarra", "north": hand},
        "/file": {"content": urlsafe_b64encode(zlib.compress(sheet))},
        "/puzzle/new": {"variant": "botifarra", "grade": "easy", "today": "true"},
        **dict.fromkeys(("/games", "/open", "/example", "/random", "/puzzle", *FILES), unread),
    }


def form(*parts, content_type="multipart/form-data; boundary=b"):
    """Each part is a field's name and its value, or a file's content."""
    named = [part if type(part) is tuple else ('file"; filename="f', part) for part in parts]
    head = '--b\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
    body = "".join(head.format(*part) for part in named) + "--b--\r\n"
    return body.encode(), {"Content-Type": content_type}


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("counted")
    (count := folder / "count").write_bytes(bytes(8))
    command = [sys.executable, Path(__file__).with_name("counting.py"), count]
    server = Server(folder / "log", *HTTP, "--max-seconds", 1000, command=command)
    server.count = lambda: int.from_bytes(count.read_bytes(), sys.byteorder)
    for path in FILES:  # what is loaded once is no request's work
        fetch(server, path)
    for method, request in largest_requests().items():
        if method.startswith("Suggest"):
            fetch(server, RPC + method, request)
    yield server
    server.kill()


def work_of(server, request):
    before = server.count()
    return request(), server.count() - before


def test_no_call_is_worked_out_on_the_event_loop(counted):
    requests, work = largest_requests(), {}
    assert requests.keys() == METHODS.keys()
    with grpc.insecure_channel(counted.address) as channel:
        for method, request in requests.items():
            message = ParseDict(request, getattr(pb, f"{method}Request")())
            rpc, data = channel.unary_unary(RPC + method), message.SerializeToString()
            _, work[method, "gRPC"] = work_of(counted, partial(rpc, data))
            reply, work[method, "JSON"] = work_of(
                counted, partial(fetch, counted, RPC + method, request)
            )
            assert reply.status == 200, reply.data
        item = ParseDict({"playGame": requests["PlayGame"]}, pb.SolveBatchRequest())
        stream = channel.stream_stream(f"{RPC}SolveBatch")
        (reply,), work["batch"] = work_of(
            counted, lambda: [*stream(iter([item.SerializeToString()]))]
        )
        assert pb.SolveBatchResponse.FromString(reply).HasField("play_game")
    assert {name: calls for name, calls in work.items() if not 0 < calls < MOST_CALLS} == {}


def test_no_page_is_worked_out_on_the_event_loop(counted):
    addresses, work = largest_addresses(), {}
    assert addresses.keys() == {*SCREENS, *FILES}
    for path, keys in addresses.items():
        address = f"{path}?{urlencode(keys | {'wait': 1}, doseq=True, safe=',')}"
        reply, work[path] = work_of(counted, partial(fetch, counted, address))
        assert reply.status in (200, 303), (path, reply.data)
    upload = form(*[("unread", "x")] * 900, evening(deals=MOST_DEALS - 1) + "\n" * 10**5)
    reply, work["upload"] = work_of(counted, partial(fetch, counted, "/open", *upload))
    assert reply.status in (200, 303), reply.data
    assert {name: calls for name, calls in work.items() if not 0 < calls < MOST_CALLS} == {}


def test_work_that_outlasts_its_estimate_leaves_the_light_lane(start_server):
    server = start_server(*HTTP, "--workers", 1, "--max-seconds", 1000)
    hard = {"deal": "N:? ? ? ?", "variant": "manillen", "set": "must_win=no", "samples": 200}
    with closing(send(server, f"/?{urlencode(SLOW | {'wait': 1})}")):
        until(lambda: server.metric("manille_busy_workers", lane="heavy"))
        with closing(send(server, f"/?{urlencode(hard | {'wait': 1})}")):
            until(lambda: server.metric("manille_queued_calls", lane="heavy"))
            assert server.metric("manille_busy_workers", lane="light") == 0
            with Client(server.address) as client:
                assert client.solve(Position.parse(DEAL, trump="H")).points == (33, 27)


def test_a_search_holds_the_loop_only_for_its_budget_of_nodes():
    """The whole deal would be light work, but each of its searches is stopped in time."""
    rules = Rules.of("manillen", must_win=False)
    needed = {}
    for deal in islice(manille.random_deals(rules), 200):
        question = Solve(Position(deal, "NT"), manille.Detail.LINE)
        needed[question] = question.answer(Limits()).nodes
    for question, nodes in needed.items():
        with Oracle(question.position.state, Limits(nodes=NODES_IN_PLACE)) as oracle:
            with suppress(manille.CancelledError):
                for _ in range(2):
                    oracle.card_outcomes(question.position.state)
            assert oracle.nodes < NODES_IN_PLACE + 200
        if nodes > NODES_IN_PLACE + 200:
            with pytest.raises(manille.CancelledError):
                question.answer(Limits(nodes=NODES_IN_PLACE))
    assert min(needed.values()) < NODES_IN_PLACE < max(needed.values()) / 2


def test_short_work_needs_no_lane_and_longer_work_moves_to_one():
    rules, dispatcher = (
        Rules.of("manillen", must_win=False),
        Dispatcher(Settings(address=None, workers=1)),
    )
    deals = (Position(deal, "NT") for deal in manille.random_deals(rules))
    longer = next(each for each in deals if manille.solve(each).nodes > 2 * NODES_IN_PLACE)

    async def answered(position):
        with dispatcher.call("Solve") as call:
            return await dispatcher.written_answer(
                call, Solve(position), lambda answer: (answer, current_thread().name)
            )

    for position, place in (
        (Position.parse(DEAL, trump="H"), current_thread().name),
        (longer, "light_0"),
    ):
        assert asyncio.new_event_loop().run_until_complete(answered(position)) == (
            manille.solve(position),
            place,
        )


def test_rules_that_allow_no_puzzle_are_refused(server):
    keys = "variant=botifarra&grade=easy&set=card_points=0,0,0,0,0&set=trick_points=0"
    reply = fetch(server, f"/puzzle/new?{keys}")
    assert (reply.status, b"No puzzle" in reply.data) == (400, True)


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        (form(DEAL, DEAL), "one file"),
        (form(DEAL, content_type="multipart/form-data"), "form is damaged"),
        (form(DEAL, content_type="text/plain"), "form is damaged"),
        (form(("names", "x" * 70_000), DEAL), "too many fields"),
        (form(*[("set", "x")] * 2000, DEAL), "too many fields"),
        ((b"no parts", form()[1]), "form is damaged"),
    ],
    ids=["two files", "no boundary", "no form", "a long field", "many fields", "no parts"],
)
def test_a_bad_upload_is_the_callers_fault(server, sent, said):
    reply = fetch(server, "/open", *sent)
    assert (reply.status, said in reply.data.decode()) == (400, True)
