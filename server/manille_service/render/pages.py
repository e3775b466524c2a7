"""Pages from templates, for the board and for a review that is saved as one file."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

import manille
from manille import Bidding, Card, MatchReview, Position, Reason, Review, Seat, Solution
from manille.catalogues import catalogue
from manille.game.cards import SEATS
from manille.notation.small_cards import stand_ins
from manille.sheets.evening import Evening

from .card_svg import SIGNS, face, face_id
from .chart import HEIGHT, MARGIN, WIDTH, Chart
from .key_decisions import Moment, key_moments, notable_moments
from .layout import percent
from .seatings import people_of, seat_of, seatings_of
from .words import in_any_language, pair, words_in

Notes = Mapping[tuple[Card, ...], str]  # by the cards up to the one that each is about


@cache
def templates(language: str, *packages: str) -> Environment:
    """Those of the review, and those of any other packages."""
    words = words_in(language)
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(each) for each in (*packages, __package__)]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.install_gettext_translations(catalogue(words.language), newstyle=True)  # type: ignore[attr-defined]
    environment.filters.update(
        pair=pair,
        seat=words.seat,
        rank=words.rank,
        in_any_language=in_any_language,
        percent=percent,
    )
    environment.globals.update(
        w=words,
        m=manille,
        is_served=bool(packages),
        face=lambda card: Markup(face(card, words.lang)),
        face_id=face_id,
        sign=lambda suit: Markup(SIGNS[suit]),
        hands_of=lambda holder: {seat: holder.hand(seat) for seat in Seat},
        Moment=Moment,
        seats_of=_seats_of,
        key_moments=key_moments,
        notable_moments=notable_moments,
        people_of=people_of,
        seat_of=seat_of,
        Chart=Chart,
        WIDTH=WIDTH,
        HEIGHT=HEIGHT,
        MARGIN=MARGIN,
    )
    return environment


def _seats_of(bidding: Bidding, cards: Sequence[Card]) -> list[Seat]:
    """Who plays each card, and last who is then on turn."""
    return [SEATS[seat] for seat in bidding.after_cards(stand_ins(cards, bidding)).seats]


def _saved(language: str, **values: Any) -> str:
    return templates(language).get_template("saved.html").render(values)


def review_page(
    position: Position,
    review: Review,
    title: str | None,
    players: Mapping[Seat, str],
    language: str,
    notes: Notes | None = None,
) -> str:
    deals = [(position, review, players, notes or {})]
    return _saved(language, title=title, evening=None, deals=deals)


def evening_page(
    match: Evening,
    evening: MatchReview,
    title: str | None,
    players: Mapping[Seat, str],
    language: str,
    notes: Sequence[Notes] = (),
) -> str:
    seatings, rules = seatings_of(match.names, players), match.question.rules
    deals = [
        *zip(match.played, evening.reviews, seatings, notes or [{}] * len(seatings), strict=True)
    ]
    return _saved(
        language, title=title, seatings=seatings, evening=evening, deals=deals, rules=rules
    )


def puzzles_page(puzzles: Sequence[tuple[Position, Solution, Reason | None]], language: str) -> str:
    """Each with its best line, and the reason against the obvious card."""
    return templates(language).get_template("puzzles.html").render(puzzles=puzzles)
