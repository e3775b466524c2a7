"""`PlayGame`, which keeps nothing between calls."""

import json
import re
from random import Random

import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status

import manille
from manille import Game
from manille_service.rpc.messages import read_answer
from manille_service.rpc.positions import write_rules
from manille_service.v1 import solver_pb2 as pb
from manille_service.v1.solver_pb2_grpc import SolverServiceStub
from tests.examples import DEAL, ENDING, first_deals, random_game, random_game_rules
from tests.processes import RPC, fetch

OTHERS = ["SEAT_NORTH", "SEAT_EAST", "SEAT_WEST"]
ENDLESS = pb.PlayGameRequest(
    leader=1,
    seed=1,
    rules={"variant": "botifarra", "target": 10**9},
    computers=[1, 2, 3, 4],
    level=4,
)


@pytest.fixture
def stub(server):
    with grpc.insecure_channel(server.address) as channel:
        yield SolverServiceStub(channel)


def refused(stub, **request):
    with pytest.raises(grpc.RpcError) as call:
        stub.PlayGame(pb.PlayGameRequest(leader=1, seed=1, **request))
    assert call.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    rpc_status.from_call(call.value).details[0].Unpack(info := ErrorInfo())
    return call.value.details(), dict(info.metadata)


@pytest.mark.parametrize("variant", ["manillen", "botifarra", "malilla"])
def test_a_match_is_the_one_that_the_library_plays(stub, client, variant):
    rules, random = manille.Rules.of(variant, target=30), Random(0)
    game = Game.start(rules, seed=2**64 - 1, leader="E")
    asked = {"leader": 2, "rules": write_rules(rules), "seed": game.seed, "computers": OTHERS}
    while game.to_act:
        actions = [str(action) for _, action in game.history]
        reply = read_answer(stub.PlayGame(pb.PlayGameRequest(**asked, actions=actions, level=1)))
        while game.to_act not in ("S", None):
            game = game.act(client.suggest(game.view(), level="easy", seed=game.seed).action)
        assert reply.history == tuple((seat, str(action)) for seat, action in game.history)
        assert (reply.to_act, reply.view, reply.sheet) == (game.to_act, game.view("S"), game.sheet)
        assert reply.actions == tuple(map(str, game.actions))
        game = game.act(random.choice(reply.actions)) if reply.actions else game


def test_it_follows_any_house_rules_with_no_computer(stub):
    random = Random(1)
    for _ in range(10):
        game = random_game(random, random_game_rules(random))
        request = pb.PlayGameRequest(
            leader=1 + "NESW".index(game.leader),
            rules=write_rules(game.rules),
            seed=game.seed,
            actions=[str(action) for _, action in game.history],
        )
        reply = read_answer(stub.PlayGame(request))
        assert (reply.to_act, reply.sheet, reply.view) == (None, game.sheet, game.view("N"))


def test_a_wrong_action_shows_no_card_of_the_computer(stub):
    text, metadata = refused(stub, actions=["H", "DOUBLE"], computers=OTHERS)
    assert text == "action 2: DOUBLE is not allowed: it is North's turn to play a card"
    assert metadata == {
        "id": "turn_to_play", "field": "actions", "in_action": "2", "action": "DOUBLE", "seat": "N"
    }  # fmt: skip
    assert refused(stub, actions=["H", "DOUBLE"])[0] == text  # any of four persons may be asking
    text, _ = refused(stub, actions=["H", "DOUBLE"], computers=[2, 3, 4])
    assert re.findall(r"\b[SHDC][TAKQJ987]\b", text) == [
        *map(str, Game.start(seed=1).act("H").actions)
    ]


def test_the_longest_history_fits_a_request_and_a_longer_one_is_refused(stub, server):
    game = random_game(Random(0), manille.Rules.of("manillen", target=10**9), 5000)
    request = {"leader": 1 + "NESW".index(game.leader), "seed": str(game.seed)}
    request |= {"rules": {"variant": "manillen", "target": 10**9}}
    request |= {"actions": [str(action) for _, action in game.history]}
    assert len(json.loads(fetch(server, f"{RPC}PlayGame", request).data)["history"]) == 5000
    longer = fetch(server, f"{RPC}PlayGame", request | {"computers": [1, 2, 3, 4]})
    assert (longer.status, b"at most 5000" in longer.data) == (400, True)
    assert refused(stub, actions=["H"] * 5001)[1]["id"] == "history_too_long"


def test_a_deadline_and_a_cancellation_stop_it(start_server):
    server = start_server("--workers", 1, "--max-seconds", 1000)
    with grpc.insecure_channel(server.address) as channel:
        call = SolverServiceStub(channel).PlayGame
        pending = call.future(ENDLESS)
        server.wait_for(busy=1)
        pending.cancel()
        server.wait_for(busy=0)
        with pytest.raises(grpc.RpcError) as late:
            call(ENDLESS, timeout=0.3)
        assert late.value.code() is grpc.StatusCode.DEADLINE_EXCEEDED
        server.wait_for(busy=0)


def test_an_app_deals_its_own_cards_to_two_persons_and_two_levels(stub):
    """The computer turns its own card, and the persons theirs."""
    rules, random = manille.Rules.of("malilla", target=70), Random(0)
    deals, game = [], Game.start(rules, deals=[], start=(10, 20))
    asked = {"leader": 1, "rules": write_rules(rules), "start": {"ns": 10, "ew": 20}}
    asked |= {"computers": ["SEAT_EAST"], "level": "LEVEL_EASY"}
    asked |= {"levels": [{"seat": "SEAT_WEST", "level": "LEVEL_QUICK"}]}
    supply, levels = manille.random_deals(rules, seed=9), {"E": "easy", "W": "quick"}
    while not game.sheet.winner:
        if game.needs_deal:
            deals.append(next(supply))
            game = game.deal(deals[-1])
        request = pb.PlayGameRequest(
            **asked,
            deals=[{"text": str(deal)} for deal in deals],
            actions=[str(action) for _, action in game.history],
        )
        reply = read_answer(stub.PlayGame(request))
        for seat, action in reply.history[len(game.history) :]:
            if game.position:
                assert action == str(manille.suggest(game.view(), level=levels[seat]).action)
            game = game.act(action, seat)
        assert (reply.needs_deal, reply.sheet) == (game.needs_deal, game.sheet)
        assert (reply.views, reply.played) == ((game.view("N"), game.view("S")), game.played)
        assert reply.to_act == game.to_act not in levels
        game = game.act(random.choice(reply.actions)) if reply.actions else game
    assert len(deals) > 1 and all(each.turned and each.start for each in game.played)


def test_a_played_deal_is_ready_for_its_review(stub):
    request = pb.PlayGameRequest(
        leader=1,
        rules={"variant": "manille-coinchee"},
        deals=[{"text": DEAL}],
        actions=["PASS", "H", "DECLINE", "DOUBLE"],
        computers=[1, 2, 3, 4],
        level="LEVEL_QUICK",
    )
    reply = stub.PlayGame(request)
    review = stub.ReviewPlay(pb.ReviewPlayRequest(position=reply.played[0], fair=True, samples=2))
    assert [pb.Trump.Name(each.call) for each in review.calls] == ["TRUMP_PASS", "TRUMP_HEARTS"]
    assert (pb.Seat.Name(review.doubles[0].seat), reply.views) == ("SEAT_SOUTH", [])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ENDING, "deal 2: a game needs whole deals"),
        (DEAL.replace("N:K", "N:Q"), "deal 2: the queen of spades"),
        (str(first_deals("botifarra")[0]), "deal 2: "),
    ],
)
def test_an_impossible_deal_is_refused_by_its_place(stub, text, said):
    assert refused(stub, deals=[{"text": DEAL}, {"text": text}])[0].startswith(said)
