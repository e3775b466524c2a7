"""A hint, as text."""

from dataclasses import replace

from manille import CardEstimate, DoubleHint, TrumpEstimate, TrumpFilter, TrumpHint, View
from manille.game.bidding import doubling_seats
from manille.questions.hint_answers import Hint

from .layout import BEST_MARK, counted, paragraphs, table
from .spelling import Spelling

_AVERAGES = [">Mean score", ">Error", ">Mean points", ">Wins", ">Wins match"]


def _averages(estimate: CardEstimate | TrumpEstimate | DoubleHint) -> list[str]:
    error = estimate.standard_error
    return [
        f"{estimate.mean_score:+z.1f}",
        f"{error:.1f}" if error else "",
        f"{estimate.mean_points:.1f}",
        f"{estimate.win_chance:.0%}",
        "" if estimate.match_chance is None else f"{estimate.match_chance:.1%}",
    ]


def _basis(hint: Hint, spelling: Spelling) -> str:
    if not hint.samples:
        return f"For {spelling.side(hint.seat)}, as the network judges it:\n"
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
    rows = [["no double", *_averages(hint)]]
    if (score := hint.doubled_score) is not None:
        raised = replace(hint, mean_score=score, match_chance=hint.doubled_match_chance)
        rows.append(["double", *_averages(replace(raised, standard_error=None))])
    details = _basis(hint, spelling) + table(["", *_AVERAGES], rows)
    if hint.trump_filter is TrumpFilter.TOO_FEW:
        details += "\nToo few deals would have had that trump named, so all deals were used."
    return advice, details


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
        advice = f"should play {spelling.card(hint.best)}"
        details = _ranking(
            hint, "Card", [(spelling.card(each.card), each) for each in hint.cards], spelling
        )
    else:
        advice, details = f"must play {spelling.card(hint.best)}, the only legal card", ""
    said = f"{spelling.seat(hint.seat)} {advice}\n{spelling.reason(hint.reason)}".strip()
    return paragraphs(said, details, _hidden(hint, spelling))
