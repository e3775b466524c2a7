from functools import partial
from pathlib import Path
from typing import Any

import click

from manille import OptionError, Seat
from manille.notation.records import Options
from manille.requests import position_from

from ..display.review_page import review_page
from ..display.reviews import show_review
from ..display.spelling import Spelling, printable
from .asking import limits, report, solver_for
from .options import CONTRACT, ENDING, GAME, SERVICE, given, takes


@click.command()
@takes("deal", CONTRACT)
@click.option(
    "--html", type=click.Path(dir_okay=False), help="Also write the review as a web page."
)
@click.option("--names", metavar="N,E,S,W", help="The four players, from North.")
@click.option("--id", metavar="TEXT", help="The deal's name, for the page and for JSON.")
@takes(GAME, ENDING, "json threads timeout", SERVICE)
def review(**options: Any) -> None:
    """Show what each card played cost, and what was better.

    \b
    manille review "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87." \\
        --trump H --play "CA CT C7 HK"
    """
    options = given(options)
    position = position_from(options)
    spelling = Spelling(options.get("lang", "en"))
    players = _players(options, spelling)
    with solver_for(options) as solver:
        result = solver.review(position, **limits(options))
    if "html" in options:
        title = printable(options.get("id", "Review of a deal"))
        page = review_page(position, result, title, players, spelling)
        Path(options["html"]).write_text(page, "utf-8")
    report(options, result, partial(show_review, position, result, players))


def _players(options: Options, spelling: Spelling) -> dict[Seat, str]:
    if "names" not in options:
        return {seat: spelling.seat(seat) for seat in Seat}
    names = options["names"].split(",")
    if len(names) != 4:
        raise OptionError(f"names must be four, with commas between, not {len(names)}", "names")
    return {
        seat: f"{printable(name).strip()} ({spelling.seat(seat)[0]})"
        for seat, name in zip(Seat, names, strict=True)
    }
