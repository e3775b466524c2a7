"""Two tabs, second thoughts and other browsers: a match or a study stays whole."""

import json
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

import manille
from manille import Position
from manille.limits import Limits
from manille_service.web.screens import reply_to
from manille_service.web.visit import Visit
from tests.examples import DEAL, ENDING, HALF, ROOT, played_out
from tests.processes import HTTP, until
from tests.server.board.steps import (
    QUICKLY,
    acting,
    address,
    beside,
    card,
    cards_in,
    click,
    game_in,
    go_to,
    lines_in,
    link_in,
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
GAME = played_out(3)
OTHER_LEADS = [each for each in GAME.before(0).legal_cards() if each != GAME.played[0]]
START = Position.parse(DEAL, trump="H")
_DEAF = "Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} })"


def names_in(page):
    return page.locator("#kept input").evaluate_all("all => all.map(each => each.value)")


def test_a_tab_that_has_not_heard_catches_up_and_saves_the_present(browse, server, tmp_path):
    page = play_a_card(settled(browse(server.url + MATCH)))
    page.context.add_init_script(_DEAF)
    older = beside(page)
    before, later = standing(older), standing(play_a_card(play_a_card(page)))
    assert standing(older) == before
    game = manille.Game.load(saved(older, "Save the match", tmp_path).read_text())
    assert [*map(str, game.position.hand("S"))] == later[2]
    assert standing(click(older, older.locator("a.card").last)) == later
    expect(older.locator("#notice")).to_contain_text("changed in another tab")
    expect(click(older, "My games").locator("#kept li")).to_have_count(1)


def test_another_tab_follows_a_study(browse, server):
    page = settled(browse(server.url + address(GAME, at="0", samples=5)))
    other = beside(page)
    click(page, card(page, OTHER_LEADS[0]))
    until(lambda: lines_in(other) == [1])


def test_a_tab_catches_up_with_what_it_heard_while_it_was_loading(browse, server):
    page, held = play_a_card(settled(browse(server.url + MATCH))), []
    other = beside(page)
    other.route("**/practise?*", lambda route: held.append(route), times=1)
    with other.expect_request("**/practise?*"):
        play_a_card(page)
    later = standing(play_a_card(page))
    held[0].continue_()
    until(lambda: standing(other) == later)


def test_a_saved_match_keeps_its_level_and_its_pace(open_page, browse, server, tmp_path):
    page = click(open_page("/practise?variant=manillen&seed=5&level=easy"), "at once")
    elsewhere = opened(
        settled(browse(server.url)), saved(page, "Save the match", tmp_path).read_text()
    )
    expect(elsewhere.locator("main nav [aria-current]")).to_have_text(["easy", "at once"])


def test_a_match_that_is_forgotten_stays_gone(open_page, board):
    page = open_page(MATCH)
    bookmark, forget = page.url, click(page, "My games").locator("#kept button")
    forget.dblclick()
    expect(forget).to_have_text("Forget it for good?")
    forget.click()
    expect(page.locator("#kept li")).to_have_count(0)
    expect(click(page, "Play").get_by_role("button", name="Begin")).to_be_visible()
    expect(go_to(page, bookmark).locator("#notice")).to_contain_text("not in this browser")
    expect(page.locator("#kept li")).to_have_count(0)


def test_a_look_at_another_trump_loses_neither_play(open_page, tmp_path):
    other = next(each for each in GAME.rules.trumps if each != GAME.trump)
    lead, line, *_ = OTHER_LEADS
    page = open_page(address(GAME, "/review", at="0", samples=5))
    click(click(page, card(page, line)), "Table of trumps")
    click(click(page, page.locator(f'[data-cell="{other}N"]')), card(page, lead))
    record = json.loads(saved(page, "Save the deal", tmp_path).read_text())
    assert (record["play"], record["lines"]) == (",".join(map(str, GAME.played)), [str(line)])
    click(click(page, "Table of trumps"), page.locator(f'[data-cell="{GAME.trump}N"]'))
    assert (page.locator(".moves > .tricks > li > a").count(), lines_in(page)) == (32, [1])

    opened(click(page, "Manille"), json.dumps(record))
    click(click(page, "Table of trumps"), page.locator(f'[data-cell="{other}N"]'))
    assert cards_in(page, ".trick") == [str(lead)]


def mended_games():
    """A game of twelve cards with another sixth card, and how many then stay legal."""
    for seed in range(100):
        game = played_out(seed).before(12)
        for other in (each for each in game.before(5).legal_cards() if each not in game.played):
            mended = game.before(5).play(other)
            for each in game.played[6:]:
                if each not in mended.legal_cards():
                    break
                mended = mended.play(each)
            yield game, mended.played


@pytest.mark.parametrize("count", [12, 8])
def test_the_later_cards_stay_while_they_are_legal(browse, server, count):
    game, cards = next(each for each in mended_games() if len(each[1]) == count)
    page = settled(browse(server.url + address(game.before(11))))
    assert shown(page, "mode") == "Recording"
    click(page, card(page, game.played[11]))
    for _ in range(7):
        press(page, "ArrowLeft")
    assert game_in(click(page, card(page, cards[5]))) == [*map(str, cards)]
    assert lines_in(page) == [7] * (count < 12)
    assert game_in(click(page, "Undo")) == [*map(str, game.played)]
    assert shown(click(page, "Try a line"), "mode") == "Trying a line"
    assert (game_in(click(page, card(page, cards[5]))), lines_in(page)) == (
        [*map(str, game.played)],
        [1],
    )


def test_an_ending_that_is_played_out_opens_at_its_review(browse, server):
    ending = Position.parse(ENDING, trump="H")
    for each in manille.solve(ending, "line").line:
        ending = ending.play(each)
    assert "at=" not in settled(browse(server.url + address(ending))).url


def test_one_of_three_lines_is_deleted_and_brought_back(open_page):
    lines = ["HT,H9,S7", "HT,H9,S8", "HT,HQ"]
    page = open_page(address(START.play("CA"), lines=lines))
    values = [manille.solve(Position.parse(DEAL, trump="H", play=each)).points for each in lines]
    shown_values = page.locator("[data-is=line-value]")
    expect(shown_values).to_have_text(["{}-{}".format(*each) for each in values])
    expect(page.locator('[data-trick="1"] > .trial .trial')).to_have_count(2)
    assert lines_in(click(page, page.get_by_role("link", name="Delete").first)) == [3, 1]
    assert lines_in(click(page, "Undo")) == [3, 1, 1]
    assert lines_in(click(page, "Redo")) == [3, 1]


def test_the_same_deal_again_can_be_undone(open_page):
    page = play_the_deal(open_page(MATCH))
    end = standing(page)
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()
    assert shown(click(page, "Same deal again"), "total") == "0-0"
    click(page, page.locator(".choices a").first)
    assert standing(click(click(page, "Undo"), "Undo")) == end
    expect(click(page, "Review").get_by_role("heading", level=1)).to_have_text("Deal 1")
    click(page, page.locator(".turn a.card").last)
    tried = lines_in(click(press(page, "Home"), page.locator(".turn a.card").first))
    assert standing(click(page, "Return to the match")) == end
    click(click(page, "Next deal"), "Review the match")
    assert lines_in(click(page, "Deal 1")) == tried != []


def test_a_note_is_kept_saved_and_in_the_saved_review(open_page, tmp_path):
    text, aside = "Why <b>this</b>?\n=1+1 & more", "Only here"
    page = open_page(address(GAME, "/review", at=2, samples=5))
    page.locator("#note").fill(text)
    acting(page, page.locator("#note").blur)
    click(press(page, "Home"), card(page, OTHER_LEADS[0]))
    page.locator("#note").fill(aside)
    page.get_by_role("link", name="Start").click()  # which must not lose it
    expect(page.locator(".trick [data-card]")).to_have_count(0)
    expect(page.locator(".noted")).to_contain_text([text, aside])
    review = saved(page, "Save the review", tmp_path).read_text()
    assert "Why &lt;b&gt;this&lt;/b&gt;?" in review and aside in review
    assert "Why" not in page.url + link_in(page)
    deal = saved(page, "Save the deal", tmp_path).read_text()
    assert json.loads(deal)["card_notes"][0] == f"{GAME.played[0]},{GAME.played[1]}: {text}"


def typing_a_note(page):
    click(page, card(page, "CA")).locator("#note").press_sequentially("Too greedy")
    return page


def test_back_saves_a_note_that_is_being_typed(open_page):
    page = typing_a_note(open_page(address(START)))
    page.go_back()
    expect(page.locator(".trick [data-card]")).to_have_count(0)
    expect(page.locator(".noted")).to_contain_text("Too greedy")


@pytest.mark.parametrize("milliseconds", [0, 300])
def test_a_click_that_leaves_a_note_counts_however_long_it_takes(browse, server, milliseconds):
    page = typing_a_note(settled(browse(server.url + address(START))))
    card(page, "CT").click(position={"x": 9, "y": 20}, delay=milliseconds)
    expect(page.locator(".trick [data-card]")).to_have_count(2)
    expect(page.locator(".noted")).to_contain_text("Too greedy")

    settled(page).locator("#note").fill("Never mind")
    page.get_by_role("button", name="Undo").click(delay=milliseconds)
    expect(page.get_by_role("button", name="Redo")).to_be_enabled()
    assert (game_in(page), page.locator("#note").input_value()) == (["CA", "CT"], "")


def test_a_note_that_is_being_typed_outlasts_a_reload_and_its_tab(browse, server):
    first = typing_a_note(settled(browse(server.url + address(START))))
    expect(acting(first, first.reload).locator("#note")).to_have_value("Too greedy")
    page, here = first.context.new_page(), first.url
    first.close()
    page.goto(here)
    expect(press(settled(page), "Tab").locator(".noted")).to_contain_text("Too greedy")
    expect(click(page, "Undo").locator("#note")).to_have_value("")


def test_a_note_that_was_undone_does_not_come_back_as_a_draft(browse, server):
    page = settled(browse(server.url + address(GAME, samples=5)))
    first = page.url
    page.locator("#note").fill("Never mind")
    assert click(press(page, "Tab"), "Undo").url == first
    expect(page.locator("#note")).to_have_value("")


def test_only_a_copied_link_has_the_position(open_page, browse):
    page = open_page(address(START, names="Ann,Bob,Cas,Dee"))
    click(page, card(page, "CA"))
    assert not any(each in page.url for each in ("CA", "Ann", "AQJ"))
    expect(settled(browse(page.url)).locator("#notice")).to_contain_text("use Copy link")
    assert cards_in(settled(browse(link_in(page))), ".trick") == ["CA"]


def test_a_change_of_the_names_keeps_the_lines_and_another_deal_is_another_study(open_page):
    page = click(open_page(address(START.play("CA"), lines="HT")), "Change")
    page.get_by_text("More", exact=True).click()
    page.locator("#names").fill("Ann,Bob,Cas,Dee")
    assert lines_in(click(page, "Analyse")) == [1]
    expect(page.locator(".seat.W b")).to_have_text("Dee (W)")
    click(page, "Change").locator("#deal").fill(str(GAME.deal))
    page.locator("#play").fill("")
    assert lines_in(click(page, "Analyse")) == []
    expect(click(page, "My games").locator("#kept li")).to_have_count(2)


def test_my_games_never_shows_an_empty_list_first(open_page):
    page = open_page(MATCH)
    page.evaluate("""() => new MutationObserver((_, observer) => {
        if (!document.querySelector("#kept")) return;
        window.firstCount = document.querySelectorAll("#kept li").length;
        observer.disconnect();
    }).observe(document.body, { childList: true, subtree: true })""")
    assert click(page, "My games").evaluate("firstCount") == 1


def test_a_name_is_kept_without_leaving_its_field(browse, server):
    page = click(settled(browse(server.url + MATCH)), "My games")
    other = beside(page)
    page.locator("#kept input").press_sequentially("Friday")
    expect(other.locator("#kept input")).to_have_value("Friday")
    assert names_in(acting(page, page.reload)) == ["Friday"]


def test_all_my_games_go_elsewhere_in_one_file(open_page, board, browse, server, tmp_path):
    page = play_a_card(open_page(MATCH))
    match = standing(page)
    click(go_to(page, board + address(START.play("CA"), lines="HT")), "My games")
    page.locator("#kept input").first.fill("Friday <b>")
    page.keyboard.press("Enter")
    with beside(page) as other:
        assert names_in(other) == ["Friday <b>", ""]
    text = saved(page, "Save all as one file", tmp_path).read_text()
    elsewhere = settled(browse(server.url))
    for _ in range(2):
        assert names_in(opened(click(elsewhere, "Manille"), text)) == ["Friday <b>", ""]
    assert lines_in(click(elsewhere, elsewhere.get_by_role("link", name="Continue").first)) == [1]
    assert standing(click(elsewhere, "Play")) == match
    click(elsewhere, "Manille").locator("#file").set_input_files(
        {"name": "cut", "mimeType": "", "buffer": text[:-9].encode()}
    )
    elsewhere.locator("[formmethod]").click()
    expect(elsewhere.locator("#notice")).to_contain_text("damaged")


def test_what_release_1_3_0_kept_opens_whole(browse, server):
    kept = json.loads((ROOT / "tests" / "stored" / "format-4" / "kept.json").read_text())
    page = settled(browse(server.url))
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    page.goto(f"{server.url}/games")
    expect(page.locator("#kept li")).to_have_count(2)
    assert (
        game_in(click(page, page.get_by_role("link", name="Continue").first)),
        lines_in(page),
    ) == (["CA", "CT"], [2])
    assert (
        shown(click(page, "Play"), "trump") != "\N{EN DASH}" and len(cards_in(page, ".seat")) == 7
    )
    page.reload()
    expect(click(settled(page), "My games").locator("#kept li")).to_have_count(2)


@pytest.mark.parametrize("names", [["my-games.json"], ["board-match.json", "board-study.jsonl"]])
def test_what_release_1_4_0_saved_opens_whole(open_page, names):
    page = open_page("/")
    for name in names:
        opened(click(page, "Manille"), (ROOT / "tests" / "stored" / "format-5" / name).read_text())
    expect(click(page, "My games").locator("#kept li")).to_have_count(2)
    click(page, page.get_by_role("link", name="Continue").first)
    assert (game_in(page), lines_in(page)) == (["CA", "CT"], [2])
    expect(page.locator(".noted")).to_contain_text("Too greedy")
    click(click(page, "Table of trumps"), page.locator('[data-cell="CN"]'))
    assert cards_in(page, ".trick") == ["SK"]
    assert standing(click(page, "Play"))[2] == "ST SA SQ S9 S7 C9 C7".split()
    expect(page.locator("main nav [aria-current]")).to_have_text(["easy", "at once"])


def test_a_browser_that_keeps_nothing_says_so_and_plays_on(browse, server):
    page = browse("about:blank")
    page.add_init_script("indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }")
    page.goto(server.url + MATCH)
    assert len(cards_in(play_a_card(settled(page)), ".seat")) == 7
    expect(page.locator("#notice")).to_contain_text("cannot keep your games")


def test_an_address_that_is_refused_stops_nothing(browse, server):
    page = settled(browse(server.url + address(GAME, at="0", samples=5)))
    page.evaluate("""() => {
        const refuse = () => { throw new DOMException("", "SecurityError"); };
        history.pushState = history.replaceState = refuse;
    }""")
    assert len(cards_in(press(press(page, "ArrowRight"), "ArrowRight"), ".trick")) == 2
    expect(page.locator("#notice")).to_be_hidden()
    page.evaluate("delete history.pushState, delete history.replaceState")
    page.wait_for_url("**at=2")


def test_a_lost_connection_can_be_tried_again(browse, server):
    page = settled(browse(server.url + address(START)))
    page.context.set_offline(True)
    card(page, "CA").click(position={"x": 9, "y": 20})
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    assert game_in(click(page, "Try again")) == ["CA"]


def test_verdicts_that_take_too_long_are_owed_to_every_visitor(browse, start_server):
    server = start_server(*HTTP, "--max-seconds", 1)
    for _ in range(2):
        page = browse(server.url + address(GAME, "/review", samples=100_000))
        expect(page.locator("#notice")).to_have_text("The verdicts are not ready yet. Try again")
        expect(page.locator(".chart circle")).to_have_count(32)


def test_verdicts_that_took_too_long_go_on_later():
    def page(is_late):
        async def ask(question):
            if is_late and question.work().samples:
                raise manille.TimedOutError("late")
            return question.answer(Limits())

        visit = Visit("/review", parse_qsl(address(GAME, samples=7)[2:]), "en")
        visit.ask = ask
        with pytest.raises(StopIteration) as end:
            reply_to(visit).send(None)
        return end.value.value.body

    assert ['class="verdict' in page(is_late) for is_late in (True, False)] == [False, True]


def test_forgotten_cards_can_be_played(open_page, board):
    page = open_page(f"/?deal={HALF}&trump=H&samples=30")
    click(page, card(page, "CA"))
    for name in ("CT", "Cx"):
        click(page, page.locator(f'[data-other="{name}"]'))
    found = manille.estimate(HALF, trump="H", play="CA CT Cx", samples=30)
    assert f"from {found.ns.least} to {found.ns.most}" in shown(page, "estimate")
    assert game_in(click(page, card(page, "Dx"))) == ["CA", "CT", "Cx", "Dx"]

    go_to(page, f"{board}/?deal=N:K.T..AQJ? ? ? ?&trump=H&leader=W&play=D7&samples=200")
    expect(page.locator(".totals")).to_contain_text("Legal in")
    hand = str(GAME.deal).split()[0]
    go_to(page, board + address(GAME, "/review", deal=f"{hand} ? ? ?", samples=5))
    expect(page.locator(".chart circle")).to_have_count(32)
