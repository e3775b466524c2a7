"""An estimate of a half-remembered deal, as text."""

from manille import Estimation, Seat, Spread, Suit
from manille.deals.dealing.remembered import Remembered
from manille.game.cards import SEAT_NUMBERS
from manille.notation.part_hands import REST

from .layout import BEST_MARK, paragraphs, percent, table
from .solutions import compass, heading, in_tricks
from .spelling import Spelling

_OPEN_CARDS = "All of this is with open cards. For what was right at the table, use `manille hint`."


def show_estimation(told: Remembered, found: Estimation, spelling: Spelling) -> str:
    def holding(seat: Seat, suit: Suit) -> str:
        hand = told.hands[SEAT_NUMBERS[seat]]
        written = spelling.holding(hand.with_small_cards(), suit)
        return f"{written.removesuffix(' -')} {REST}" if hand.has_more else written

    played = f"Played: {in_tricks(told.played, 0, spelling)}" if told.played else ""
    return paragraphs(
        heading(told.bidding, spelling),
        compass(holding, told.bidding.rules.pack, spelling),
        played,
        "\n".join(
            [_extent(found), _result(found, spelling), _what_matters(found, spelling)]
        ).strip(),
        _choices(found, spelling),
        _OPEN_CARDS,
    )


def _extent(found: Estimation) -> str:
    if found.deals == 1:
        return "Only one deal fits."
    if found.exact:
        return f"{found.deals:,} deals fit, and each was solved."
    return (
        f"{found.deals:,} deals fit, of which {found.solved:,} were drawn and solved. "
        "The least and the most are only those seen."
    )


def _mean(spread: Spread) -> str:
    return f"{spread.mean:.1f} ± {spread.error:.1f}" if spread.error else f"{spread.mean:.1f}"


def _result(found: Estimation, spelling: Spelling) -> str:
    ns = found.ns
    trump = f"{spelling.trump(found.trumps[0].trump)} and " if found.trumps else ""
    start = f"With {trump}best play, {spelling.ns} take"
    if ns.least == ns.most:
        return f"{start} {ns.least} points."
    return f"{start} from {ns.least} to {ns.most} points, and {_mean(ns)} on average."


def _what_matters(found: Estimation, spelling: Spelling) -> str:
    if found.key_card:
        places = [
            f"in the {spelling.seat(each.seat)}" if each.seat else "out of play"
            for each in found.key_places
        ]
        means = [f"{each.mean:.1f}".removesuffix(".0") for each in found.key_places]
        cases = "; ".join(map(", ".join, zip(places, means, strict=True)))
        card = spelling.card(found.key_card)
        return f"The card that matters most is {card}. With {card} {cases}."
    if found.solved == 1:
        return ""
    if found.ns.least < found.ns.most:
        return "No single forgotten card is shown to decide that."
    spreads = [each.ns for each in found.cards] + [each.ns for each in found.trumps]
    extent = "" if all(each.least == each.most for each in spreads) else " to that"
    if found.exact:
        return f"The forgotten cards make no difference{extent}."
    return f"The forgotten cards made no difference{extent} in the deals that were solved."


def _figures(spread: Spread) -> list[object]:
    error = f"{spread.error:.1f}" if spread.error else None
    return [spread.least, f"{spread.mean:.1f}", spread.most, error]


def _choices(found: Estimation, spelling: Spelling) -> str:
    columns = [">Least", ">Mean", ">Most", ">Error", ">Best in"]
    if found.trumps:
        rows = [
            [
                spelling.trump(each.trump),
                *_figures(each.ns),
                None if each.best is None else percent(each.best),
            ]
            for each in found.trumps
        ]
        return f"The points of {spelling.ns} with each trump:\n" + table(["Trump", *columns], rows)
    if found.to_play is None:
        return ""
    seat = spelling.seat(found.to_play)
    if not found.cards:
        return f"{seat} is to play, and is not known to hold any card that may be played."
    rows = [
        [
            BEST_MARK if each.best == 1 else "",
            spelling.card(each.card),
            *_figures(each.ns),
            percent(each.best),
            percent(each.legal) if each.legal < 1 else None,
        ]
        for each in found.cards
    ]
    title = f"{seat} to play. The points of {spelling.ns} after each known card:\n"
    return title + table(["", "Card", *columns, ">Legal in"], rows)
