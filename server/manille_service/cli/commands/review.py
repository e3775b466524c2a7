"""`manille review`: what each card of a deal or an evening cost."""

import os
import re
from functools import partial
from pathlib import Path

import click

from manille import OptionError
from manille.deals.values.reader import Reader
from manille.notation.options import RawOptions
from manille.questions.review import ReviewPlay

from ...render.layout import printable
from ...render.reviews import show_evening, show_review
from ...render.seatings import seatings_of
from ...render.words import read_names
from ..asking import ask, limits, report, solver_for
from ..flags import CONTRACT, ENDING, FILE, GAME, SERVICE, takes
from ..inputs import command, match_in, require_replaceable
from ..progress import searching
from ..speaking import terminal, warn

_FILE_NAME = re.compile(r"(?i)\.(csv|tsv|txt|jsonl?|pbn|xlsx?|ods)$")


@command
@takes("any_deal", CONTRACT, "fair passed samples seed")
@click.option(
    "--html", type=click.Path(dir_okay=False), help="Also write the review as a web page."
)
@takes("names")
@click.option("--id", metavar="TEXT", help="The deal's name, for the page and for JSON.")
@takes("start", GAME, ENDING, FILE, "json threads timeout", SERVICE)
def review(options: RawOptions) -> None:
    """Show what each card played cost, and what was better.

    With the whole play, DEAL may be left out. In its place may stand a file as `match` reads
    it, to review the whole evening.

    \b
    manille review "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87." \\
        --trump H --play "CA CT C7 HK" --fair
    manille review evening.csv --fair --html evening.html
    """
    names, words = read_names(options.get("names")), terminal()
    title = printable(options["id"]) if "id" in options else None
    subject = options.get("deal", "")
    if "html" in options:
        require_replaceable(Path(options["html"]), subject)
    if os.path.exists(subject) or _FILE_NAME.search(subject):
        _review_evening(options, names, title)
        return
    question = ReviewPlay.read(Reader(options))
    position, players = question.position, words.players(names)
    result = ask(options, question)
    if "html" in options:
        from ...render.pages import review_page  # Jinja is slow to import

        page = review_page(position, result, title, players, words.language)
        Path(options["html"]).write_text(page, "utf-8")
    report(options, result, partial(show_review, position, result, players))


def _review_evening(options: RawOptions, names: list[str], title: str | None) -> None:
    words, within = terminal(), limits(options)
    shared = {key: value for key, value in options.items() if key not in ("deal", "id")}
    match = match_in(options["deal"], shared, within)
    players = words.players(names or read_names(next(iter(match.names), None)))
    if not any(match.played):
        faults = (each for each in match.warnings if each.id == "deal_passed_over")
        for fault in faults:
            warn(fault)
        raise OptionError.of("nothing_to_review", "play")
    with solver_for(options) as solver, searching(within):
        evening = match.reviewed(solver, within)
    if "html" in options:
        from ...render.pages import evening_page

        page = evening_page(match, evening, title, players, words.language)
        Path(options["html"]).write_text(page, "utf-8")
    report(options, evening, partial(show_evening, evening, seatings_of(match.names, players)))
