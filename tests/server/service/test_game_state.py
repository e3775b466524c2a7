"""`PlayGame` by its `state`, with `seat`, `table` and claims."""

import json
import re
from collections import Counter
from itertools import islice
from random import Random
from zlib import crc32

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
from tests.examples import DEAL, ROOT, random_game_rules

CARD = r"\b[SHDC][TAKQJ987]\b"


@pytest.fixture
def play(server):
    with grpc.insecure_channel(server.address) as channel:
        call = SolverServiceStub(channel).PlayGame
        yield lambda **request: call(pb.PlayGameRequest(**request))


def refusal(play, **request):
    with pytest.raises(grpc.RpcError) as call:
        play(**request)
    assert call.value.code() is grpc.StatusCode.INVALID_ARGUMENT
    rpc_status.from_call(call.value).details[0].Unpack(info := ErrorInfo())
    return info.metadata["id"], call.value.details()


def sealed(keys, version=1):
    body = bytes([version]) + json.dumps(keys).encode()
    return body + crc32(body).to_bytes(4)


@pytest.mark.parametrize("seed", range(1, 13))
def test_both_ways_give_the_same_match(play, seed):
    random = Random(seed)
    rules = random_game_rules(random)
    setup = {"leader": random.randint(1, 4), "rules": write_rules(rules), "level": "LEVEL_QUICK"}
    setup |= {"computers": random.sample([1, 2, 3, 4], seed % 4), "seed": seed % 2 * seed}
    supply = ({"text": str(deal)} for deal in manille.random_deals(rules, seed=seed))
    now, deals, actions, history, lines, played = play(**setup), [], [], [], [], []
    while True:
        history += now.history
        lines += now.sheet.deals
        played += now.played
        whole = play(**setup, deals=deals, actions=actions)
        assert [[*whole.history], [*whole.sheet.deals], [*whole.played]] == [history, lines, played]
        for field in "to_act view views actions needs_deal state table is_settled".split():
            assert getattr(now, field) == getattr(whole, field), field
        assert (now.sheet.total, now.sheet.winner) == (whole.sheet.total, whole.sheet.winner)
        if now.sheet.winner or len(lines) > 3:
            break
        actions = [turn.action for turn in history]
        if now.needs_deal:
            deals += (more := [*islice(supply, random.randint(1, 2))])
            now = play(state=now.state, deals=more)
        else:
            actions.append("CLAIM" if now.is_settled else random.choice(now.actions))
            now = play(state=now.state, seat=now.to_act, actions=actions[-1:])
    again = play(state=now.state)
    assert not (again.history or again.played or again.sheet.deals)
    assert (again.state, again.views, again.table) == (now.state, now.views, now.table)


def test_a_state_does_not_grow_and_its_table_is_the_description(play):
    now = play(leader=1, seed=5, rules={"variant": "manillen", "target": 10**6})
    sizes = []
    while len(sizes) < 600:
        now = play(state=now.state, actions=now.actions[-1:])
        sizes.append(len(now.state))
        table, view = read_answer(now).table, read_answer(now).view
        told = manille.describe(view)
        cards, lead = [*zip(told.players, view.played, strict=True)], 4 * len(told.winners)
        assert ([*table.trick], [*table.last_trick]) == (cards[lead:], cards[:lead][-4:])
        assert (table.holder, table.points, table.tricks) == (told.holder, told.points, told.tricks)
        assert table.last_winner == (told.winners[-1] if lead else None)
    assert max(sizes[-100:]) < max(sizes[:100]) + 40 < 500


def test_with_neither_seed_nor_deals_it_needs_a_deal(play):
    now = play(leader=1, computers=[2, 4])
    assert now.needs_deal and not (now.to_act or now.views or now.HasField("view"))
    assert refusal(play, leader=1, actions=["H"])[0] == "deal_needed"
    assert play(state=now.state, deals=[{"text": DEAL}]).to_act == pb.SEAT_NORTH


def test_a_seat_acts_only_in_its_turn_and_hears_why_a_card_is_bad(play):
    setup = {"leader": 1, "deals": [{"text": DEAL}]}
    state = play(**setup, actions=["H", "CA"]).state  # which East has to win with the ten
    for way in ({"state": state, "actions": []}, setup | {"actions": ["H", "CA"]}):

        def said(card, way=way, **seat):
            return refusal(play, **way | {"actions": [*way["actions"], card]}, **seat)[1]

        assert "East must follow suit" in said("HQ", seat="SEAT_EAST")
        assert {*re.findall(CARD, said("SK", seat="SEAT_EAST"))} == {"SK", "CT"}
        for card, seat in (
            ("CT", {"seat": "SEAT_SOUTH"}),
            ("C7", {"seat": "SEAT_SOUTH"}),
            ("HQ", {}),
        ):
            assert said(card, **seat).endswith(
                f"{card} is not allowed: it is East's turn to play a card"
            )
    assert refusal(play, state=state, seat=2, actions=["CT", "C7"])[0] == "turn_to_play"
    assert refusal(play, state=state, seat=2, actions=["CLAIM"])[0] == "not_settled"


def test_a_state_has_the_whole_setup(play):
    state = play(leader=1, seed=1).state
    for more in ({"leader": 1}, {"seed": 1}, {"rules": {}}, {"computers": [1]}, {"start": {}}):
        assert refusal(play, state=state, **more)[0] == "beside_state"
    assert refusal(play, state=state, deals=[{"text": DEAL}])[0] == "no_deal_needed"
    assert refusal(play, seed=1)[0] == "missing"


def test_a_damaged_or_newer_state_is_refused(play):
    state = play(leader=1, seed=1, actions=["H"]).state
    for place in range(len(state)):
        flipped = state[:place] + bytes([state[place] ^ 1 << place % 8]) + state[place + 1 :]
        for damaged in (flipped, state[: place or -1]):
            assert refusal(play, state=damaged)[0] == "state_damaged"
    assert refusal(play, state=sealed({}, version=2))[0] == "saved_game_too_new"


def test_an_edited_state_is_a_legal_game_or_is_refused(play):
    keys = json.loads(play(leader=1, seed=1, actions=["H"], computers=[1], level=2).state[1:-4])
    values = [None, True, -1, 3, 10**30, 1.5, "", "S", [], ["SA"], [[]], {}, {"N": []}, {"ns": 999}]
    edits = [keys | {key: value} for key in keys for value in values]
    edits += [{key: keys[key] for key in keys if key != gone} for gone in keys]
    outcomes = Counter()
    for edited in (*edits, *values):
        try:
            now = read_answer(play(state=sealed(edited)))
        except grpc.RpcError as error:
            outcomes[error.details()] += 1
        else:
            outcomes["legal"] += 1
            assert Game.start(now.view.rules, deals=[now.state.game.progress.deal]).actions
    assert outcomes.keys() == {"legal", "the state is damaged: send it exactly as it came"}


@pytest.mark.parametrize("variant", ["malilla", "manilla", "manille-muette"])
def test_the_computer_turns_each_card_as_often_without_a_seed(play, variant):
    places = Counter()
    for deal in islice(manille.random_deals(variant, seed=3), 400):
        setup = {"leader": 1, "rules": {"variant": variant}, "computers": [4], "level": 1}
        turned = play(**setup, deals=[{"text": str(deal)}]).history[0].action
        places[[*map(str, deal.hand("W"))].index(turned)] += 1
    expected = 400 / deal.size
    assert len(places) == deal.size
    assert sum((count - expected) ** 2 / expected for count in places.values()) < 28  # p = 0.001


@pytest.mark.parametrize("name", ["seeded", "own-deals"])
def test_a_stored_state_goes_on_as_its_saved_game_does(play, name):
    game = Game.load((ROOT / f"tests/stored/format-4/{name}.json").read_bytes())
    now = play(state=(ROOT / f"tests/stored/format-5/{name}.state").read_bytes())
    while game.to_act:
        reply = read_answer(now)
        assert (reply.view, reply.sheet.total) == (game.view(), game.sheet.total)
        now, game = play(state=now.state, actions=now.actions[:1]), game.act(game.actions[0])
    assert read_answer(now).sheet.deals == game.sheet.deals[-1:]
