"""Matches, hints and puzzles, in a real browser."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

import manille
from manille import Rules
from manille.limits import Limits
from manille.questions.puzzle import Grade, PosePuzzle
from tests.examples import HALF, HAND, first_deals, played_out, written
from tests.processes import answer
from tests.server.board.steps import (
    QUICKLY,
    acting,
    address,
    card,
    cards_in,
    click,
    go_to,
    keys_in,
    on_boards,
    play_a_card,
    play_the_deal,
    press,
    settled,
    shown,
)

PACKS = on_boards("variant", "manille", "manilla")


def game_of(page):
    keys = keys_in(page)
    rules = Rules.of(keys["variant"], target=12) if "set" in keys else keys["variant"]
    seed = int(keys["seed"])
    game = manille.Game.start(rules, seed=seed, leader=manille.Seat.NORTH.after(seed))
    for action in filter(None, keys.get("actions", "").split(",")):
        game = game.act(action)
    return game


@on_boards("variant", "malilla", "manillen")
def test_a_whole_match_is_played_kept_saved_and_reviewed(open_page, board, variant, tmp_path):
    page = open_page("/practise")
    page.locator("#variant").select_option(variant)
    page.locator("#level").select_option("quick")
    page.locator("#pace").select_option("instant")
    page.get_by_label("Match to").fill("12")
    assert keys_in(click(page, "Begin")).items() >= {"level": "quick", "set": "target=12"}.items()
    go_to(page, f"{board}/practise?variant={variant}&set=target%3D12&seed=5&{QUICKLY}")
    while play_the_deal(settled(page)).get_by_role("link", name="Next deal").count():
        click(page, "Next deal")
        hand = cards_in(page, ".seat")
        assert cards_in(click(click(page, "Puzzles"), "Play"), ".seat") == hand
    sheet = game_of(page).sheet
    assert (len(sheet.deals) > 1, shown(page, "total")) == (True, "{}-{}".format(*sheet.total))
    expect(page.locator(".ending")).to_contain_text("win the match")
    expect(click(page, "Play").get_by_role("button", name="Begin")).to_be_visible()
    expect(click(page, "My games").locator("#kept li")).to_have_count(2)
    with page.expect_download() as download:
        page.locator("#kept").get_by_role("link", name="Save").first.click()
    download.value.save_as(tmp_path / "match")
    assert answer("match", tmp_path / "match")["total"] == sheet.total._asdict()
    click(page, page.locator("#kept").get_by_role("link", name="Review"))
    expect(page.locator(".sheet tbody tr")).to_have_count(len(sheet.deals))
    click(page, "My games")
    for _ in range(2):
        page.locator("#kept button").first.click()
    expect(page.locator("#kept li")).to_have_count(1)
    page.reload()
    expect(settled(page).locator("#kept li")).to_have_count(1)


def test_a_hint_opens_in_place_and_a_card_can_be_taken_back(open_page):
    page = open_page(f"/practise?variant=botifarra&seed=4&{QUICKLY}")
    dealt = cards_in(page, ".seat")
    page.get_by_role("link", name="double", exact=True).focus()
    press(page, "Enter")
    page.keyboard.press("Enter")  # which must not lead a card
    expect(page.locator(".in-view")).to_contain_text("South: double")
    while not page.locator("a.card").count():
        click(page, "no double")
    game = game_of(page)
    assert cards_in(page, ".seat") == dealt
    times = 2 ** (game.view().doubles + (game.view().trump == "NT"))
    assert shown(page, "multiplier")[1:] == str(times)
    hint = manille.suggest(game.view(), seed=4)
    assert press(page, "h").locator(".card.best").get_attribute("data-card") == str(hint.best)
    expect(page.locator(".reason")).to_be_in_viewport()
    click(page, page.locator(".why-not a").last)
    assert manille.Card.parse(keys_in(page)["against"]) == hint.cards[-1].card
    for _ in range(2):
        click(page, page.locator("a.card").first)
    assert len(cards_in(press(page, "u"), ".seat")) == 11
    assert cards_in(click(page, "Same deal again"), ".seat") == dealt
    expect(page.locator(".prompt")).to_have_text("Do you double?")


def seen_at(page, beat, selector):
    """The text of what is visible at that beat, while the animations are held."""
    script = """([beat, selector]) => {
        for (const each of document.getAnimations()) each.currentTime = 550 * beat + 1;
        const isSeen = each => getComputedStyle(each).visibility === "visible";
        const all = [...document.querySelectorAll(selector)];
        return all.filter(isSeen).map(each => each.textContent);
    }"""
    return page.evaluate(script, [beat, selector])


@on_boards("motion", "reduce", "no-preference")
def test_cards_come_one_at_a_time_and_points_when_the_trick_goes(open_page, motion):
    south_leads = "/practise?variant=manille-muette&seed=2&level=quick"
    page = open_page(south_leads, reduced_motion=motion)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    ranks = manille.Pack.FRENCH_32.ranks
    click(page, card(page, max(cards_in(page, ".seat"), key=lambda each: ranks.index(each[1]))))
    on_table = len(game_of(page).position.trick)
    assert on_table > 0
    now = manille.describe(game_of(page).position)
    expect(page.locator(f'.trick > [data-to="{now.winners[0]}"]')).to_have_count(4)
    slides = page.evaluate("document.getAnimations().some(each => each.animationName == 'gather')")
    assert slides == (motion != "reduce")
    figures = f":is([data-is=points], [data-is=tricks-{now.winners[0].side}]) .changing > *"
    seen = [
        (len(seen_at(page, beat, ".trick > div")), seen_at(page, beat, figures))
        for beat in range(6 + on_table)
    ]
    before, after = ["0-0", "0"], ["{}-{}".format(*now.points), "1"]
    assert seen[:5] == [(count, before) for count in (1, 2, 3, 4, 4)]
    assert seen[5:] == [(count, after) for count in range(on_table + 1)]


def test_with_twelve_cards_a_finger_taps_twice(open_page):
    page = open_page(f"/practise?variant=botifarra&seed=4&{QUICKLY}", has_touch=True)
    while not page.locator("a.card").count():
        click(page, page.locator(".choices a").last)
    slip, meant = page.locator("a.card").first, page.locator("a.card").last
    name, index = meant.get_attribute("data-card"), {"x": 9, "y": 20}
    for each in (slip, meant):
        each.tap(position=index)
    expect(page.locator(".prompt")).to_have_text("Tap the card again to play it.")
    hand = cards_in(page, ".seat")
    acting(page, lambda: meant.tap(position=index))
    assert (len(hand), cards_in(page, ".seat")) == (12, [each for each in hand if each != name])


def test_a_redouble_has_its_own_name_and_the_language_is_remembered(open_page, board):
    page = open_page(f"/practise?variant=manillen&seed=3&actions=H,DOUBLE&{QUICKLY}")
    expect(page.locator(".prompt")).to_have_text("Do you redouble?")
    assert shown(click(page, "redouble"), "multiplier") == "\N{MULTIPLICATION SIGN}4"
    expect(page.locator(".in-view")).to_contain_text("South: redouble")
    click(page, "Nederlands")
    go_to(page, f"{board}/practise?variant=manillen&set=target%3D61&set=must_win%3Dfalse&seed=3")
    assert not re.search("target|must_win|false", page.locator("main").inner_text())
    page.goto(f"{board}/")
    expect(page.get_by_role("button", name="Een voorbeeld")).to_be_visible()


@on_boards("variant,seed,choices", ("manille-coinchee", 3, ["pass"]), ("manillen", 12, ["double"]))
def test_the_review_of_a_deal_knows_what_was_said(open_page, variant, seed, choices):
    (deal,) = first_deals(variant, seed=seed)
    page = open_page(f"/practise?variant={variant}&seed={seed}&{QUICKLY}")
    assert cards_in(page, ".seat") == [*map(str, deal.hand("S"))]
    for choice in choices:
        click(page, choice)
    points = shown(play_the_deal(page), "points")
    click(page, "Review")
    assert cards_in(page, ".seat.W") == [*map(str, deal.hand("W"))]
    expect(page.locator(".standing > div", has_text="As played")).to_contain_text(points)
    keys = keys_in(click(page, "Change"))
    assert keys["passed"] if "pass" in choices else keys["doubled_by"].startswith("S")


@PACKS
def test_a_hint_from_one_hand(open_page, variant):
    whole = played_out(5, variant)
    hint = manille.suggest_card(manille.Position(whole.deal, whole.trump).view())
    page = open_page(f"/hint?variant={variant}")
    page.get_by_label("Your hand").fill(written(whole.deal.hand("N")))
    page.get_by_label("Trump", exact=True).select_option(whole.trump.value)
    click(page, "Give a hint")
    assert page.locator(".card.best").get_attribute("data-card") == str(hint.best)
    expect(page.locator("table").first.locator("tbody tr").first).to_contain_text(
        f"{hint.cards[0].trick_chance:.0%}"
    )
    expect(page.get_by_role("heading", name="Where the hidden cards")).to_be_visible()


def test_a_hint_keeps_its_seat_shows_both_choices_and_is_in_view(open_page):
    page = open_page(f"/hint?variant=manillen&hand={HAND}")
    expect(page.locator("#seat")).to_have_value("west")
    page.locator("#trump").select_option("hearts")
    expect(click(page, "Give a hint").locator(".fault")).to_contain_text(
        "North is to play, and not West"
    )
    page.locator("#seat").select_option("north")
    page.locator("#ask").select_option("double")
    click(page, "Give a hint")
    expect(page.locator(".advice")).to_be_in_viewport()
    expect(page.locator("table").first.locator("tbody th")).to_have_text(["no double", "★ double"])
    page.locator("#variant").select_option("manille")
    expect(click(page, "Give a hint").locator(".advice")).to_have_text("This game has no doubles.")
    expect(page.locator(".advice")).to_be_in_viewport()


@PACKS
def test_the_puzzle_of_the_day(open_page, variant):
    page = open_page(f"/puzzle?variant={variant}")
    days = [date.today().toordinal()]
    click(page, "Puzzle of the day")
    days.append(date.today().toordinal())  # midnight may have passed
    puzzles = [PosePuzzle(Rules.of(variant), day, Grade.EASY).answer(Limits()) for day in days]
    position, best, obvious = next(
        each for each in puzzles if str(each.position.deal) == keys_in(page)["deal"]
    )
    expect(page.locator(".note, .star")).to_have_count(0)
    defence = manille.solve(position.play(obvious), "line")
    click(page, card(page, obvious))
    expect(page.locator(".wrong")).to_contain_text(f"holds N/S to {defence.points.ns}")
    assert cards_in(page, ".trick") == [*map(str, (obvious, *defence.line[:3]))]
    assert cards_in(press(page, "ArrowRight"), ".trick") == [str(defence.line[3])]
    click(page, "Try again")
    expect(click(page, card(page, best)).locator(".right")).to_contain_text("is best")
    assert keys_in(click(page, "A new puzzle"))["variant"] == variant


@on_boards("scheme", "dark", "light")
def test_every_screen_is_accessible_on_a_phone(open_page, board, serious_faults, scheme):
    position = played_out(3, "botifarra" if scheme == "dark" else "manille")
    game, start = (
        f"variant={position.rules.variant}",
        manille.Position(position.deal, position.trump),
    )
    page = open_page(
        color_scheme=scheme, locale="fr" if scheme == "dark" else "en", reduced_motion="reduce"
    )
    for path in (
        "/?deal=x&set=must_win=false",
        address(start, trump=None),
        address(start.play(position.played[0]), ahead=written(position.played[1:])),
        address(position, "/review", samples=5),
        f"/pick?{game}&north={written(position.deal.hand('N'))}",
        f"/hint?{game}&hand={written(position.deal.hand('N'))}&trump={position.trump}",
        f"/practise?{game}&seed=2&level=easy&pace=instant&hint=true",
        "/practise",
        "/games",
        f"/?deal={HALF}&trump=H&play=CA,CT,Cx&samples=5",
        "/puzzle",
        f"/puzzle/new?{game}&today=true&grade=easy",
        address(position, at="3", retry=True, samples=5),
        f"/match?{game}&row=trump%3D{position.trump}%26points%3D40",
        "/save/deal?deal=x",
        *["/nowhere"] * (not board.endswith("/site")),  # there it is the host's page
    ):
        assert serious_faults(go_to(page, board + path)) == [], path


def test_a_double_tap_acts_once(browse, server):
    page = settled(browse(f"{server.url}/practise?variant=manille-muette&seed=2&{QUICKLY}"))
    # Each tap lies at the same place and time for the page, however long the answer takes here.
    tap = """() => document.querySelector("a.card, .choices a").dispatchEvent(Object.defineProperty(
        new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: 99 }),
        "timeStamp", { value: 1 }))"""
    acting(page, lambda: page.evaluate(tap))
    page.evaluate(tap)
    assert len(cards_in(press(page, "h"), ".seat")) == 7


def test_a_turned_card_counts_at_once_and_the_sheet_says_for_whom(open_page):
    games = (
        manille.Game.start("malilla", seed=seed, leader=manille.Seat.NORTH.after(seed))
        for seed in range(1, 99)
    )
    game = next(each for each in games if each.position.turned.rank == "A" and each.leader in "NS")
    page = open_page(f"/practise?variant=malilla&seed={game.seed}&{QUICKLY}")
    assert shown(page, "total") == "0-4"
    expect(page.locator(".in-view")).to_contain_text("(They +4)")
    expect(play_the_deal(page).locator(".sheet")).to_contain_text("Turned card: E/W +4")


def test_the_card_that_was_asked_about_is_marked_and_a_settled_deal_plays_itself(open_page):
    page = press(open_page(f"/practise?variant=manille-muette&seed=2&{QUICKLY}"), "h")
    click(page, page.locator(".why-not a").last)
    assert page.locator(".asked").get_attribute("data-card") == str(
        manille.Card.parse(keys_in(page)["against"])
    )
    expect(page.locator(".why-not a").last).to_have_attribute("aria-current", "true")
    offer = page.get_by_role("link", name="The result is settled")
    while not offer.count():
        click(page, page.locator("a.card, .choices a").first)
    before = game_of(page)
    assert shown(click(page, offer), "total") == "{}-{}".format(*before.act("CLAIM").sheet.total)


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (844, 390)], ids=str)
@pytest.mark.parametrize("variant", ["manille-muette", "manilla"])
def test_the_table_fits_a_small_phone_and_one_on_its_side(browse, server, size, variant):
    viewport, game = dict(zip(("width", "height"), size, strict=True)), played_out(3, variant)
    page = settled(
        browse(f"{server.url}/practise?variant={variant}&seed=2&{QUICKLY}", viewport=viewport)
    )
    for step in (
        lambda: play_a_card(page),
        lambda: press(go_to(page, server.url + address(game.before(6))), "ArrowLeft"),
    ):
        step()
        for part in (".table", "[data-is=trump]", "[data-is=points]"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
