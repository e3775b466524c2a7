"""Files that are opened, and evenings, in a real browser."""

import json
import os
import re
from random import Random
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

import manille
from manille.deals.values.to_options import filled_in, position_keys
from tests.examples import DEAL, evening, played_out, written
from tests.server.board.steps import acting, cards_in, click, opened, press, saved, settled, shown


def test_walking_through_an_evening(open_page, serious_faults, tmp_path):
    (tmp_path / "evening.csv").write_text(evening(), "utf-16")
    page = open_page()
    page.locator("#file").set_input_files(tmp_path / "evening.csv")
    click(click(page, "Open"), "Review of the evening")
    sheet = manille.score_match(manille.read_records(tmp_path / "evening.csv"))
    expect(page.locator(".sheet td").last).to_have_text("{}-{}".format(*sheet.total))
    expect(page.locator(".totals tbody tr")).to_have_count(4)
    click(page, "Walk through the deals")
    expect(press(page, "n").get_by_role("heading", level=1)).to_have_text("Deal 2")
    assert cards_in(page, ".seat.N") == [*map(str, played_out(1).deal.hand("N"))]
    click(press(page, "ArrowRight"), "‹ Score sheet")  # noqa: RUF001
    expect(click(page, "South").locator(".moments b").first).to_have_text("South")
    assert serious_faults(page) == []
    click(page, "Try again")
    expect(page.locator(".prompt")).to_contain_text("South played")
    click(click(page, "‹ South"), "‹ Score sheet")  # noqa: RUF001
    assert saved(page, "Save the review", tmp_path).name == "evening.html"


def test_a_sheet_is_shown_as_it_was_read_and_can_be_read_again(open_page, serious_faults):
    text = "Club\nSpel;Troef;Wij;Zij;Pof\n1;H;44;16;ja\n2;ZT;30;30;nee\n3;R;37;23;nee\n"
    page = opened(open_page("/?variant=manillen"), text)
    expect(page.locator(".fault")).to_contain_text("The column 'Pof' could bear on the result")
    assert serious_faults(page) == []
    click(page, "Pof: not used N/S 28, E/W 0")
    expect(page.locator(".warning")).to_contain_text(["'Club'"])
    expect(page.locator(".sheet tbody tr")).to_contain_text(["West", "no-trump", "after a tie28-0"])
    click(acting(page, page.go_back), "Pof: Doubles N/S 42, E/W 0")
    expect(page.locator(".sheet tbody tr")).to_contain_text(["Doubles: 128-0", "28-0", "42-0"])
    expect(click(page, "Review of the evening").locator(".sheet td").last).to_have_text("42-0")

    opened(click(page, "Manille"), "Spel;Deler;Tafel;Bier\n1.;Jan V.;24;pils\n2.;An D.;14;wit\n")
    expect(page.locator(".fault")).to_contain_text("'Tafel', 'Bier'")
    page.get_by_label("Tafel").select_option(label="score of E/W")
    expect(click(page, "Read it again").locator(".sheet td").last).to_have_text("0-38")


def test_a_list_of_deals_stays_and_a_bad_row_has_the_spreadsheets_number(open_page):
    game = played_out(3)
    records = [{"id": "final", **filled_in(position_keys(game))}, {"deal": DEAL}]
    page = opened(open_page(locale="fr"), "\n".join(map(json.dumps, records)))
    rows = ["Donne final.*cœur.*{}-{}".format(*game.points), "Donne 2.*non jouée"]
    listed = [re.compile(each, re.S) for each in rows]
    expect(page.locator(".sheet tbody tr")).to_contain_text(listed)
    assert len(cards_in(click(page, "Donne 2"), ".seat")) == 32
    expect(acting(page, page.go_back).locator(".sheet tbody tr")).to_contain_text(listed)

    header, one, two, _ = evening().splitlines()
    opened(click(page, "Manille"), "\n".join([header, one, two.replace(" ", " S7 ", 1)]))
    expect(page.locator(".warning")).to_contain_text("Ligne 3")


def test_a_list_of_deals_has_its_columns_and_its_questions(open_page):
    page = opened(open_page(), f"Donne;Atout;Couleur\n{DEAL};H;S\n{DEAL};H;S\n")
    expect(page.locator(".fault")).to_be_in_viewport()
    expect(page.locator(".fault")).to_contain_text("'Couleur'")
    page.get_by_label("Couleur").select_option(label="not used")
    assert shown(click(click(page, "Read it again"), "Deal 2"), "value") == "33-27"
    refused = opened(click(page, "Manille"), "\n")
    expect(refused.locator(".fault")).to_be_in_viewport()


def test_names_under_the_seats_are_the_players_and_stay_with_their_file(open_page):
    game = played_out(3)
    rows = [
        "North;East;South;West;Trump;Play",
        f"Ann;Bob;Cas;Dee;{game.trump};{written(game.played)}",
    ]
    page = opened(open_page(), "\n".join(rows))
    expect(page.locator(".warning")).to_have_count(0)
    click(page, page.locator(".sheet a, a.primary").first)
    expect(page.locator("main")).to_contain_text("Dee (W)")
    click(click(page, "Play"), "Begin")
    expect(page.locator(".seat.W b")).to_have_text("West")


def test_a_file_is_what_the_command_takes_it_for(open_page):
    text = "Deal,Trump,N/S,2\n1,H,44,x\n2,S,14,\nKept by the secretary of the club on Friday\n"
    page = click(opened(open_page("/?variant=manillen"), text), "column 4: Doubles N/S 28, E/W 16")
    expect(page.locator(".sheet td").last).to_have_text("28-16")
    for content in (f"Kaarten;Troef\n{DEAL};H\n{DEAL};S", f"{DEAL};1\n{DEAL};2"):
        opened(click(page, "Manille"), content)
        expect(page.locator("#column-1")).to_contain_text("The four hands (as read)")


def test_players_who_change_seats_are_added_up_by_person(open_page):
    games = [played_out(seed, leader=manille.Seat.NORTH.after(seed)) for seed in (0, 1)]
    rows = [
        f"{names};{game.trump};{written(game.played)}"
        for names, game in zip(("Ann;Bob;Cas;Dee", "Bob;Eva;Ann;Dee"), games, strict=True)
    ]
    page = opened(open_page(), "\n".join(["North;East;South;West;Trump;Play", *rows]))
    totals = click(page, "Review of the evening").locator(".totals tbody tr")
    expect(totals.locator("th")).to_have_text(["Ann", "Bob", "Cas", "Dee", "Eva"])
    one, two = (manille.review(game).losses for game in games)
    expect(totals.first.locator("td").first).to_have_text(
        str(one[0].score_loss + two[2].score_loss)
    )
    expect(click(page, "Eva").locator("h2")).to_have_text(["Deal 2"])
    expect(click(page, "Deal 2").locator("main")).to_contain_text("Eva (E)")


def test_a_large_workbook_has_its_columns_and_a_choice_of_tab(browse, server, tmp_path):
    book = Workbook()
    book.active.title = "May"
    for tab, points in ((book.active, 44), (book.create_sheet("June"), 20)):
        for row in (["trump", "points"], ["H", points], ["S", points]):
            tab.append(row)
    book.save(path := tmp_path / "club.xlsx")
    with ZipFile(path, "a") as archive:
        archive.writestr("xl/media/logo.png", Random(1).randbytes(100_000))
    page = settled(browse(server.url))
    page.locator("#file").set_input_files(path)
    total = page.locator(".sheet td").last
    click(click(page, "Open"), "June")
    expect(total).to_have_text("0-20")
    page.get_by_label("points: 20").select_option(label="points of E/W")
    click(page, "Read it again")
    expect(total).to_have_text("20-0")
    page.reload()
    click(settled(page), "May")
    expect(total).to_have_text("28-0")


def test_nothing_of_a_workbook_is_in_the_address_and_back_finds_it(browse, server, tmp_path):
    book = Workbook()
    book.active.title = "May"
    for tab, points in ((book.active, 44), (book.create_sheet("June"), 20)):
        for row in (["trump", "points", "Pof"], ["H", points, "ja"], ["S", points, "nee"]):
            tab.append(row)
    (members := book.create_sheet("Members")).append(["Ann", "0470 12 34 56"])
    members.sheet_state = "hidden"
    book.save(path := tmp_path / "club.xlsx")
    page = settled(browse(f"{server.url}/?variant=manillen"))
    page.locator("#file").set_input_files(path)
    click(click(page, "Open"), page.locator(".answers a").last)
    total = click(page, page.locator(".answers a", has_text="Doubles")).locator(".sheet td").last
    expect(total).to_have_text("0-30")
    assert re.fullmatch(
        r"doc=\w+&variant=manillen(&column=\d%3D[a-z_]+)+&sheet=2", urlsplit(page.url).query
    )
    click(page, "May")
    expect(acting(page, page.go_back).locator(".sheet td").last).to_have_text("0-30")


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_file_that_was_corrected_is_asked_for_again(open_page, tmp_path, is_reloaded):
    (path := tmp_path / "sheet.csv").write_text("trump,points\nH,44\nS,40\n")
    page = open_page()
    page.locator("#file").set_input_files(path)
    expect(click(page, "Open").locator(".sheet td").last).to_have_text("24-0")
    path.write_text("trump,points\nH,44\nS,20\nD,30\n")
    os.utime(path, (0, path.stat().st_mtime + 10))
    if is_reloaded:
        page.reload()
    else:
        page.get_by_label("points: 44").select_option(label="points of N/S")
    with settled(page).expect_file_chooser() as asked:
        page.get_by_role("button", name="Read it again").click()
    acting(page, lambda: asked.value.set_files(path))
    expect(page.locator(".sheet td").last).to_have_text("14-10")
