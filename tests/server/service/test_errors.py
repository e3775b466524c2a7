import re
import socket
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from google.protobuf.json_format import ParseDict
from google.rpc.error_details_pb2 import BadRequest, ErrorInfo
from grpc_status import rpc_status

import manille
from manille_service import Client, ServiceError
from manille_service.v1 import solver_pb2 as pb
from manille_service.v1.solver_pb2_grpc import SolverServiceStub
from tests.examples import DEAL, HAND
from tests.processes import run

POSITION = {"deal": {"text": DEAL}, "trump": "TRUMP_HEARTS", "leader": "SEAT_NORTH"}
VIEW = {"hand_text": HAND, "trump": "TRUMP_HEARTS", "leader": "SEAT_NORTH"}


def failure(server, method, request):
    if isinstance(request, dict):
        request = ParseDict(request, getattr(pb, f"{method}Request")()).SerializeToString()
    with grpc.insecure_channel(server.address) as channel, pytest.raises(grpc.RpcError) as call:
        channel.unary_unary(f"/manille.v1.SolverService/{method}")(request)
    return call.value


def position(**changes):
    return {"position": POSITION | changes}


def rules(**switches):
    return position(deal={"text": DEAL, "rules": switches})


@pytest.mark.parametrize(
    ("method", "request_", "field", "code"),
    [
        ("Solve", {}, "position.deal", "invalid_option"),
        ("Solve", b"\xff\xff\xff", "request", "malformed"),
        ("Solve", position(leader=0), "position.leader", "invalid_option"),
        ("Solve", position(trump=0), "position.trump", "invalid_option"),
        ("Solve", position(trump=99), "position.trump", "invalid_option"),
        ("Solve", position(trump="TRUMP_PASS"), "position.trump", "invalid_option"),
        ("Solve", position(trump="TRUMP_OROS"), "position.trump", "invalid_rules"),
        ("Solve", position(play_text="SA"), "position.play_text", "illegal_play"),
        ("Solve", position(play=[{"suit": 1}]), "position.play", "invalid_option"),
        ("Solve", position(doubles=-1), "position.doubles", "invalid_option"),
        ("Solve", position(deal={"text": "K" * 60_000}), "position.deal", "malformed"),
        ("Solve", position() | {"detail": 9}, "detail", "invalid_option"),
        ("Solve", rules(variant="x" * 60_000), "position.deal.rules.variant", "invalid_rules"),
        ("Solve", rules(trick_points=2**30), "position.deal.rules.trick_points", "invalid_rules"),
        ("ChooseTrump", {"deal": {"text": DEAL}}, "leader", "invalid_option"),
        ("SuggestCard", {"view": VIEW, "samples": 100_001}, "samples", "invalid_option"),
        ("SuggestCard", {"view": VIEW, "samples": 0}, "samples", "invalid_option"),
        ("SuggestCard", {"view": VIEW | {"hand_text": "SK"}}, "view.hand_text", "impossible_deal"),
        ("SuggestDouble", {"view": VIEW}, "view.seat", "invalid_option"),
    ],
)
def test_bad_input_names_its_field(server, method, request_, field, code):
    call, info, bad = failure(server, method, request_), ErrorInfo(), BadRequest()
    assert call.code() is grpc.StatusCode.INVALID_ARGUMENT
    for detail in rpc_status.from_call(call).details:
        assert detail.Unpack(info) or detail.Unpack(bad)
    assert (bad.field_violations[0].field, info.reason) == (field, code)
    assert len(call.details()) < 300


def test_a_message_names_a_field_by_its_path_and_a_command_by_its_flag(server):
    dutch = "N:V... A... 9... 8..."
    details = failure(server, "Solve", position(deal={"text": dutch})).details()
    assert "`position.deal.lang=nl`" in details
    assert "--" not in details
    assert "with --lang nl or --lang fr" in run("solve", dutch, "--trump", "S", status=2)[1]
    assert "--lang nl" in run("batch", "-", "--trump", "S", stdin=dutch, status=1)[0]
    assert "--lang" not in run("solve", dutch, "--variant", "`lang`", status=2)[1]


def test_a_message_over_the_limit_is_refused(server):
    call = failure(server, "Solve", position(deal={"text": "K" * 70_000}))
    assert call.code() is grpc.StatusCode.RESOURCE_EXHAUSTED


def test_the_client_raises_the_librarys_error(client):
    view = manille.View.parse(HAND, trump="H", play="CA D7 D8 D9")
    errors = []
    for solver in (manille, client):
        with pytest.raises(manille.IllegalPlayError) as refusal:
            solver.suggest_card(view)
        said = refusal.value.message
        errors.append((str(refusal.value), refusal.value.field, said.id, said.arguments))
    assert errors[0] == errors[1]
    arguments = {"seat": "W", "card": "D9", "fault": "no_deal_fits", "in_trick": "1"}
    assert errors[1][2:] == ("cannot_have_played", arguments)


def test_the_log_has_a_line_a_call_and_no_text_from_requests(start_server):
    server = start_server()
    failure(server, "Solve", position(deal={"text": "x\n2026 method=Forged status=OK"}))
    with Client(server.address) as client:
        nodes = client.solve(manille.Position.parse(DEAL, trump="H")).nodes
    assert [re.sub(r"^\S+ | ms=\S+", "", line) for line in server.log.splitlines()[2:]] == [
        "method=Solve status=INVALID_ARGUMENT nodes=0",
        f"method=Solve status=OK nodes={nodes}",
    ]
    assert server.metric("manille_nodes_total") == nodes > 0
    assert server.metric("manille_calls_total", method="Solve", status="OK") == 1
    assert server.metric("manille_call_seconds_count", method="Solve") == 2


def test_a_server_out_of_reach():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        with Client(address) as client, pytest.raises(ServiceError) as refusal:
            client.list_variants()
        out, err = run("trump", DEAL, "--server", address, status=3)
    assert refusal.value.status == "UNAVAILABLE"
    assert (out, err.count("\n")) == ("", 1)
    assert f"{address} is out of reach" in err


def test_a_switch_that_the_server_does_not_know_is_refused(server):
    request = ParseDict(position(), pb.SolveRequest())
    request.position.deal.rules.MergeFromString(b"\xf8\x07\x01")  # field 127, set to true
    call = failure(server, "Solve", request.SerializeToString())
    assert call.code() is grpc.StatusCode.INVALID_ARGUMENT
    assert "does not know the switch in field 127" in call.details()


def test_what_a_later_server_says_is_not_the_callers_fault():
    known = pb.Variant(rules=pb.Rules.FromString(b"\n\x07manille\xf8\x07\x00"))
    variants = pb.ListVariantsResponse(variants=[known, {"rules": {"variant": "later"}}])
    handlers = {
        name: grpc.unary_unary_rpc_method_handler(lambda *_, reply=reply: reply.SerializeToString())
        for name, reply in (("Solve", pb.SolveResponse(to_play=9)), ("ListVariants", variants))
    }
    service = grpc.method_handlers_generic_handler("manille.v1.SolverService", handlers)
    later = grpc.server(ThreadPoolExecutor(2), [service])
    port = later.add_insecure_port("127.0.0.1:0")
    later.start()
    try:
        with Client(f"127.0.0.1:{port}") as client:
            assert client.list_variants() == (manille.Rules.of("manille"),)
            with pytest.raises(ServiceError, match="later release"):
                client.solve(manille.Position.parse(DEAL, trump="H"))
    finally:
        later.stop(0)


def test_an_item_over_the_limit_does_not_end_its_stream(server):
    requests = {"large": position(deal={"text": "K" * 1_000_000}), "good": position()}
    items = [
        ParseDict({"id": name, "solve": each}, pb.SolveBatchRequest())
        for name, each in requests.items()
    ]
    with grpc.insecure_channel(server.address) as channel:
        replies = {each.id: each for each in SolverServiceStub(channel).SolveBatch(iter(items))}
    assert (replies["large"].error.code, replies["good"].solve.points.ns) == (
        "resource_exhausted",
        33,
    )


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1"])
def test_a_proxy_in_the_environment_is_not_used_for_loopback(server, host):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = {"grpc_proxy": f"http://127.0.0.1:{closed.getsockname()[1]}"}
        env = proxy | {"no_grpc_proxy": "none.invalid"}
        assert "manillen" in run("rules", "--server", f"{host}:{server.port}", env=env)[0]
