"""An estimate of a half-remembered deal, as text."""

from manille import Estimation, Seat, Spread, Suit
from manille.catalogues import N_
from manille.deals.dealing.remembered import Remembered
from manille.game.cards import SEAT_NUMBERS
from manille.notation.part_hands import REST

from .layout import BEST_MARK, paragraphs, percent, table, to_the_right
from .solutions import compass, heading, in_tricks
from .terminal import Terminal


def show_estimation(told: Remembered, found: Estimation, words: Terminal) -> str:
    def holding(seat: Seat, suit: Suit) -> str:
        hand = told.hands[SEAT_NUMBERS[seat]]
        written = words.holding(hand.with_small_cards(), suit)
        return f"{written.removesuffix(' -')} {REST}" if hand.has_more else written

    _ = words.gettext
    summary = [_extent(told, found, words), _result(found, words), _what_matters(found, words)]
    return paragraphs(
        heading(told.bidding, words),
        compass(holding, told.bidding.rules.pack, words),
        _("Played: {cards}", cards=in_tricks(told.played, 0, words)) if told.played else "",
        "\n".join(summary).strip(),
        _choices(found, words),
        _("All of this is with open cards. For what was right at the table, use `manille hint`."),
    )


def _extent(told: Remembered, found: Estimation, words: Terminal) -> str:
    _, count = words.gettext, words.count(found.deals)
    if found.deals == 1:
        return _("Only one deal fits.")
    if found.exact:
        return _("{count} deals fit, and each was solved.", count=count)
    count = "≈" + count if told.has_small_plays else count
    return _(
        "{count} deals fit, of which {solved} were drawn and solved. "
        "The least and the most are only those seen.",
        count=count,
        solved=words.count(found.solved),
    )


def _result(found: Estimation, words: Terminal) -> str:
    _, ns = words.gettext, found.ns
    points = _("{count:# point|# points}", count=ns.least)
    if ns.least < ns.most:
        mean = words.number(ns.mean) + (f" ± {words.number(ns.error)}" if ns.error else "")
        spread = {"least": ns.least, "most": ns.most, "mean": mean}
        points = _("from {least} to {most} points, and {mean} on average", **spread)
    if not found.trumps:
        return _("With best play, {side} take {points}.", side=words.ns, points=points)
    trump = words.short(found.trumps[0].trump)
    return _(
        "With {trump} and best play, {side} take {points}.",
        trump=trump,
        side=words.ns,
        points=points,
    )


def _what_matters(found: Estimation, words: Terminal) -> str:
    _ = words.gettext
    if found.key_card:
        cases = []
        for each in found.key_places:
            mean = words.number(each.mean).removesuffix(words.number(0)[1:])
            text = N_("in the {seat}, {mean}") if each.seat else N_("out of play, {mean}")
            cases.append(_(text, seat=each.seat and words.seat(each.seat), mean=mean))
        facts = {"card": words.short(found.key_card), "cases": "; ".join(cases)}
        return _("The card that matters most is {card}. With {card} {cases}.", **facts)
    if found.solved == 1:
        return ""
    if found.ns.least < found.ns.most:
        return _("No single forgotten card is shown to decide that.")
    spreads = [each.ns for each in found.cards] + [each.ns for each in found.trumps]
    if all(each.least == each.most for each in spreads):
        if found.exact:
            return _("The forgotten cards make no difference.")
        return _("The forgotten cards made no difference in the deals that were solved.")
    if found.exact:
        return _("The forgotten cards make no difference to that.")
    return _("The forgotten cards made no difference to that in the deals that were solved.")


def _figures(spread: Spread, words: Terminal) -> list[object]:
    error = words.number(spread.error) if spread.error else None
    return [spread.least, words.number(spread.mean), spread.most, error]


def _choices(found: Estimation, words: Terminal) -> str:
    _ = words.gettext
    columns = to_the_right(_("Least"), _("Mean"), _("Most"), _("Error"), _("Best in"))
    if found.trumps:
        rows = [
            [
                words.short(each.trump),
                *_figures(each.ns, words),
                None if each.best is None else percent(each.best),
            ]
            for each in found.trumps
        ]
        title = _("The points of {side} with each trump:", side=words.ns)
        return f"{title}\n" + table([_("Trump"), *columns], rows)
    if found.to_play is None:
        return ""
    seat = words.seat(found.to_play)
    if not found.cards:
        return _(
            "{seat} is to play, and is not known to hold any card that may be played.", seat=seat
        )
    rows = [
        [
            BEST_MARK if each.best == 1 else "",
            words.short(each.card),
            *_figures(each.ns, words),
            percent(each.best),
            percent(each.legal) if each.legal < 1 else None,
        ]
        for each in found.cards
    ]
    title = _(
        "{seat} to play. The points of {side} after each known card:", seat=seat, side=words.ns
    )
    return f"{title}\n" + table(["", _("Card"), *columns, *to_the_right(_("Legal in"))], rows)
