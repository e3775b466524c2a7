"""The four hands, a solution and a table of trumps, as text."""

from collections.abc import Callable
from functools import reduce

from click import unstyle

from manille import (
    Bidding,
    Call,
    Card,
    Deal,
    Pack,
    Position,
    Reachability,
    Seat,
    Solution,
    Suit,
    TrumpTable,
)

from .layout import BEST_MARK, padded, paragraphs, table, to_the_right
from .terminal import Terminal
from .words import pair


def diagram(hand_of: Callable[[Seat], tuple[Card, ...]], pack: Pack, words: Terminal) -> str:
    return compass(lambda seat, suit: words.holding(hand_of(seat), suit), pack, words)


def compass(holding: Callable[[Seat, Suit], str], pack: Pack, words: Terminal) -> str:
    north, east, south, west = (
        [words.seat(seat), *(holding(seat, suit) for suit in pack.suits)] for seat in Seat
    )
    width = max(14, *(len(unstyle(line)) + 2 for line in west))
    middle = [padded(left, 2 * width) + right for left, right in zip(west, east, strict=True)]
    indent = " " * width
    return "\n".join(
        [*(indent + line for line in north), *middle, *(indent + line for line in south)]
    )


def heading(bidding: Bidding, words: Terminal) -> str:
    """Its words in each language are such that `title_facts` reads them back."""
    _, parts = words.gettext, [bidding.rules.variant]
    if bidding.trump:
        trump = words.short(bidding.trump)
        parts.append(trump if bidding.trump is Call.NO_TRUMP else _("{trump} trump", trump=trump))
    parts.append(_("{seat} leads", seat=words.seat(bidding.leader)))
    if bidding.doubles:
        parts.append(_("{count:# double|# doubles}", count=bidding.doubles))
    if bidding.ties:
        parts.append(_("after {count:a tie|# ties}", count=bidding.ties))
    return ", ".join(parts)


def in_tricks(cards: tuple[Card, ...], on_table: int, words: Terminal) -> str:
    starts = range(-on_table, len(cards), 4)
    return " / ".join(words.cards(cards[max(start, 0) : start + 4]) for start in starts)


def _card_table(solution: Solution, words: Terminal) -> str:
    differs = any(value.score_loss not in (None, value.loss) for value in solution.cards)
    rows = [
        [
            "" if value.loss or value.score_loss else BEST_MARK,
            words.short(value.card),
            *value.points,
            words.score(value.score),
            value.loss or None,
            (differs and value.score_loss) or None,
        ]
        for value in solution.cards
    ]
    _ = words.gettext
    sides, losses = to_the_right(words.ns, words.ew), to_the_right(_("Loss"), _("Score loss"))
    return table(["", _("Card"), *sides, _("Score"), *losses], rows)


def show_solution(position: Position, solution: Solution, words: Terminal) -> str:
    _, facts, result = words.gettext, [], words.result(solution.points, solution.score)
    if position.played:
        facts.append(_("Played: {cards}", cards=in_tricks(position.played, 0, words)))
    if any(position.points) and solution.to_play:
        facts.append(_("So far: {result}", result=words.result(position.points)))
    if solution.to_play:
        facts.append(_("With best play: {result}", result=result))
    else:
        facts.append(_("The deal is over: {result}", result=result))
    cards = line = ""
    if solution.to_play and solution.cards:
        cards = _("{seat} to play:", seat=words.seat(solution.to_play))
        cards += "\n" + _card_table(solution, words)
    if solution.line:
        line = _("Best line: {cards}", cards=in_tricks(solution.line, len(position.trick), words))
    hands = diagram(position.hand, position.rules.pack, words) if solution.to_play else ""
    return paragraphs(heading(position.bidding, words), hands, "\n".join(facts), cards, line)


def show_reach(points: int, answer: Reachability, words: Terminal) -> str:
    if answer:
        return words.gettext(
            "{side} can take {count:# point|# points}", side=words.ns, count=points
        )
    return words.gettext("{side} cannot take {count:# point|# points}", side=words.ns, count=points)


def _par(leader: Seat, trumps: TrumpTable, words: Terminal) -> str:
    _, choice = words.gettext, trumps.choice
    if choice is None:
        return _("Trump is turned, so there is no choice to make.")
    names = map(words.short, choice.trumps)
    best = reduce(lambda one, other: _("{card} or {other}", card=one, other=other), names)
    seats = {"leader": words.seat(leader), "seat": words.seat(choice.chooser)}
    said = [
        _(
            "With all cards known and {leader} to lead, {seat} does best to name {trump}.",
            **seats,
            trump=best,
        )
    ]
    if choice.doubled:
        said.append(_("The other side then doubles."))
    if choice.score:
        said.append(_("The par score is {score}.", score=words.score(choice.score)))
    return " ".join(said)


def show_trumps(deal: Deal, leader: Seat, trumps: TrumpTable, words: Terminal) -> str:
    tied = trumps.choice.trumps if trumps.choice else ()
    rows = [
        [
            BEST_MARK if trump in tied else "",
            words.short(trump),
            *(
                f"{pair(result.points):>5} {words.score(result.score)}"
                for result in trumps.table
                if result.trump == trump
            ),
        ]
        for trump in deal.rules.trumps
    ]
    _ = words.gettext
    columns = ["", _("Trump"), *(_("{seat} leads", seat=words.seat(seat)) for seat in Seat)]
    title = _("Points ({ns}-{ew}) and score with best play:", ns=words.ns, ew=words.ew)
    return paragraphs(
        deal.rules.variant,
        diagram(deal.hand, deal.rules.pack, words),
        f"{title}\n{table(columns, rows)}",
        _par(leader, trumps, words),
    )
