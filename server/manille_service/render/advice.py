"""Hints."""

from manille import CardEstimate, CardHint, DoubleHint, TrumpEstimate, TrumpFilter, TrumpHint, View
from manille.game.turns import doubling_seats
from manille.questions.any_hint import Hint

from .spelling import BEST_MARK, Spelling, counted, paragraphs, table

_AVERAGES = [">Mean score", ">Error", ">Mean points", ">Wins"]


def _averages(estimate: CardEstimate | TrumpEstimate | DoubleHint) -> list[str]:
    error = estimate.standard_error
    return [
        f"{estimate.mean_score:+z.1f}",
        f"{error:.1f}" if error else "",
        f"{estimate.mean_points:.1f}",
        f"{estimate.win_chance:.0%}",
    ]


def _basis(hint: Hint, spelling: Spelling) -> str:
    if not hint.samples:
        return f"For {spelling.side(hint.seat)}, as the model judges it:\n"
    deals = counted(hint.samples, "deal" if hint.exact else "sampled deal")
    exact = ", which is all that fit" if hint.exact else ""
    return f"For {spelling.side(hint.seat)}, over {deals}{exact}:\n"


def _hidden(hint: Hint, spelling: Spelling) -> str:
    unseen = dict.fromkeys(card for hand in hint.hidden for card in hand.may)
    lines = []
    for hand in hint.hidden:
        excluded = [card for card in unseen if card not in hand.may]
        facts = [f"holds {spelling.cards(hand.must)}"] if hand.must else []
        if excluded and len(hand.must) < hand.count:
            facts.append(f"cannot hold {spelling.cards(excluded)}")
        if facts:
            lines.append(f"{spelling.seat(hand.seat)} {' and '.join(facts)}")
    return "\n".join(lines)


def _ranking(
    hint: Hint,
    column: str,
    rows: list[tuple[str, CardEstimate | TrumpEstimate]],
    spelling: Spelling,
) -> str:
    return _basis(hint, spelling) + table(
        ["", column, *_AVERAGES],
        [
            ["" if place else BEST_MARK, name, *_averages(estimate)]
            for place, (name, estimate) in enumerate(rows)
        ],
    )


def _double(view: View, hint: DoubleHint, spelling: Spelling) -> tuple[str, str]:
    if view.doubles == len(view.rules.double_multipliers):
        advice = "cannot double: the rules have no double left"
    else:
        advice = "should double" if hint.double else "should not double"
        if hint.seat not in doubling_seats(view.rules, view.leader, view.doubles):
            advice += " again, if the other side doubles"
        elif view.doubles:
            advice += " again"
    details = _basis(hint, spelling) + table(_AVERAGES, [_averages(hint)])
    if hint.trump_filter is TrumpFilter.TOO_FEW:
        details += "\nToo few deals would have had that trump named, so all deals were used."
    return advice, details


def _reasons(view: View, hint: CardHint, spelling: Spelling) -> str:
    """The best card's chance in this trick, and where the card that most threatens it lies."""
    chance = hint.cards[0].trick_chance
    if chance is None:  # from an older service
        return ""
    lines = [f"{spelling.side(hint.seat)} then win this trick {chance:.0%} of the time."]
    ranks = view.rules.pack.ranks
    stronger = [
        (-ranks.index(card.rank), held, hand.seat, card)
        for hand in hint.hidden
        for card, held in zip(hand.may, hand.chances, strict=True)
        if card.suit is hint.best.suit and ranks.index(card.rank) < ranks.index(hint.best.rank)
    ]
    if stronger:
        _, held, seat, card = max(stronger, key=lambda each: each[:2])
        if held < 1:
            lines.append(
                f"{spelling.card(card)} is likeliest with {spelling.seat(seat)}: {held:.0%}."
            )
    return "\n".join(lines)


def show_hint(view: View, hint: Hint, spelling: Spelling) -> str:
    if isinstance(hint, DoubleHint):
        advice, details = _double(view, hint, spelling)
    elif isinstance(hint, TrumpHint):
        call = spelling.trump(hint.best)
        advice = "should pass to partner" if call == "pass" else f"should name {call}"
        details = _ranking(
            hint, "Trump", [(spelling.trump(each.trump), each) for each in hint.trumps], spelling
        )
    elif hint.cards:
        advice = f"should play {spelling.card(hint.best)}\n{_reasons(view, hint, spelling)}".strip()
        details = _ranking(
            hint, "Card", [(spelling.card(each.card), each) for each in hint.cards], spelling
        )
    else:
        advice, details = f"must play {spelling.card(hint.best)}, the only legal card", ""
    return paragraphs(f"{spelling.seat(hint.seat)} {advice}", details, _hidden(hint, spelling))
