"""Nothing that a player has done is lost, in a real browser."""

import json
import socket
from contextlib import contextmanager

from playwright.sync_api import expect

import manille
from manille import Deal, Position
from tests.examples import DEAL, HALF, ROOT, played_out
from tests.processes import refusal, start, until
from tests.server.board.steps import (
    QUICKLY,
    acting,
    address,
    card,
    cards_in,
    click,
    go_to,
    opened,
    play_a_card,
    play_the_deal,
    press,
    saved,
    settled,
    shown,
    standing,
)

MATCH = f"/practise?variant=manillen&seed=5&{QUICKLY}"


def into_the_second_deal(page):
    return play_a_card(click(play_the_deal(page), "Next deal"))


@contextmanager
def running_board(*words):
    with start("board", "--no-browser", *words) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()
        assert process.communicate()[1] == ""


def test_a_match_goes_on_when_the_command_is_started_again(browse):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with running_board("--port", port) as board:
        assert board == f"http://127.0.0.1:{port}/"
        page = into_the_second_deal(settled(browse(board + MATCH[1:])))
        before = standing(page)
        assert board in refusal("board", "--no-browser", "--port", port)
    with running_board("--port", port) as board:
        page.goto(board)
        assert standing(click(settled(page), "Play")) == before


def test_the_command_opens_it_on_a_deal(browse):
    with running_board(DEAL, "--trump", "H", "--port", 0) as board:
        assert shown(settled(browse(board)), "value") == "33-27"


def test_back_an_older_tab_and_a_bookmark_all_find_the_match_as_it_stood(open_page, board):
    page = open_page("/puzzle")
    bookmark = go_to(page, board + MATCH).url
    older = page.context.new_page()
    older.goto(bookmark)
    settled(older)
    before = standing(into_the_second_deal(page))
    assert before[0] != "0-0"
    assert acting(page, page.go_back).url.endswith("/puzzle")
    assert standing(acting(page, page.go_forward)) == before
    until(lambda: standing(older) == before)
    assert standing(go_to(older, bookmark)) == before

    taken_back = standing(press(page, "u"))
    assert taken_back != before
    assert standing(go_to(older, older.url)) == taken_back
    older.close()


def test_a_match_saved_in_mid_deal_goes_on_elsewhere(open_page, browse, server, tmp_path):
    page = into_the_second_deal(open_page(MATCH))
    text = saved(page, "Save the match", tmp_path).read_text()
    assert [*map(str, manille.Game.load(text).position.hand("S"))] == cards_in(page, ".seat")
    elsewhere = opened(settled(browse(server.url)), text)
    assert standing(elsewhere) == standing(page)
    assert len(cards_in(play_a_card(elsewhere), ".seat")) == len(cards_in(page, ".seat")) - 1

    # The file is older than what this browser has, which it does not replace.
    further = standing(play_a_card(page))
    assert standing(opened(click(page, "Manille"), text)) != further
    games = click(page, "My games").get_by_role("link", name="Continue")
    assert standing(click(page, games.last)) == further


def test_a_finished_match_keeps_its_result(open_page):
    page = play_the_deal(open_page(f"/practise?variant=manille&set=target%3D1&seed=2&{QUICKLY}"))
    expect(page.locator(".ending.final")).to_be_in_viewport()
    result = shown(page, "total")
    expect(page.get_by_role("link", name="Take back")).to_be_disabled()
    assert shown(click(page, "Same deal again"), "total") == "0-0"
    click(page, "My games")
    expect(page.locator("#kept [data-text=summary]")).to_contain_text(["0-0", result])


def test_a_slip_while_clicking_a_game_in_is_corrected(open_page, tmp_path):
    game = played_out(3)
    page = open_page(address(Position(game.deal, game.trump)))
    for each in game.played[:4]:
        click(page, card(page, each))
    before = Position(game.deal, game.trump, played=game.played[:4])
    click(page, card(page, next(each for each in before.legal_cards() if each != game.played[4])))
    press(page, "ArrowLeft")
    for each in game.played[4:7]:
        click(page, card(page, each))
    record = json.loads(saved(page, "Save the deal", tmp_path).read_text())
    assert record["play"].split(",") == [*map(str, game.played[:7])]


def test_cards_that_were_typed_or_picked_stay(open_page):
    page = open_page()
    page.locator("#deal").fill(DEAL)
    page.locator("#trump").select_option("hearts")
    page.reload()
    expect(settled(page).locator("#deal")).to_have_value(DEAL)
    click(click(click(page, "Analyse"), "Change"), "Pick the cards")
    assert cards_in(page, ".seat.E") == [*map(str, Deal.parse(DEAL).hand("E"))]
    assert shown(click(page, "Analyse"), "value") == "33-27"

    click(page, "Change").locator("#deal").fill(HALF)
    estimate = shown(click(page, "Analyse"), "estimate")
    click(click(page, "Change"), "Pick the cards")
    assert shown(click(page, "Analyse"), "estimate") == estimate


def test_a_match_that_a_browser_kept_with_release_1_2_0_goes_on(browse, server):
    kept = json.loads((ROOT / "tests" / "stored" / "format-3" / "kept.json").read_text())
    page = settled(browse(server.url))
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.reload()
    click(click(settled(page), "Puzzles"), "Play")
    assert shown(page, "total") == "0-4"
    assert cards_in(page, ".seat") == ["S8", "HA", "HK", "DJ", "D9", "D8"]
    expect(click(play_a_card(page), "My games").locator("#kept li")).to_have_count(1)
