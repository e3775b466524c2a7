"""How soon the board draws a move, in a real Chromium: from the click to the frame after it."""

from statistics import median

from playwright.sync_api import sync_playwright

import manille
from manille.deals.values.to_options import position_keys
from manille_service.render.links import address_of
from tests.browser import launch
from tests.server.board.steps import settled

from .measuring import argument_parser, figure, percentile, positions, report, timed
from .servers import Server

_MOVE = """card => new Promise(done => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
        if (document.querySelector("#pending")) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(document.body, {childList: true});
    document.querySelector(`a[data-card="${card}"]`).click();
})"""


def main() -> None:
    options, beyond = argument_parser(__doc__).parse_args(), []
    with Server("--http", "127.0.0.1:0") as server, sync_playwright() as playwright:
        page = launch(playwright.chromium).new_page()
        for position in positions("manille", max(int(6 * options.scale), 1), options.seed):
            page.goto(f"http://{server.http}{address_of(position_keys(position))}")
            settled(page)
            for card in manille.solve(position, "line").line:
                position = position.play(card)
                page.wait_for_timeout(50)
                drawn = page.evaluate(_MOVE, str(card))
                beyond.append(drawn - 1000 * timed(manille.solve, position))
    figures = {"median": median(beyond), "p95": percentile(beyond, 0.95), "worst": max(beyond)}
    rows = [figure(f"ms beyond the solve, {name}", value) for name, value in figures.items()]
    report({f"{len(beyond)} moves": rows}, options.json)


if __name__ == "__main__":
    main()
