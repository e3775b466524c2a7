"""A deal with all hands open, in a real browser."""

from urllib.parse import urlencode

from playwright.sync_api import expect

import manille
from manille import Deal, Position
from tests.browser import LAPTOP
from tests.examples import DEAL, ENDLESS, HALF, played_out, written
from tests.processes import HTTP
from tests.server.board.steps import (
    acting,
    address,
    assert_shows,
    card,
    cards_in,
    click,
    go_to,
    keys_in,
    link_in,
    on_boards,
    press,
    saved,
    settled,
    shown,
)

SPANISH = "N:9ARC.S87.65.432 S87.9ARC.432.65 65.432.9ARC.S87 432.65.S87.9ARC"
PACKS = on_boards(
    "position",
    Position.parse(DEAL, trump="H"),
    Position.parse(SPANISH, variant="botifarra", trump="O"),
)


@PACKS
def test_from_a_pasted_deal_through_its_trumps_to_the_last_card(open_page, position):
    page = open_page()
    page.get_by_label("Game", exact=True).select_option(position.rules.variant)
    page.get_by_label("The four hands").fill(str(position.deal))
    click(page, "Analyse")
    table = manille.choose_trump(position.deal)
    for result in table:
        expect(page.locator(f'[data-cell="{result.trump}{result.leader}"]')).to_contain_text(
            "{}-{}".format(*result.points)
        )
    par = page.locator(".par").evaluate_all("all => all.map(each => each.dataset.cell)")
    assert par == [f"{trump}N" for trump in table.choice.trumps]
    assert_shows(click(page, page.locator(f'[data-cell="{position.trump}N"]')), position)
    worst = manille.solve(position).cards[-1].card
    assert_shows(click(page, card(page, worst)), position.play(worst))
    click(page, "Play it out")
    assert shown(page, "points") == "{}-{}".format(*manille.solve(position.play(worst)).points)
    assert_shows(press(page, "Home"), position)


@PACKS
def test_stepping_trying_another_card_and_returning(open_page, browse, position):
    moments = [position]
    for best in manille.solve(position, "line").line[:5]:
        moments.append(moments[-1].play(best))
    page = open_page(address(moments[5]))
    assert_shows(press(page, "ArrowLeft"), moments[4])
    assert_shows(click(page, "Back"), moments[3])
    assert_shows(acting(page, page.go_back), moments[4])
    assert_shows(acting(page, page.go_forward), moments[3])
    assert_shows(click(page, "Forward"), moments[4])
    other = next(each for each in moments[4].legal_cards() if each != moments[5].played[-1])
    card(page, other).focus()
    assert_shows(press(page, "Enter"), moments[4].play(other))
    expect(page.locator(".turn a.card").first).to_be_focused()
    expect(page.get_by_role("status")).to_contain_text("is to play")
    assert_shows(settled(browse(link_in(page))), moments[4].play(other))
    assert keys_in(page)["play"].split(",") == [*map(str, moments[5].played)]
    assert_shows(click(page, "Return to the game"), moments[4])
    assert_shows(press(page, "ArrowRight"), moments[5])
    for _ in range(5):  # none is lost, however fast they come
        page.keyboard.press("ArrowLeft")
    expect(page.locator(".trick [data-card]")).to_have_count(0)


def test_an_example_a_random_deal_and_house_rules(open_page):
    page = click(open_page(), "An example")
    assert shown(page, "value") == "33-27"
    click(page, "Manille")
    page.get_by_label("Game", exact=True).select_option(label="Malilla (Mexico)")
    page.get_by_text("House rules").click()
    page.get_by_label("Even when partner holds it").select_option(label="yes")
    click(page, "A random deal")
    assert len({*cards_in(page, ".table")}) == 40
    assert keys_in(page)["set"] == "beat_partner=true"


@PACKS
def test_picking_the_cards(open_page, position):
    deal = position.deal
    page = open_page(
        f"/pick?variant={deal.rules.variant}&east={written(deal.hand('E'))}&south={written(deal.hand('S')[1:])}"
    )
    click(page, card(page, deal.hand("W")[0]))
    click(page, card(page, deal.hand("W")[0]))  # taken back
    for each in (*deal.hand("N"), deal.hand("S")[0]):
        click(page, card(page, each))
    click(page, "Analyse")
    assert cards_in(page, ".seat.W") == [*map(str, deal.hand("W"))]


@PACKS
def test_a_saved_deal_opens_again(open_page, position, tmp_path):
    position = position.play(position.legal_cards()[0])
    file = saved(open_page(address(position)), "Save the deal", tmp_path)
    page = open_page()
    page.locator("#file").set_input_files(file)
    assert_shows(click(page, "Open"), position)


def test_bad_input_is_shown_beside_its_field_and_stays_text(open_page):
    page, typed = open_page(locale="nl-BE"), '</textarea><img src=x onerror="alert(1)">'
    page.get_by_label("De vier handen").fill(typed)
    click(page, "Analyseren")
    expect(page.locator("#deal")).to_have_value(typed)
    expect(page.locator("#deal")).to_be_focused()
    expect(page.locator("#deal + .fault")).to_contain_text("'<' is niet te lezen")
    page.locator("#deal").fill(
        DEAL.replace("T", "10").replace("K", "H").replace("Q", "V").replace("J", "B")
    )
    page.locator("#play").fill("KA R9")
    page.locator("#trump").select_option(label="harten")
    click(page, "Analyseren")
    expect(page.locator("#play + .fault")).to_have_text(
        "Slag 1: Oost moet volgen en mag dus geen ruiten 9 spelen"
    )
    expect(click(page, "Català").locator("#play + .fault")).to_contain_text("Est ha de servir")
    named = open_page(address(played_out(0), "/review", names="<script>alert(1)</script>,b,c,d"))
    expect(named.locator(".seat.N b")).to_contain_text("<script>alert(1)</script> (N)")


def test_a_slow_position_a_busy_server_and_a_stopped_one(browse, start_server):
    server = start_server(*HTTP, "--workers", 1, "--queue-size", 0, "--max-seconds", 1000)
    page = browse(server.url + address(ENDLESS))
    assert len(cards_in(page, ".table")) == 48
    expect(page.locator("#pending")).to_contain_text("N/S take from")
    expect(browse(link_in(page)).get_by_role("alert")).to_contain_text("busy")
    click(page, "Manille")
    server.wait_for(busy=0)
    server.kill()
    page.get_by_role("button", name="An example").click()
    expect(page.locator("#notice")).to_contain_text("stopped")


def test_it_works_without_a_script(browse, server):
    page = browse(server.url + address(Position(Deal.parse(DEAL), "H")), java_script_enabled=False)
    card(page, "CA").click(position={"x": 9, "y": 20})
    expect(page.locator('[data-is="value"]')).to_have_text("22-38")


def test_what_was_typed_and_chosen_stays(open_page):
    page = open_page(locale="fr")
    page.locator("#deal").fill(DEAL)
    page.locator("#play").fill("CA CT")  # in English letters, though French ones are chosen
    page.locator("#trump").select_option("hearts")
    expect(click(page, "Nederlands").locator("#deal")).to_have_value(DEAL)
    assert shown(click(page, "Analyseren"), "value") == "22-38"
    expect(acting(page, page.go_back).locator("#play")).to_have_value("CA CT")
    page.locator("#play").fill("")
    page.locator("#variant").select_option("manillen")
    page.locator("#leader").select_option("east")
    page.get_by_text("Meer", exact=True).click()
    page.locator("#doubles").fill("1")
    for way in ("example", "random", "pick"):
        keys = keys_in(click(page, page.locator(f'[formaction$="{way}"]')))
        if way == "pick":
            keys = keys_in(click(page, card(page, "ST")))
        chosen = [keys[key] for key in ("variant", "trump", "leader", "doubles")]
        assert chosen == ["manillen", *(("hearts", "east") if way == "pick" else "HE"), "1"]
        acting(page, page.go_back)


def test_a_par_cell_opens_with_the_score_that_it_showed(open_page):
    deals = manille.random_deals("manillen", seed=1)
    table, deal = next(
        (t, each) for each in deals if (t := manille.choose_trump(each)).choice.doubled
    )
    page = open_page(address(Position(deal, "H"), trump=None))
    expect(page.locator(".trumps thead")).to_contain_text("Who names trumpWestNorthEastSouth")
    score = table.choice.score
    assert shown(click(page, page.locator(".par").first), "score").endswith(f"+{max(score)}")


def test_quick_clicks_all_count_on_a_slow_connection(browse, server):
    page = browse(f"{server.url}/pick")
    page.evaluate("""() => {
        const fetchNow = fetch;
        const late = () => new Promise(go => setTimeout(go, 200));
        window.fetch = (...request) => late().then(() => fetchNow(...request));
    }""")
    hand = [*map(str, Deal.parse(DEAL).hand("N"))]
    page.evaluate(
        "all => all.forEach(each => document.querySelector(`a[data-card=${each}]`).click())", hand
    )
    expect(page.locator(".seat.N [data-card]")).to_have_count(8)
    page.evaluate(
        "for (let step = 0; step < 8; step++) setTimeout(() => history.back(), 40 * step)"
    )
    expect(page.locator(".seat [data-card]")).to_have_count(0)
    game = played_out(3)
    page.evaluate(
        "to => history.pushState(null, '', to) || dispatchEvent(new PopStateEvent('popstate'))",
        address(game, play=written(game.played[:12])),
    )
    expect(page.locator(".seat [data-card]")).to_have_count(20)
    page.evaluate(
        "for (let n = 0; n < 8; n++) document.querySelector('[data-key=ArrowLeft]').click()"
    )
    expect(page.locator(".seat [data-card]")).to_have_count(28)


def test_a_released_address_with_a_line_opens_the_same_position(open_page):
    start = Position.parse(DEAL, trump="H")
    page = open_page(address(start, play="CA,CT", ahead="C7", line="CA,CT,CK"))
    assert_shows(page, Position.parse(DEAL, trump="H", play="CA CT"))
    assert cards_in(press(page, "ArrowRight"), ".trick") == ["CA", "CT", "C7"]
    assert cards_in(press(press(page, "r"), "ArrowRight"), ".trick") == ["CA", "CT", "CK"]


def test_quick_clicks_on_seats_and_cards_keep_their_order(browse, server):
    page = browse(f"{server.url}/pick")
    clicks = [
        "[data-card=ST]",
        "[data-seat=W]",
        "[data-card=SA]",
        "[data-seat=E]",
        "[data-card=SK]",
    ]
    page.evaluate("all => all.forEach(each => document.querySelector(`a${each}`).click())", clicks)
    expect(page.locator(".seat [data-card]")).to_have_count(3)
    assert [cards_in(page, f".seat.{seat}") for seat in "NWE"] == [["ST"], ["SA"], ["SK"]]


def test_the_form_fits_a_laptop_and_offers_the_games_own_trumps(open_page):
    page = open_page(viewport=LAPTOP)
    expect(page.get_by_role("button", name="Analyse")).to_be_in_viewport(ratio=1)
    trumps = page.locator("#trump option:enabled")
    expect(trumps).to_contain_text(["spades", "clubs"])
    page.locator("#variant").select_option("botifarra")
    assert [each.get_attribute("value") for each in trumps.all()] == [
        "",
        *(suit.value for suit in manille.Pack.SPANISH_48.suits),
        "NT",
    ]


def test_a_half_remembered_deal_is_typed_or_picked(open_page, board):
    found = manille.estimate(HALF, trump="H", samples=30)
    page = open_page(f"/?deal={HALF}&trump=H&samples=30")
    assert f"from {found.ns.least} to {found.ns.most}" in shown(page, "estimate")
    expect(page.locator(".totals tbody tr")).to_have_count(len(found.cards))
    assert cards_in(click(page, card(page, "HT")), ".trick") == ["HT"]

    deal = Deal.parse(DEAL)
    hands = {seat.name.lower(): written(deal.hand(seat)[seat in "EW" :]) for seat in manille.Seat}
    click(go_to(page, f"{board}/pick?trump=H&{urlencode(hands)}"), "Analyse")
    expect(page.locator(".comment")).to_contain_text("Deals that fit: 2. Each was solved.")


def test_starting_again_drops_the_old_play(open_page):
    page = click(open_page(address(Position.parse(DEAL, trump="H", play="CA CT"))), "Change")
    assert "play" in keys_in(click(page, "Pick the cards"))
    assert "play" not in keys_in(click(page, "Start again"))
