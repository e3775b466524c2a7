"""The four hands, a solution and a table of trumps, as text."""

from collections.abc import Callable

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

from .layout import BEST_MARK, counted, padded, paragraphs, table
from .spelling import Spelling, pair


def diagram(hand_of: Callable[[Seat], tuple[Card, ...]], pack: Pack, spelling: Spelling) -> str:
    return compass(lambda seat, suit: spelling.holding(hand_of(seat), suit), pack, spelling)


def compass(holding: Callable[[Seat, Suit], str], pack: Pack, spelling: Spelling) -> str:
    north, east, south, west = (
        [spelling.seat(seat), *(holding(seat, suit) for suit in pack.suits)] for seat in Seat
    )
    width = max(14, *(len(unstyle(line)) + 2 for line in west))
    middle = [padded(left, 2 * width) + right for left, right in zip(west, east, strict=True)]
    indent = " " * width
    return "\n".join(
        [*(indent + line for line in north), *middle, *(indent + line for line in south)]
    )


def heading(bidding: Bidding, spelling: Spelling) -> str:
    parts = [bidding.rules.variant]
    if bidding.trump:
        trump = spelling.trump(bidding.trump)
        parts.append(trump if bidding.trump is Call.NO_TRUMP else f"{trump} trump")
    parts.append(f"{spelling.seat(bidding.leader)} leads")
    if bidding.doubles:
        parts.append(counted(bidding.doubles, "double"))
    if ties := bidding.ties:
        parts.append(f"after {ties} ties" if ties > 1 else "after a tie")
    return ", ".join(parts)


def in_tricks(cards: tuple[Card, ...], on_table: int, spelling: Spelling) -> str:
    starts = range(-on_table, len(cards), 4)
    return " / ".join(spelling.cards(cards[max(start, 0) : start + 4]) for start in starts)


def _card_table(solution: Solution, spelling: Spelling) -> str:
    differs = any(value.score_loss not in (None, value.loss) for value in solution.cards)
    rows = [
        [
            "" if value.loss or value.score_loss else BEST_MARK,
            spelling.card(value.card),
            *value.points,
            spelling.score(value.score),
            value.loss or None,
            (differs and value.score_loss) or None,
        ]
        for value in solution.cards
    ]
    sides = [f">{spelling.ns}", f">{spelling.ew}"]
    return table(["", "Card", *sides, "Score", ">Loss", ">Score loss"], rows)


def show_solution(position: Position, solution: Solution, spelling: Spelling) -> str:
    facts = []
    if position.played:
        facts.append(f"Played: {in_tricks(position.played, 0, spelling)}")
    if any(position.points) and solution.to_play:
        facts.append(f"So far: {spelling.result(position.points, None)}")
    label = "With best play" if solution.to_play else "The deal is over"
    facts.append(f"{label}: {spelling.result(solution.points, solution.score)}")
    cards = line = ""
    if solution.to_play and solution.cards:
        cards = f"{spelling.seat(solution.to_play)} to play:\n{_card_table(solution, spelling)}"
    if solution.line:
        line = f"Best line: {in_tricks(solution.line, len(position.trick), spelling)}"
    hands = diagram(position.hand, position.rules.pack, spelling) if solution.to_play else ""
    return paragraphs(heading(position.bidding, spelling), hands, "\n".join(facts), cards, line)


def show_reach(points: int, answer: Reachability, spelling: Spelling) -> str:
    return f"{spelling.ns} {'can' if answer else 'cannot'} take {counted(points, 'point')}"


def show_trumps(deal: Deal, leader: Seat, trumps: TrumpTable, spelling: Spelling) -> str:
    choice = trumps.choice
    tied = choice.trumps if choice else ()
    rows = [
        [
            BEST_MARK if trump in tied else "",
            spelling.trump(trump),
            *(
                f"{pair(result.points):>5} {spelling.score(result.score)}"
                for result in trumps.table
                if result.trump == trump
            ),
        ]
        for trump in deal.rules.trumps
    ]
    columns = ["", "Trump", *(f"{spelling.seat(seat)} leads" for seat in Seat)]
    par = "Trump is turned, so there is no choice to make."
    if choice:
        best = " or ".join(map(spelling.trump, tied))
        par = f"With all cards known and {spelling.seat(leader)} to lead, "
        par += f"{spelling.seat(choice.chooser)} does best to name {best}."
        par += " The other side then doubles." if choice.doubled else ""
        par += f" The par score is {spelling.score(choice.score)}." if choice.score else ""
    return paragraphs(
        deal.rules.variant,
        diagram(deal.hand, deal.rules.pack, spelling),
        f"Points ({spelling.ns}-{spelling.ew}) and score with best play:\n" + table(columns, rows),
        par,
    )
