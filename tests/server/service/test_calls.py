"""Every RPC gives what the library gives."""

import json
from itertools import count, islice
from random import Random

import grpc
import pytest
from google.protobuf.json_format import MessageToDict, ParseDict

import manille
from manille import Position, View
from manille_service.rpc.messages import read_answer
from manille_service.rpc.positions import write_position, write_view
from manille_service.v1 import solver_pb2 as pb
from manille_service.v1.solver_pb2_grpc import SolverServiceStub
from tests.examples import (
    DEAL,
    ENDING,
    HALF,
    HAND,
    VARIANTS,
    first_deals,
    played_out,
    random_ending,
    random_whole,
    view_of,
    written,
)
from tests.processes import RPC, fetch, output, run

TEXT_POSITION = {"deal": {"text": DEAL}, "trump": "TRUMP_HEARTS", "leader": "SEAT_NORTH"}
TEXT_VIEW = {"hand_text": HAND, "leader": "SEAT_NORTH"}
ITEMS = {
    "solve": {"position": TEXT_POSITION | {"play_text": "CA CT"}},
    "choose_trump": {"deal": {"text": DEAL}, "leader": "SEAT_NORTH"},
    "review_play": {"position": TEXT_POSITION | {"play_text": "CA"}},
    "suggest_card": {"view": TEXT_VIEW | {"trump": "TRUMP_HEARTS"}, "samples": 3},
    "suggest_trump": {"view": TEXT_VIEW, "samples": 3},
    "suggest_double": {"view": TEXT_VIEW | {"trump": "TRUMP_HEARTS", "seat": "SEAT_EAST"}},
    "suggest": {"view": TEXT_VIEW, "samples": 3},
    "list_variants": {},
    "reach": {"position": TEXT_POSITION, "points": 0},
    "estimate": {"position": TEXT_POSITION | {"deal": {"text": HALF}}, "samples": 3},
    "describe_position": {"view": TEXT_VIEW},
    "deal_cards": {"count": 2, "where": "N: H>=4"},
    "score_match": {"leader": "SEAT_EAST", "deals": [{"points": 0}]},
    "play_game": {"leader": "SEAT_EAST", "seed": 1, "actions": ["H"], "computers": ["SEAT_EAST"]},
}


@pytest.fixture
def stub(server):
    with grpc.insecure_channel(server.address) as channel:
        yield SolverServiceStub(channel)


@pytest.mark.parametrize(
    ("deal", "options"),
    [
        (HALF, {"where": "E: S<3 !H9 EW: CT points=20-50"}),
        ("N:R.XVxx..A? ? ? ?", {"lang": "fr", "trump": "C", "play": "TA", "where": "O: T=0"}),
        ("N:K...x x.A.. .xx.. x..x.", {"trump": "S", "taken": "30-23", "leader": "W"}),
        ("N:7x.Kx.7Axx.Qx ? ? ?", {"variant": "malilla", "turned": "DK", "where": "E: H=0"}),
    ],
)
def test_an_estimate(client, deal, options):
    found = client.estimate(deal, samples=5, seed=2, **options)
    assert found == manille.estimate(deal, samples=5, seed=2, **options)
    assert type(found.deals) is int


def test_positions_under_random_switches(client):
    random = Random(0)
    for _ in range(150):
        position = random_ending(random, random.randint(1, 5))
        detail = random.choice(list(manille.Detail))
        assert client.solve(position, detail) == manille.solve(position, detail)
        assert client.describe(position) == manille.describe(position)
        assert client.reach(position, 9) == manille.reach(position, 9)
        assert client.review(position) == manille.review(position)
        assert client.choose_trump(position.deal, "E") == manille.choose_trump(position.deal, "E")


@pytest.mark.parametrize("variant", VARIANTS)
def test_late_hints_and_finished_deals(client, variant):
    random, cards = Random(variant), 4 * len(manille.Rules.of(variant).pack.ranks)
    for left in range(1, 20):
        view = view_of(random_whole(random, variant, cards - left))
        options = {"samples": left, "level": random.choice(list(manille.Level))}
        served, own = (solver.suggest_card(view, **options) for solver in (client, manille))
        assert (served, manille.to_record(served)) == (own, manille.to_record(own))
    finished = random_whole(random, variant, cards)
    assert client.solve(finished) == manille.solve(finished)


def test_the_other_calls(client):
    whole = Position.parse(DEAL, variant="manillen", trump="NT", play="CA", after_tie=True)
    assert client.review(whole) == manille.review(whole)
    assert client.list_variants() == manille.list_variants()
    for view in (View.parse(HAND, known="W: HK"), View.parse(HAND, passed=True)):
        assert client.suggest_trump(view, seed=2**63) == manille.suggest_trump(view, seed=2**63)
    view = View.parse(HAND, variant="manillen", trump="H", seat="S", doubles=2)
    assert client.suggest_double(view) == manille.suggest_double(view)


def test_the_calls_for_a_game(client, stub):
    for view in (View.parse(HAND), View.parse(HAND, variant="manillen", trump="H", seat="E")):
        assert client.describe(view) == manille.describe(view)
    options = {"seed": 2**63, "where": "NS: C>=4", "cards": 6}
    known = {"seat": "SEAT_WEST", "card": {"suit": "SUIT_OROS", "rank": "RANK_NINE"}}
    request = pb.DealCardsRequest(rules={"variant": "botifarra"}, count=3, known=[known], **options)
    dealt = first_deals("botifarra", 3, known="W: O9", **options)
    assert read_answer(stub.DealCards(request)) == dealt
    records = [{"turned": "O9", "points": 0, "id": "é"}, {"turned": "C2", "points": 36}]
    options = {"defaults": {"variant": "manilla", "dealer": "S"}, "start": "3-1"}
    assert client.score_match(records, **options) == manille.score_match(records, **options)
    position = played_out(2, "manille-coinchee")
    records = [{"variant": position.rules, "trump": position.trump, "play": position.played}]
    options = {"fair": True, "defaults": {"samples": 3, "passed": True, "doubles": 1}}
    assert client.review_match(records, **options) == manille.review_match(records, **options)


def test_a_position_of_tricks_alone(stub):
    position = played_out(0)
    tricks = {
        "trump": f"TRUMP_{position.trump.name}",
        "leader": 1,
        "play_text": written(position.played),
    }
    reply = stub.ReviewPlay(ParseDict({"position": tricks}, pb.ReviewPlayRequest()))
    assert read_answer(reply) == manille.review(position)


def test_typed_cards_mean_the_same_as_text(stub):
    ranks = {"north": "TEN", "east": "ACE", "south": "KING", "west": "QUEEN"}
    hands = {seat: [{"suit": "SUIT_SPADES", "rank": f"RANK_{ranks[seat]}"}] for seat in ranks}
    typed, text = (
        stub.Solve(ParseDict({"position": TEXT_POSITION | {"deal": deal}}, pb.SolveRequest()))
        for deal in ({"hands": hands}, {"text": "N:T... A... K... Q..."})
    )
    assert typed == text
    assert MessageToDict(typed.cards[0]) == {"card": hands["north"][0], "points": {"ns": 14}}


def test_a_batch_takes_every_request_and_goes_on_after_a_bad_one(stub):
    bad = [{"id": "empty"}, {"id": "bad", "solve": {"position": {"deal": {"text": "x"}}}}]
    good = [{"id": kind, kind: request} for kind, request in ITEMS.items()]
    items = [ParseDict(item, pb.SolveBatchRequest()) for item in bad + good]
    replies = {reply.id: reply for reply in stub.SolveBatch(iter(items))}
    assert len(replies) == len(items)
    assert replies["empty"].error.code == "invalid_option"
    assert (replies["bad"].error.code, replies["bad"].error.field) == ("malformed", "position.deal")
    for item in items[2:]:
        request = getattr(item, item.id)
        call = getattr(stub, type(request).__name__.removesuffix("Request"))
        assert getattr(replies[item.id], item.id) == call(request)


def test_a_stream_has_no_cap_on_its_length(client):
    ending = Position.parse(ENDING, trump="S")
    answers = client.solve_batch((ending for _ in count()), "value")
    taken = dict(islice(answers, 5000))
    answers.close()
    assert len(taken) == 5000
    assert set(taken.values()) == {manille.solve(ending, "value")}


@pytest.mark.parametrize(
    "words",
    [
        ("solve", DEAL, "--trump", "H", "--detail", "line"),
        ("trump", DEAL, "--variant", "manillen"),
        ("review", DEAL, "--trump", "H", "--play", "CA CT C7 HK"),
        ("hint", "--hand", HAND, "--trump", "H", "--json"),
        ("hint", "--hand", HAND, "--samples", 5),
        ("hint", "--hand", HAND, "--trump", "H", "--ask", "double", "--seat", "E"),
        ("explore", ENDING),
        ("rules",),
    ],
)
def test_the_command_prints_the_same_with_a_server(start_server, words):
    server = start_server()  # the shared one may still count a call that another test cancelled
    assert output(*words, "--server", server.address) == output(*words)
    assert server.metric("manille_calls_total") == 1


@pytest.mark.parametrize("job", ["solve", "trump", "review", "hint", "reach", "estimate"])
def test_batch_prints_the_same_with_a_server(server, job):
    content = output("deal", "--count", 8) + json.dumps({"hand": HAND, "play": "SK D7 D8 D9"})
    words = ("batch", "-", "--job", job, "--trump", "H", "--samples", 2)
    local = run(*words, stdin=content, status=1)
    assert run(*words, "--server", server.address, stdin=content, status=1) == local


@pytest.mark.parametrize(
    ("method", "facts"),
    [
        ("SuggestCard", {"trump": "H"}),
        ("SuggestTrump", {}),
        ("SuggestDouble", {"trump": "H", "seat": "N"}),
        ("Suggest", {"trump": "H"}),
    ],
)
def test_a_brief_hint_has_only_the_action_and_its_reason(server, method, facts):
    view = write_view(manille.View.parse("K.TJ87..AQJ", variant="manillen", **facts))
    request = {"view": MessageToDict(pb.View(**view)), "level": "LEVEL_QUICK"}
    whole, brief = (
        json.loads(fetch(server, RPC + method, request | {"brief": is_brief}).data)
        for is_brief in (False, True)
    )
    expected = {key: whole.get("card", whole)[key] for key in ("action", "reason")}
    assert brief == ({"action": whole["action"], "card": expected} if "card" in whole else expected)


def test_a_chunk_gets_the_replies_of_its_items_together(server):
    heavy = manille.Position(next(manille.random_deals("botifarra")), "O")
    solves = [
        {"position": write_position(each)} for each in (heavy, heavy.play(heavy.legal_cards()[0]))
    ]
    items = [
        {"id": "a", "solve": solves[0]},
        {"id": "b"},
        {"list_variants": {}},
        {"solve": solves[1]},
    ]
    chunks = [items, [], [{"chunk": {"items": items}}], [{"list_variants": {}}] * 65]
    with grpc.insecure_channel(server.address) as channel:
        stream = SolverServiceStub(channel).SolveBatch
        singly = [next(stream(iter([pb.SolveBatchRequest(**each)]))) for each in items]
        sent = [
            pb.SolveBatchRequest(id=str(at), chunk={"items": its}) for at, its in enumerate(chunks)
        ]
        good, empty, nested, long = sorted(stream(iter(sent)), key=lambda reply: reply.id)
    assert [*good.chunk.replies] == singly and singly[1].error.id == "empty_item"
    assert {each.error.id for each in (empty, *nested.chunk.replies, long)} == {"bad_chunk"}
