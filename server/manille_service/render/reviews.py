"""A review, as text."""

from collections.abc import Mapping, Sequence

from manille import (
    Call,
    MatchReview,
    Position,
    Review,
    ReviewedCall,
    ReviewedPlay,
    Seat,
    Verdict,
)
from manille.questions.evening import decisions_of, is_by_side

from .key_decisions import Moment, key_moments
from .layout import counted, paragraphs, table
from .seatings import Person, Seating, people_of
from .sheets import show_sheet
from .solutions import diagram, heading
from .spelling import Spelling, pair

_PLAY_COLUMNS = (
    ">Trick",
    "Seat",
    "Card",
    "",
    ">Points",
    "Score",
    ">Loss",
    ">Score loss",
    "Better",
    "Verdict",
    ">Fair loss",
)


def _is_slip(play: ReviewedPlay) -> bool:
    return bool(play.loss or play.score_loss)


def _ending_line(position: Position, review: Review, spelling: Spelling) -> str:
    last = review.plays[-1] if review.plays else review
    label = "With best play from here" if position.to_play else "As played"
    return f"{label}: {spelling.result(last.points, last.score)}"


def _par_line(position: Position, review: Review, spelling: Spelling) -> str:
    par = review.par
    if par is None:
        return ""
    named = f"Naming {spelling.trump(position.trump)}"
    best = f"{spelling.trump(par.trump)}{', doubled' if par.doubled else ''}"
    cost = par.score_loss or "nothing"
    return (
        f"{named} cost {spelling.side(par.chooser)} {cost} "
        f"against par ({best}, {spelling.score(par.score)})"
    )


def _play_cells(
    review: Review, index: int, players: Mapping[Seat, str], spelling: Spelling
) -> list[object]:
    play, (trick, turn) = review.plays[index], divmod(index, 4)
    won = trick < len(review.winners) and review.winners[trick] == play.seat
    return [
        "" if turn else trick + 1,
        players[play.seat],
        spelling.card(play.card),
        "wins" if won else "",
        pair(play.points),
        spelling.score(play.score),
        play.loss or None,
        play.score_loss or None,
        spelling.cards(play.best) if _is_slip(play) else "",
        None if play.verdict is Verdict.GOOD else play.verdict,
        None if play.verdict in (None, Verdict.GOOD) else f"{play.fair_loss:.1f}",
    ]


def _cost(moment: Moment) -> str:
    made = moment.decision
    if not isinstance(made, ReviewedPlay) or not made.loss:
        return f"{moment.cost} in score" if moment.cost else "nothing"
    points = counted(made.loss, "point")
    return (
        points if made.score_loss in (None, made.loss) else f"{points} and {moment.cost} in score"
    )


def _moment_line(moment: Moment, players: Mapping[Seat, str], spelling: Spelling) -> str:
    made = moment.decision
    if isinstance(made, ReviewedPlay):
        act = f"{spelling.card(made.card)} in trick {moment.trick}"
        better = spelling.card(made.fair_best or made.best[0])
    elif isinstance(made, ReviewedCall):
        act = "passing" if made.call is Call.PASS else f"naming {spelling.trump(made.call)}"
        better = spelling.trump(made.fair_best)
    else:
        act, better = ("doubling", "no double") if made.doubled else ("not doubling", "a double")
    who = spelling.side(made.seat) if is_by_side(made) else players[made.seat]
    cost = f"cost {_cost(moment)}"
    why = f"\n  {spelling.reason(made.reason)}" if made.reason else ""
    if made.verdict is None and isinstance(made, ReviewedPlay):
        seen = {True: " That could be seen.", False: " That could not be seen.", None: ""}
        return f"{who}, {act}: it {cost}.{why}{seen[made.knowable]}"
    if made.verdict in (Verdict.GOOD, Verdict.UNLUCKY):
        return f"{who}, {act}: {made.verdict}. It was sound, and {cost}.{why}"
    return (
        f"{who}, {act}: {made.verdict}. It {cost}, and on what could be seen "
        f"{better} was better by {made.fair_loss:.1f} in score.{why}"
    )


def _what_mattered(review: Review, players: Mapping[Seat, str], spelling: Spelling) -> str:
    if lines := [_moment_line(moment, players, spelling) for moment in key_moments(review)]:
        return "\n".join(["What mattered:", *lines])
    return "Every decision was good." * any(each.verdict for each in decisions_of(review))


def _before_play(review: Review, players: Mapping[Seat, str], spelling: Spelling) -> str:
    moments = [
        Moment(each, 0) for each in decisions_of(review) if not isinstance(each, ReviewedPlay)
    ]
    return "\n".join(_moment_line(moment, players, spelling) for moment in moments)


def _totals(people: Sequence[Person], has_score: bool) -> str:
    rows = [
        [
            name,
            each.loss,
            each.score_loss if has_score else None,
            each.mistakes,
            None if each.fair_loss is None else f"{each.fair_loss:.1f}",
        ]
        for name, each, _ in people
    ]
    return table(["Player", ">Total loss", ">Total score loss", ">Mistakes", ">Fair loss"], rows)


def show_evening(evening: MatchReview, seatings: Sequence[Seating], spelling: Spelling) -> str:
    deals = [
        "\n".join([f"Deal {number}:", *(_moment_line(each, players, spelling) for each in moments)])
        for number, (review, players) in enumerate(zip(evening.reviews, seatings, strict=True), 1)
        if review and (moments := key_moments(review))
    ]
    totals = _totals(people_of(evening.reviews, seatings), has_score=True)
    return paragraphs(totals, *deals, show_sheet(evening.sheet, spelling))


def show_review(
    position: Position, review: Review, players: Mapping[Seat, str], spelling: Spelling
) -> str:
    rows = [_play_cells(review, index, players, spelling) for index in range(len(review.plays))]
    return paragraphs(
        _what_mattered(review, players, spelling),
        heading(position.bidding, spelling),
        diagram(position.deal.hand, position.rules.pack, spelling),
        f"With best play: {spelling.result(review.points, review.score)}",
        _before_play(review, players, spelling),
        table(_PLAY_COLUMNS, rows) if rows else "",
        _ending_line(position, review, spelling) if rows else "",
        _totals(people_of([review], [players]), review.score is not None),
        _par_line(position, review, spelling),
    )
