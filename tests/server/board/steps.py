"""What the tests of the board do again and again."""

from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from manille.deals.to_options import position_keys
from manille_service.render.links import address_of


def address(position, path="/", **more):
    return address_of(position_keys(position) | more, path)


def settled(page):
    expect(page.locator("#page")).to_be_attached()
    expect(page.locator("#pending, #loading, [aria-busy]")).to_have_count(0)
    return page


def acting(page, act):
    """Do something that leads to another page, and wait until that has its answers."""
    page.evaluate("document.querySelector('#page').dataset.old = true")
    act()
    expect(page.locator("#page:not([data-old])")).to_be_visible()
    return settled(page)


def go_to(page, address):
    """As by the browser's history, which spares the offline board a new start."""
    script = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')); }"
    return acting(page, lambda: page.evaluate(script, address))


def click(page, target):
    """A text is the name of a link or a button. A card is clicked on its index."""
    if isinstance(target, str):
        named = {"name": target, "exact": True}
        target = page.get_by_role("link", **named).or_(page.get_by_role("button", **named)).last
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
    return dict(parse_qsl(urlsplit(page.url).query))


def cards_in(page, selector):
    return page.locator(f"{selector} [data-card]").evaluate_all(
        "all => all.map(each => each.dataset.card)"
    )


def shown(page, name):
    return page.locator(f'[data-is="{name}"]').inner_text()


def saved(page, name, folder):
    with page.expect_download() as download:
        page.get_by_role("link", name=name).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path
