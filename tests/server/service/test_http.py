"""The Connect protocol."""

import json
import subprocess
import sys
from base64 import b64decode

import grpc
import pytest
from google.protobuf.json_format import Parse, ParseDict
from google.rpc.error_details_pb2 import BadRequest, ErrorInfo

from manille_service.rpc.messages import METHODS
from manille_service.rpc.positions import write_position
from manille_service.v1 import solver_pb2 as pb
from manille_service.v1.solver_pb2_grpc import SolverServiceStub
from tests.examples import ENDLESS, HAND, ROOT
from tests.processes import HTTP, RPC, fetch, refusal, run, send, until
from tests.server.service.test_calls import ITEMS, TEXT_POSITION

PROTO = {"Content-Type": "application/proto"}
LONG = pb.SolveRequest(position=write_position(ENDLESS)).SerializeToString()


def error(response):
    """The HTTP status, the code, and the details by their type."""
    body = json.loads(response.data)
    details = {each["type"]: b64decode(each["value"] + "==") for each in body.get("details", ())}
    return response.status, body["code"], details


def test_every_unary_call_answers_as_over_grpc(server):
    methods = {kind.title().replace("_", ""): request for kind, request in ITEMS.items()}
    assert methods.keys() == METHODS.keys()
    with grpc.insecure_channel(server.address) as channel:
        for method, fields in methods.items():
            request = ParseDict(fields, getattr(pb, f"{method}Request")())
            expected = getattr(SolverServiceStub(channel), method)(request)
            assert Parse(fetch(server, RPC + method, fields).data, type(expected)()) == expected
            binary = fetch(server, RPC + method, request.SerializeToString(), PROTO).data
            assert type(expected).FromString(binary) == expected
    with_charset = {"Content-Type": "application/json; charset=utf-8"}
    assert fetch(server, f"{RPC}ListVariants", {}, with_charset).status == 200


@pytest.mark.parametrize(
    ("body", "reason", "field"),
    [
        ({"position": TEXT_POSITION | {"playText": "SA"}}, "illegal_play", "position.play_text"),
        ({"position": TEXT_POSITION | {"dobles": 1}}, "malformed", "request"),
        ({"position": TEXT_POSITION | {"trump": "TRUMP_LATER"}}, "malformed", "request"),
        (b"{", "malformed", "request"),
        (b"\xff", "malformed", "request"),
        (b"5", "malformed", "request"),
        (b"[" * 60_000, "malformed", "request"),
    ],
    ids=range(7),
)
def test_bad_input_has_the_same_details(server, body, reason, field):
    status, code, details = error(fetch(server, f"{RPC}Solve", body))
    assert (status, code) == (400, "invalid_argument")
    assert ErrorInfo.FromString(details["google.rpc.ErrorInfo"]).reason == reason
    assert (
        BadRequest.FromString(details["google.rpc.BadRequest"]).field_violations[0].field == field
    )


def test_limits_deadlines_and_a_closed_connection(start_server):
    server = start_server(*HTTP, "--workers", 1, "--queue-size", 0, "--max-seconds", 1000)
    assert error(fetch(server, f"{RPC}Solve", b" " * 70_000))[1] == "resource_exhausted"
    late = fetch(server, f"{RPC}Solve", LONG, PROTO | {"Connect-Timeout-Ms": "300"})
    assert error(late)[1] == "deadline_exceeded"
    server.wait_for(busy=0)
    connection = send(server, f"{RPC}Solve", LONG, PROTO)
    server.wait_for(busy=1)
    assert error(fetch(server, f"{RPC}Solve", LONG, PROTO))[:2] == (429, "resource_exhausted")
    connection.close()
    server.wait_for(busy=0)
    until(lambda: server.metric("manille_calls_total", method="Solve", status="CANCELLED") == 1)


def test_shutdown_covers_http(start_server):
    server = start_server(*HTTP, "--grace-seconds", 1000, "--max-seconds", 1000)
    connection = send(server, f"{RPC}Solve", LONG, PROTO)
    server.wait_for(busy=1)
    server.process.terminate()
    until(lambda: "shutting down" in server.log)
    assert error(fetch(server, f"{RPC}ListVariants", {}))[:2] == (503, "unavailable")
    server.process.terminate()
    assert server.process.wait() == 0
    assert "Traceback" not in server.log
    connection.close()


def test_only_named_origins_and_local_hosts_may_call(start_server):
    server = start_server(*HTTP, "--allow-origin", "HTTPS://App.example:443/")

    def call(**headers):
        response = fetch(server, f"{RPC}ListVariants", {}, headers)
        return response.status, response.headers["Access-Control-Allow-Origin"]

    assert call(Origin="https://app.example") == (200, "https://app.example")
    assert call(Origin=server.url) == call(Host="localhost:1") == call(Host="[::1]") == (200, None)
    for origin in ("https://other.example", "http://app.example", "null"):
        assert call(Origin=origin) == (403, None)
    for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example"):
        assert call(Host=host) == (403, None)
        assert fetch(server, "/", headers={"Host": host}).status == 403
    asking = {"method": "OPTIONS", "Access-Control-Request-Method": "POST"}
    assert call(Origin="https://app.example", **asking) == (200, "https://app.example")
    assert call(Origin="https://other.example", **asking) == (403, None)
    embedded = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"}
    assert fetch(server, "/", headers=embedded).status == 403
    assert fetch(server, "/", headers=embedded | {"Sec-Fetch-Dest": "document"}).status == 200
    assert "a scheme and a host" in refusal("serve", *HTTP, "--allow-origin", "*")


@pytest.mark.parametrize("words", [["serve", *HTTP], ["board"]])
def test_without_the_extra_it_says_what_to_install(words):
    program = (
        "import sys; sys.modules['uvicorn'] = None; from manille_service.cli import main; main()"
    )
    run = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, text=True)
    assert (run.returncode, 'pip install ".[web]"' in run.stderr) == (2, True)


@pytest.mark.parametrize("variant", ["manille", "manillen", "botifarra", "malilla"])
def test_the_python_example_plays_a_match(server, variant):
    command = [sys.executable, "-I", "-S", ROOT / "examples" / "play.py", server.url, variant]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as player:
        for line in player.stdout:
            if line.startswith("Choose from"):
                print(line.split()[2], file=player.stdin, flush=True)
    assert (player.returncode, line[:7]) == (0, "Won by ")


def test_refusals_that_come_before_the_call_have_their_details_too(start_server):
    server = start_server(*HTTP, env={"MANILLE_TOKEN": "secret"})
    token = {"Authorization": "Bearer secret"}
    replies = {
        (401, "unauthenticated"): fetch(server, f"{RPC}Solve", {}),
        (429, "resource_exhausted"): fetch(server, f"{RPC}Solve", b" " * 70_000, token),
        (504, "timed_out"): fetch(
            server, f"{RPC}Solve", LONG, token | PROTO | {"Connect-Timeout-Ms": "1"}
        ),
    }
    for expected, reply in replies.items():
        status, _, details = error(reply)
        assert (status, ErrorInfo.FromString(details["google.rpc.ErrorInfo"]).reason) == expected
    assert replies[401, "unauthenticated"].headers["WWW-Authenticate"].startswith("Bearer")
    assert json.loads(fetch(server, "/healthz").data) == {"status": "SERVING"}


@pytest.mark.parametrize(
    ("method", "body", "field"),
    [
        ("Solve", {"position": TEXT_POSITION | {"trump": True}}, "position.trump"),
        ("Solve", {"position": TEXT_POSITION | {"leader": 1.9}}, "position.leader"),
        ("DescribePosition", {"view": {"handText": "K..."}}, "view.leader"),
        ("ScoreMatch", {"leader": 1, "deals": [{"points": 3}, {"points": 61}]}, "deals[1].points"),
        ("ScoreMatch", {"leader": 1, "deals": [{"points": 3}, {"trump": 77}]}, "deals[1].trump"),
    ],
)
def test_an_error_has_the_true_path_of_its_field(server, method, body, field):
    _, code, details = error(fetch(server, RPC + method, body))
    (violation,) = BadRequest.FromString(details["google.rpc.BadRequest"]).field_violations
    assert (code, violation.field) == ("invalid_argument", field)


def test_a_hint_that_the_server_cuts_short_says_so(start_server):
    server = start_server("--max-seconds", 0.2)
    words = ("batch", "-", "--job", "hint", "--samples", 100_000, "--server", server.address)
    out, err = run(*words, stdin=json.dumps({"hand": HAND, "trump": "H"}))
    (warning,) = json.loads(out)["warnings"]
    assert (warning["id"], warning["arguments"]["count"]) == ("hint_cut_short", "100000")
    assert "fewer samples" in err
