"""Pages from templates, for the board and for a review that is saved as one file."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

import manille
from manille import Bidding, Card, MatchReview, Position, Review, Seat
from manille.catalogues import catalogue
from manille.game.card_sets import numbers_of
from manille.game.cards import SEATS
from manille.sheets.matches import Match

from .card_svg import SIGNS, face, face_id
from .chart import HEIGHT, MARGIN, WIDTH, Chart
from .key_decisions import Moment, key_moments, notable_moments
from .layout import percent
from .seatings import people_of, seat_of, seatings_of
from .words import in_any_language, pair, words_in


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
        pair=pair, seat=words.seat, in_any_language=in_any_language, percent=percent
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
    play = bidding.after_cards(numbers_of(cards, bidding.rules.pack, "play"))
    return [SEATS[seat] for seat in play.seats]


def _saved(language: str, **values: Any) -> str:
    return templates(language).get_template("saved.html").render(values)


def review_page(
    position: Position,
    review: Review,
    title: str | None,
    players: Mapping[Seat, str],
    language: str,
) -> str:
    return _saved(language, title=title, evening=None, deals=[(position, review, players)])


def evening_page(
    match: Match,
    evening: MatchReview,
    title: str | None,
    players: Mapping[Seat, str],
    language: str,
) -> str:
    seatings, rules = seatings_of(match.names, players), match.question.rules
    deals = list(zip(match.played, evening.reviews, seatings, strict=True))
    return _saved(
        language, title=title, seatings=seatings, evening=evening, deals=deals, rules=rules
    )
