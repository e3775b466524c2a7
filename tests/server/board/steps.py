"""What the tests of the board do again and again."""

import json
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest

import manille
from manille.deals.values.to_options import position_keys
from manille_service.render.links import address_of

_HAS_SETTLED = """() => document.querySelector("#page:not([data-old])")
    && !document.querySelector("#pending, #loading, [aria-busy]")"""
QUICKLY = "level=quick&pace=instant"


def on_boards(names, *cases):
    """Every case on the served board, and the last on the offline one, which runs the same code."""
    runs = [("served", case) for case in cases] + [("offline", cases[-1])]
    rows = [(board, *(case if "," in names else [case])) for board, case in runs]
    return pytest.mark.parametrize(f"board,{names}", rows, indirect=["board"])


def address(position, path="/", **more):
    return address_of(position_keys(position) | more, path)


def settled(page):
    page.wait_for_function(_HAS_SETTLED)
    return page


def acting(page, act):
    """Do something that leads to another page, and wait until that has its answers."""
    page.evaluate("document.querySelector('#page').dataset.old = true")
    act()
    return settled(page)


def visit(page, address):
    """As by the browser's history, which spares the offline board a new start."""
    script = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')); }"
    page.evaluate(script, address)


def go_to(page, address):
    return acting(page, lambda: visit(page, address))


def click(page, target):
    """A text is the name of a link or a button. A card is clicked on its index."""
    if isinstance(target, str):
        named = {"name": target, "exact": True}
        target = page.get_by_role("link", **named).or_(page.get_by_role("button", **named)).last
    page.mouse.move(0, 0)  # or a second click in one place would be a double tap
    is_card = target.get_attribute("data-card")
    return acting(page, lambda: target.click(position={"x": 9, "y": 20} if is_card else None))


def press(page, key):
    return acting(page, lambda: page.keyboard.press(key))


def card(page, name):
    return page.locator(f'a[data-card="{name}"]').first


def opened(page, content):
    file = {"name": "file", "mimeType": "text/plain", "buffer": content.encode()}
    page.locator("#file").set_input_files(file)
    return click(page, page.locator("[formmethod]"))


def keys_in(page):
    """Those of its address, and of its document."""
    told = json.loads(page.locator("#page").get_attribute("data-document") or '{"content": "?"}')
    return dict(parse_qsl(told["content"][1:]) + parse_qsl(urlsplit(page.url).query))


def link_in(page):
    """What *Copy link* gives."""
    return urljoin(page.url, page.locator("[data-link]").get_attribute("data-link"))


def beside(page):
    """A second tab on the same address."""
    other = page.context.new_page()
    other.goto(page.url)
    return settled(other)


def lines_in(page):
    """The number of cards that each line has of its own."""
    return page.locator(".trial").evaluate_all(
        "all => all.map(line => line.querySelectorAll(':scope > .tricks > li > a').length)"
    )


def game_in(page):
    return keys_in(page).get("play", "").replace(",", " ").split()


def cards_in(page, selector):
    return page.locator(f"{selector} [data-card]").evaluate_all(
        "all => all.map(each => each.dataset.card)"
    )


def shown(page, name):
    return page.locator(f'[data-is="{name}"]').inner_text()


def standing(page):
    return shown(page, "total"), shown(page, "points"), cards_in(page, ".seat")


def saved(page, name, folder):
    with page.expect_download() as download:
        page.mouse.move(0, 0)
        page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def assert_shows(page, position):
    solution = manille.solve(position)
    for seat in manille.Seat:
        assert cards_in(page, f".seat.{seat}") == [*map(str, position.hand(seat))]
    notes = page.locator(".turn a.card").evaluate_all(
        "all => all.map(a => [a.dataset.card, +a.querySelector('.note').textContent, "
        "!!a.querySelector('.star')])"
    )
    values = [
        [str(each.card), each.points.of(position.to_play), not each.loss] for each in solution.cards
    ]
    assert sorted(notes) == sorted(values)
    assert (shown(page, "points"), shown(page, "value")) == tuple(
        "{}-{}".format(*each) for each in (position.points, solution.points)
    )


def play_the_deal(page):
    while not page.locator('[data-is="score"]').count():
        click(page, page.locator(".choices a, a.card").first)
    return page


def play_a_card(page):
    while page.locator(".choices a").count():
        click(page, page.locator(".choices a").first)
    return click(page, page.locator("a.card").first)
