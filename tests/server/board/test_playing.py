"""Reviews, hints and practice, in a real browser."""

import pytest
from playwright.sync_api import expect

import manille
from tests.examples import evening, played_out, written
from tests.server.board.steps import address, cards_in, click, press, saved, settled, shown

PACKS = pytest.mark.parametrize("variant", ["manille", "manilla"])


@PACKS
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
    click(page, page.locator(".tricks a").nth(6))
    assert cards_in(page, ".trick") == [*map(str, position.played[4:6])]

    replay = browse(file.as_uri())
    replay.locator(".tricks label").nth(5).click()
    replay.keyboard.press("ArrowRight")
    assert cards_in(replay, ".trick > :visible") == [*map(str, position.played[4:7])]
    assert {*cards_in(replay, ".seat li:visible")} == {*map(str, position.played[7:])}
    assert serious_faults(replay) == []


def test_walking_through_an_evening(open_page, tmp_path):
    (tmp_path / "evening.csv").write_text(evening(), "utf-16")
    page = open_page()
    page.locator("#file").set_input_files(tmp_path / "evening.csv")
    click(page, "Open")
    sheet = manille.score_match(manille.read_records(tmp_path / "evening.csv"))
    expect(page.locator(".sheet td").last).to_have_text("{}-{}".format(*sheet.total))
    expect(page.locator(".totals tbody tr")).to_have_count(4)
    click(page, "Walk through the deals")
    expect(press(page, "ArrowRight").get_by_role("heading", level=1)).to_have_text("Deal 2")
    assert cards_in(page, ".seat.N") == [*map(str, played_out(1).deal.hand("N"))]
    assert saved(click(page, "Score sheet"), "Save the review", tmp_path).name == "evening.html"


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


@pytest.mark.parametrize(
    ("variant", "seed", "choices"),
    [("manille-coinchee", 3, ["pass"]), ("botifarra", 4, ["double"]), ("malilla", 1, [])],
)
def test_practice_to_the_end_and_its_review(open_page, variant, seed, choices):
    (deal,) = manille.deal_cards(variant, seed=seed)
    page = open_page(f"/practise?variant={variant}&seed={seed}&level=quick")
    assert cards_in(page, ".seat") == [*map(str, deal.hand("S"))]
    for choice in choices:
        click(page, choice)
    while page.get_by_role("link", name="no double").count():
        click(page, "no double")
    for _ in deal.hand("S"):
        click(page, page.locator("a.card").first)
    points = shown(page, "points")
    click(page, "Review")
    assert cards_in(page, ".seat.W") == [*map(str, deal.hand("W"))]
    expect(page.locator(".standing > div").nth(1)).to_contain_text(f"As played{points}")
    assert ("passed=true" in page.url, "turned=" in page.url) == ("pass" in choices, not choices)


def test_the_review_of_practice_names_who_doubled(open_page):
    page = open_page("/practise?variant=manillen&seed=12")
    click(page, "double")
    expect(page.locator("main")).to_contain_text("Doubles: South")
    while page.get_by_role("link", name="no double").count():
        click(page, "no double")
    for _ in range(8):
        click(page, page.locator("a.card").first)
    click(page, "Review")
    doubles = page.locator("details .moments li", has_text=": double")
    assert doubles.locator("b").all_text_contents() == ["South"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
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
        f"/practise?{game}&seed=2&level=easy",
        f"/match?{game}&row=trump%3D{position.trump}%26points%3D40",
        "/save/deal?deal=x",
        *["/nowhere"] * (not board.endswith("/site")),  # there it is the host's page
    ):
        page.goto(board + path)
        assert serious_faults(settled(page)) == [], path
