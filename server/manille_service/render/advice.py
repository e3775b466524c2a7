"""A hint, as text."""

from dataclasses import replace

from manille import Call, CardEstimate, DoubleHint, TrumpEstimate, TrumpFilter, TrumpHint, View
from manille.catalogues import N_
from manille.game.bidding import doubling_seats
from manille.questions.hint_answers import Hint

from .layout import BEST_MARK, paragraphs, table, to_the_right
from .terminal import Terminal


def _table(words: Terminal, first: list[str], rows: list[list[str]]) -> str:
    _ = words.gettext
    averages = (_("Mean score"), _("Error"), _("Mean points"), _("Wins"), _("Wins match"))
    return table([*first, *to_the_right(*averages)], rows)


def _averages(estimate: CardEstimate | TrumpEstimate | DoubleHint, words: Terminal) -> list[str]:
    error, in_match = estimate.standard_error, estimate.match_chance
    return [
        words.number(estimate.mean_score, "+"),
        words.number(error) if error else "",
        words.number(estimate.mean_points),
        f"{estimate.win_chance:.0%}",
        "" if in_match is None else f"{words.number(100 * in_match)}%",
    ]


def _basis(hint: Hint, words: Terminal) -> str:
    if not hint.samples:
        text = N_("For {side}, as the network judges it:")
    elif hint.exact:
        text = N_("For {side}, over {count:# deal|# deals}, which is all that fit:")
    else:
        text = N_("For {side}, over {count:# sampled deal|# sampled deals}:")
    return words.gettext(text, side=words.side(hint.seat), count=hint.samples) + "\n"


def _hidden(hint: Hint, words: Terminal) -> str:
    texts = {
        (True, False): N_("{seat} holds {cards}"),
        (False, True): N_("{seat} cannot hold {others}"),
        (True, True): N_("{seat} holds {cards} and cannot hold {others}"),
    }
    unseen, lines = dict.fromkeys(card for hand in hint.hidden for card in hand.may), []
    for hand in hint.hidden:
        excluded = [card for card in unseen if card not in hand.may and len(hand.must) < hand.count]
        if text := texts.get((bool(hand.must), bool(excluded))):
            cards, others = words.cards(hand.must), words.cards(excluded)
            lines.append(
                words.gettext(text, seat=words.seat(hand.seat), cards=cards, others=others)
            )
    return "\n".join(lines)


def _ranking(
    hint: Hint, column: str, rows: list[tuple[str, CardEstimate | TrumpEstimate]], words: Terminal
) -> str:
    cells = [
        ["" if place else BEST_MARK, name, *_averages(estimate, words)]
        for place, (name, estimate) in enumerate(rows)
    ]
    return _basis(hint, words) + _table(words, ["", column], cells)


def _whether_to_double(view: View, hint: DoubleHint, words: Terminal) -> str:
    _, seat = words.gettext, words.seat(hint.seat)
    must_wait = hint.seat not in doubling_seats(view.rules, view.leader, view.doubles)
    if view.doubles + must_wait >= len(view.rules.double_multipliers):
        return _("{seat} cannot double: the rules have no double left", seat=seat)
    if must_wait or view.doubles:
        texts = (N_("{seat} should not double again"), N_("{seat} should double again"))
    else:
        texts = (N_("{seat} should not double"), N_("{seat} should double"))
    advice = _(texts[hint.double], seat=seat)
    return _("{advice}, if the other side doubles", advice=advice) if must_wait else advice


def _with_and_without(hint: DoubleHint, words: Terminal) -> str:
    _ = words.gettext
    rows = [[_("no double"), *_averages(hint, words)]]
    if (score := hint.doubled_score) is not None:
        raised = replace(hint, mean_score=score, match_chance=hint.doubled_match_chance)
        rows.append([_("double"), *_averages(replace(raised, standard_error=None), words)])
    details = _basis(hint, words) + _table(words, [""], rows)
    if hint.trump_filter is TrumpFilter.TOO_FEW:
        details += "\n" + _(
            "Too few deals would have had that trump named, so all deals were used."
        )
    return details


def show_hint(view: View, hint: Hint, words: Terminal) -> str:
    _, seat, details = words.gettext, words.seat(hint.seat), ""
    if isinstance(hint, DoubleHint):
        advice, details = _whether_to_double(view, hint, words), _with_and_without(hint, words)
    elif isinstance(hint, TrumpHint):
        advice = _("{seat} should name {trump}", seat=seat, trump=words.short(hint.best))
        if hint.best is Call.PASS:
            advice = _("{seat} should pass to partner", seat=seat)
        details = _ranking(
            hint, _("Trump"), [(words.short(it.trump), it) for it in hint.trumps], words
        )
    elif hint.cards:
        advice = _("{seat} should play {card}", seat=seat, card=words.short(hint.best))
        details = _ranking(
            hint, _("Card"), [(words.short(it.card), it) for it in hint.cards], words
        )
    else:
        advice = _(
            "{seat} must play {card}, the only legal card", seat=seat, card=words.short(hint.best)
        )
    return paragraphs(f"{advice}\n{words.why(hint.reason)}".strip(), details, _hidden(hint, words))
