"""Reviews and the lines that are tried beside a game, in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

import manille
from manille import Position
from tests.browser import LAPTOP, PHONE
from tests.examples import DEAL, evening, played_out, written
from tests.processes import HTTP, output, records
from tests.server.board.steps import (
    acting,
    address,
    assert_shows,
    card,
    cards_in,
    click,
    go_to,
    keys_in,
    lines_in,
    on_boards,
    opened,
    press,
    saved,
    settled,
    shown,
)

GAME = Position.parse(
    trump="H",
    play="SJ SK S8 SQ H9 HT HK H7 DJ DK DT H8 CJ CA C7 C9 "
    "C8 CK HQ S7 D9 HJ D7 D8 SA HA CQ ST CT DA DQ S9",
)
START = Position(GAME.deal, "H")


@on_boards("variant", "manilla", "manille")
def test_a_review_of_pasted_tricks_and_its_saved_replay(
    open_page, browse, serious_faults, variant, tmp_path
):
    position, page = played_out(3, variant), open_page(f"/?variant={variant}")
    page.get_by_label("The cards played").fill(written(position.played))
    page.get_by_label("Trump", exact=True).select_option(position.trump.value)
    click(page, "Review")
    review = manille.review(position, fair=True)
    classes = page.locator(".tricks .play").evaluate_all(
        "all => all.map(each => each.classList[1])"
    )
    assert classes == [play.verdict for play in review.plays]
    expect(page.locator(".chart circle")).to_have_count(len(position.played))
    file = saved(page, "Save the review", tmp_path)
    costliest = max(review.plays, key=lambda play: play.loss)
    expect(page.locator(".moments").first.locator("li > a")).to_contain_text(
        [f"{costliest.seat.name.title()}:"]
    )
    for target, count in ((".tricks a", 6), (".chart a", 10)):
        click(page, page.locator(target).nth(count - 1))
        assert cards_in(page, ".trick") == [*map(str, position.played[count - 2 : count])]
        expect(page.locator(".table")).to_be_in_viewport()
    click(page, card(page, position.played[-1]))
    assert len(cards_in(page, ".seat")) == 1

    replay = browse(file.as_uri())
    replay.locator(".tricks label").nth(5).click()
    replay.keyboard.press("ArrowRight")
    assert cards_in(replay, ".trick > :visible") == [*map(str, position.played[4:7])]
    assert {*cards_in(replay, ".seat li:visible")} == {*map(str, position.played[7:])}
    assert serious_faults(replay) == []


def test_trying_a_line_never_changes_the_game(open_page, tmp_path):
    game = played_out(3)
    page = open_page(address(game, at=20, names="Ann,Bob,Cas,Dee", samples=5))
    before = Position(game.deal, game.trump, played=game.played[:20])
    other = next(each for each in before.legal_cards() if each != game.played[20])
    assert_shows(click(page, card(page, other)), before.play(other))
    expect(page.locator(".moves > .tricks > li > a")).to_have_count(32)
    file = saved(page, "Save the deal", tmp_path)
    record = json.loads(file.read_text())
    assert (record["play"].split(","), record["names"]) == (
        [*map(str, game.played)],
        "Ann,Bob,Cas,Dee",
    )
    click(click(page, "Table of trumps"), "Return to the game")
    expect(click(page, "Change").locator("#play")).to_have_value(record["play"])
    page = opened(click(page, "Manille"), file.read_text())
    expect(page.locator(".seat.W b")).to_have_text("Dee (W)")


def test_a_mistake_can_be_tried_again_with_the_values_hidden(open_page):
    page = open_page(address(Position.parse(DEAL, trump="H", play="CA"), "/review"))
    moment = page.locator(".moments li", has_text="trick 1").first
    click(page, moment.get_by_role("link", name="Try again"))
    expect(page.locator(".note, .star")).to_have_count(0)
    expect(click(page, card(page, "SK")).locator(".prompt")).to_contain_text("Look again")
    expect(click(page, card(page, "HT")).locator(".prompt")).to_contain_text("is best")
    assert shown(click(page, "Play it"), "value") == "33-27"


def test_trying_again_accepts_the_card_that_the_review_recommends(open_page, board):
    plays = manille.review(GAME, fair=True).plays
    slips = [(at, play) for at, play in enumerate(plays) if play.verdict in ("mistake", "lucky")]
    assert any(play.fair_best not in play.best for _, play in slips)
    page = open_page(address(GAME, "/review", at=1))
    expect(page.locator(".comment").get_by_role("img", name="seven of hearts")).to_be_visible()
    for at, advised in [(0, "H7"), *((at, play.fair_best) for at, play in slips)]:
        go_to(page, board + address(GAME, "/review", at=at + 1))
        click(page, page.locator(".comment").get_by_role("link", name="Try again"))
        expect(click(page, card(page, advised)).locator(".right")).to_contain_text("Yes")


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_result_comes_first_and_a_cards_reason_is_beside_the_board(browse, server, viewport):
    page = settled(browse(server.url + address(GAME, "/review"), viewport=viewport))
    for part in (".result", ".moments .reason"):
        expect(page.locator(part).first).to_be_in_viewport()
    click(page, page.locator(".moments li > a:not(.button)").first)
    for part in (".table", ".comment .verdict", ".comment .reason", ".comment a", ".moves"):
        expect(page.locator(part)).to_be_in_viewport()
    assert not re.search(r"[a-z]\.[A-Z]", page.locator("main").inner_text())
    click(click(page, "Start"), page.locator(".why-not a").last)
    worst = manille.solve(START).cards[-1]
    expect(page.locator(".answer")).to_contain_text(f"It cost {worst.score_loss} in score.")
    expect(page.locator(".answer .reason")).to_be_in_viewport()


def test_tried_lines_stay_are_saved_and_can_be_made_the_game_or_deleted(
    open_page, browse, server, tmp_path
):
    page = open_page(address(GAME, at="0", samples=5))
    line = START.play("C9")
    click(page, card(page, "C9"))
    for _ in range(4):
        line = line.play(manille.solve(line).best)
        press(page, "b")
    expect(page.locator(".trial .wins small")).to_have_text(str(manille.describe(line).winners[0]))
    press(page, "Home")
    click(page, card(page, "D9"))
    assert sorted(lines_in(page)) == [1, 5]
    for _ in range(3):
        acting(page, page.go_back)
    expect(page.locator(".trial")).to_have_count(2)

    text = saved(settled(page), "Save the deal", tmp_path).read_text()
    page = opened(settled(browse(server.url)), text)
    assert sorted(lines_in(page)) == [1, 5]
    long = page.locator(".trial").nth(lines_in(page).index(5))
    click(page, long.get_by_role("link", name="Make it the game"))
    assert_shows(page, line)
    assert (keys_in(page)["play"], sorted(lines_in(page))) == (
        ",".join(map(str, line.played)),
        [1, 32],
    )
    short = page.locator(".trial").nth(lines_in(page).index(1))
    assert lines_in(click(page, short.get_by_role("link", name="Delete"))) == [32]
    assert lines_in(press(page, "Home")) == [32]


def test_stepping_through_a_game_does_not_start_its_review_again(browse, board, start_server):
    game = played_out(11, "botifarra")
    if not board.endswith("/site"):
        board = start_server(*HTTP).url  # one process, as `manille board` has
    page = settled(browse(f"{board}/"))
    if board.endswith("/site"):
        page.evaluate("navigator.serviceWorker.ready")
    page.goto(board + address(game, "/review", at="0", samples=1000))  # it must not end first

    def cards_done(least):
        numbers = "|".join(map(str, range(least, 49)))
        progress = page.locator(
            "#pending", has_text=re.compile(rf"\b({numbers}) of 48 cards judged")
        )
        return int(re.search(r"(\d+) of 48", progress.text_content())[1])

    before = cards_done(2)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".trick [data-card]")).to_have_count(1)
    assert cards_done(0) >= before


def test_trying_again_refuses_a_card_that_is_no_better(open_page):
    def as_good(game):
        for at, play in enumerate(manille.review(game, fair=True, samples=10).plays):
            advised = (play.card, play.fair_best, *(play.reason.equals if play.reason else ()))
            if play.verdict == "lucky":
                yield from ((game, at, each) for each in play.best if each not in advised)

    game, at, other = next(each for seed in range(30) for each in as_good(played_out(seed)))
    page = open_page(address(game, "/review", at=str(at), retry=True, samples=10))
    expect(click(page, card(page, other)).locator(".wrong")).to_contain_text("is no better")


def pages_of(page):
    return page.pdf(format="A4").count(b"/Type /Page\n")


def test_a_review_and_puzzles_print_on_few_pages(browse, tmp_path):
    (tmp_path / "evening.csv").write_text(evening(deals=3))
    output("review", tmp_path / "evening.csv", "--html", tmp_path / "evening.html")
    page = browse((tmp_path / "evening.html").as_uri())
    assert pages_of(page) == 1 + page.locator(".replay").count()
    page.emulate_media(media="print")
    expect(page.locator(".button:visible")).to_have_count(0)
    expect(page.locator(".table").first).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    printed = records(output("puzzle", "--count", 6, "--html", tmp_path / "puzzles.html"))
    page.goto((tmp_path / "puzzles.html").as_uri())
    expect(page.locator(".diagram")).to_have_count(6)
    best = page.locator(".problems").last.locator("h2 .chip")
    names = [manille.Card.parse(each.get_attribute("aria-label")) for each in best.all()]
    assert ([*map(str, names)], pages_of(page)) == ([each["best"] for each in printed], 2)
