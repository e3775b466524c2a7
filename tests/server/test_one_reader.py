"""Keywords, flags, records, addresses and messages are read alike."""

import html
import json

import pytest

import manille
from manille import Deal, Game, Position, Rules, View
from manille.limits import Limits
from manille.sheets.evening import Evening
from manille_service.render.pages import evening_page
from tests.examples import DEAL, HAND
from tests.processes import RPC, answer, fetch, output

AFTER_THE_PLAY = "N:...7 9.A.. .98.. 8..9."


def call(server, method, request):
    return json.loads(fetch(server, RPC + method, request).data)


def test_hands_as_they_are_after_the_play(server):
    position = {"deal": {"text": AFTER_THE_PLAY}, "trump": "TRUMP_SPADES", "leader": "SEAT_NORTH"}
    reply = call(server, "Solve", {"position": position | {"play_text": "SK"}})
    parsed = Position.parse(AFTER_THE_PLAY, trump="S", play="SK")
    assert reply["points"]["ns"] == manille.solve(parsed).points.ns == 7


def test_the_diagram_that_the_command_prints(server):
    options = {"variant": "manillen", "trump": "H", "leader": "W", "play": "ST", "doubles": 1}
    flags = [word for key, value in options.items() for word in (f"--{key}", value)]
    diagram, position = output("solve", DEAL, *flags), Position.parse(DEAL, **options)
    assert Position.parse(diagram) == position
    expected = manille.solve(position)
    assert answer("solve", "-", stdin=diagram)["score"] == expected.score._asdict()
    reply = call(server, "Solve", {"position": {"deal": {"text": diagram}}})
    assert reply["score"] == {side: each for side, each in expected.score._asdict().items() if each}


def test_a_seat_that_is_not_to_lead_is_asked_about_a_double(server, client):
    view = View.parse(HAND, variant="manillen", trump="H", seat="E")
    hint = manille.suggest(view, level="quick")
    flags = ("--variant", "manillen", "--trump", "H", "--seat", "E", "--level", "quick")
    assert isinstance(hint, manille.DoubleHint) and client.suggest(view, level="quick") == hint
    assert answer("hint", "--hand", HAND, *flags) == {"id": "1", **manille.to_record(hint)}
    seen = {"hand_text": HAND, "rules": {"variant": "manillen"}, "trump": "TRUMP_HEARTS"}
    seen |= {"leader": "SEAT_NORTH", "seat": "SEAT_EAST"}
    reply = call(server, "Suggest", {"view": seen, "level": "LEVEL_QUICK"})
    assert (reply["action"], reply["double"]["meanScore"]) == (hint.action, hint.mean_score)
    page = fetch(server, f"/hint?hand={HAND}&variant=manillen&trump=H&seat=E&level=quick&wait=1")
    assert "double" in html.unescape(page.data.decode()) and page.status == 200


def test_after_tie_is_one_tie():
    for parse, text in ((Deal.parse, DEAL), (View.parse, HAND)):
        one, other = (
            parse(text, variant="manillen", **tie) for tie in ({"ties": 1}, {"after_tie": True})
        )
        assert (one, hash(one), one.after_tie, other.ties) == (other, hash(other), True, 1)
    hands, rules = Deal.parse(DEAL).hands, Rules.of("manillen")
    assert Deal(hands, rules, ties=1) == Deal(hands, rules, after_tie=True)


def test_a_position_keeps_its_whole_bidding():
    assert Game.start(seed=1).act("PASS").act("H").position.view().passed
    position = Position.parse(DEAL, trump="H", set="trick_points=1", passed=True, start="5-9")
    assert (position.rules.total_points, position.passed) == (68, True)
    assert position.play("HT").view().bidding == position.bidding
    turned = Position.parse(DEAL, variant="manille-muette", turned="HK")
    assert turned.view().known == (("W", turned.turned),)


def test_a_keyword_that_does_not_apply_is_refused():
    with pytest.raises(TypeError, match="'trump'"):
        Deal.parse(DEAL, trump="H")


@pytest.mark.parametrize("all_tricks", [False, True])
def test_every_trick_is_remarked_on_only_where_they_were_taken(all_tricks):
    records = [{"trump": "H", "points": 30}] * 2
    records.append({"trump": "H", "points": 60, "all_tricks": all_tricks})
    defaults = {"variant": "manillen", "set": "ties_accumulate=yes"}
    evening = manille.review_match(records, defaults=defaults)
    assert evening.sheet.total == (240 if all_tricks else 120, 0)
    match, players = (
        Evening(records, defaults, (0, 0), Limits()),
        {seat: seat for seat in manille.Seat},
    )
    page = evening_page(match, evening, None, players, "en")
    assert ("<small>every trick</small>" in page) == all_tricks
