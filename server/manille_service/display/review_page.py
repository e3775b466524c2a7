"""A review, as one self-contained web page."""

from collections.abc import Iterable, Mapping
from html import escape
from importlib.resources import files

from click import unstyle

from manille import Card, Position, Review, Seat

from .deals import heading
from .reviews import PLAY_COLUMNS, ending_line, is_slip, par_line, play_cells
from .spelling import Spelling, pair

_WIDTH, _HEIGHT, _MARGIN = 800, 280, 36


def _text(value: object) -> str:
    return "" if value is None else escape(unstyle(str(value)))


def _cards(cards: Iterable[Card], spelling: Spelling) -> str:
    return " ".join(
        f'<span class="{card.suit.value}">{_text(spelling.card(card))}</span>' for card in cards
    )


def _hands(position: Position, players: Mapping[Seat, str], spelling: Spelling) -> str:
    boxes = []
    for seat in Seat:
        hand = position.deal.hand(seat)
        holdings = "".join(
            f'<div class="{suit.value}">{_text(spelling.holding(hand, suit))}</div>'
            for suit in position.rules.pack.suits
        )
        boxes.append(f'<div class="hand {seat}"><b>{_text(players[seat])}</b>{holdings}</div>')
    return f'<div class="hands">{"".join(boxes)}</div>'


def _chart(review: Review, players: Mapping[Seat, str], spelling: Spelling) -> str:
    values = [review.points.ns, *(play.points.ns for play in review.plays)]
    half = sum(review.points) / 2
    low, high = min(*values, half) - 3, max(*values, half) + 3

    def x(cards: float) -> str:
        return f"{_MARGIN + (_WIDTH - 2 * _MARGIN) * cards / max(len(review.plays), 4):.1f}"

    def y(points: float) -> str:
        return f"{_HEIGHT - _MARGIN - (_HEIGHT - _MARGIN - 10) * (points - low) / (high - low):.1f}"

    def level(points: float, kind: str) -> str:
        return (
            f'<line class="{kind}" x1="{_MARGIN}" x2="{_WIDTH - _MARGIN}" y1="{y(points)}" '
            f'y2="{y(points)}"/><text x="{_MARGIN - 8}" y="{y(points)}" dy="4" '
            f'text-anchor="end">{points:g}</text>'
        )

    step = max(1, round((high - low) / 6))
    parts = [
        level(half + step * count, "grid" if count else "half")
        for count in range(-9, 10)
        if max(low, 0) <= half + step * count <= min(high, 2 * half)
    ]
    for start in range(0, len(review.plays), 4):
        parts.append(
            f'<line x1="{x(start)}" x2="{x(start)}" y1="{y(low)}" y2="{y(high)}"/>'
            f'<text x="{x(start + 2)}" y="{y(low)}" dy="20" text-anchor="middle">'
            f"trick {start // 4 + 1}</text>"
        )
    corners = " ".join(f"{x(cards)},{y(value)}" for cards, value in enumerate(values))
    parts.append(f'<polyline points="{corners}"/>')
    for cards, play in enumerate(review.plays, 1):
        card, slip = _text(spelling.card(play.card)), is_slip(play)
        parts.append(
            f'<circle class="{"slip" if slip else "best"}" r="{5 if slip else 2.5}" '
            f'cx="{x(cards)}" cy="{y(play.points.ns)}">'
            f"<title>{_text(players[play.seat])} {card}: {pair(play.points)}</title></circle>"
        )
        if slip:
            parts.append(
                f'<text class="slip" x="{x(cards)}" y="{y(play.points.ns)}" text-anchor="middle" '
                f'dy="{20 if play.seat.side == "ns" else -10}">{card}</text>'
            )
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="Points under best play after each card">{"".join(parts)}</svg>'
    )


def _table(columns: Iterable[str], rows: Iterable[tuple[str, Iterable[str]]]) -> str:
    """Each row is its classes, and its cells as markup."""
    head = "".join(f"<th>{column}</th>" for column in columns)
    body = "\n".join(
        f'<tr class="{classes}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for classes, cells in rows
    )
    return f'<div class="scroll"><table><tr>{head}</tr>\n{body}</table></div>'


def _plays(review: Review, players: Mapping[Seat, str], spelling: Spelling) -> str:
    rows = []
    for index, play in enumerate(review.plays):
        cells = play_cells(review, index, players, spelling)
        marked = [_text(cell) for cell in cells]
        marked[2] = _cards([play.card], spelling)
        marked[-1] = _cards(play.best, spelling) if is_slip(play) else ""
        rows.append((f"{'' if index % 4 else 'first'} {'slip' if is_slip(play) else ''}", marked))
    return _table([column.lstrip(">") for column in PLAY_COLUMNS], rows)


def review_page(
    position: Position, review: Review, title: str, players: Mapping[Seat, str], spelling: Spelling
) -> str:
    losses = _table(
        ["Seat", "Total loss", "Total score loss"],
        [
            ("first", map(_text, (players[each.seat], each.loss, each.score_loss)))
            for each in review.losses
        ],
    )
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_text(title)}</title>
<style>
{files(__package__).joinpath("review.css").read_text("utf-8")}</style>
<h1>{_text(title)}</h1>
<p>{_text(heading(position, spelling))}</p>
{_hands(position, players, spelling)}
<p>With best play: {_text(spelling.result(review.points, review.score))}<br>
{_text(ending_line(position, review, spelling))}<br>
{_text(par_line(position, review, spelling))}</p>
<h2>Points for {spelling.ns} under best play, card by card</h2>
{_chart(review, players, spelling)}
<h2>The play</h2>
{_plays(review, players, spelling)}
<h2>What each player gave up</h2>
{losses}
</html>
"""
