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
from manille.catalogues import N_
from manille.game.cards import Trump
from manille.questions.match_review import decisions_of, is_by_side

from .key_decisions import Moment, Naming, key_moments
from .layout import paragraphs, table, to_the_right
from .seatings import Person, Seating, people_of
from .sheets import show_sheet
from .solutions import diagram, heading
from .terminal import Terminal
from .words import pair


def _is_slip(play: ReviewedPlay) -> bool:
    return bool(play.loss or play.score_loss)


def _ending_line(position: Position, review: Review, words: Terminal) -> str:
    last = review.plays[-1] if review.plays else review
    text = (
        N_("With best play from here: {result}") if position.to_play else N_("As played: {result}")
    )
    return words.gettext(text, result=words.result(last.points, last.score))


def _par_line(position: Position, review: Review, words: Terminal) -> str:
    _, par = words.gettext, review.par
    if par is None:
        return ""
    best = words.short(par.trump)
    return _(
        "Naming {trump} cost {side} {cost} against par ({best}, {score})",
        trump=words.short(position.trump),
        side=words.side(par.chooser),
        cost=par.score_loss or _("nothing"),
        best=_("{trump}, doubled", trump=best) if par.doubled else best,
        score=words.score(par.score),
    )


def _plays(review: Review, players: Mapping[Seat, str], words: Terminal) -> str:
    _ = words.gettext
    columns = [">" + _("Trick"), _("Seat"), _("Card"), "", ">" + _("Points"), _("Score")]
    columns += [*to_the_right(_("Loss"), _("Score loss")), _("Better"), _("Verdict")]
    rows = [_play_cells(review, index, players, words) for index in range(len(review.plays))]
    return table([*columns, ">" + _("Fair loss")], rows) if rows else ""


def _play_cells(
    review: Review, index: int, players: Mapping[Seat, str], words: Terminal
) -> list[object]:
    play, (trick, turn) = review.plays[index], divmod(index, 4)
    verdict = None if play.verdict is Verdict.GOOD else play.verdict
    won = trick < len(review.winners) and review.winners[trick] == play.seat
    return [
        "" if turn else trick + 1,
        players[play.seat],
        words.short(play.card),
        words.gettext("wins") if won else "",
        pair(play.points),
        words.score(play.score),
        play.loss or None,
        play.score_loss or None,
        words.cards(play.best) if _is_slip(play) else "",
        words.verdict(verdict) if verdict else None,
        words.number(play.fair_loss or 0) if verdict else None,
    ]


def _cost(moment: Moment, words: Terminal) -> str:
    _, made = words.gettext, moment.decision
    if not isinstance(made, ReviewedPlay) or not made.loss:
        return _("{cost} in score", cost=moment.cost) if moment.cost else _("nothing")
    if made.score_loss in (None, made.loss):
        return _("{count:# point|# points}", count=made.loss)
    return _("{count:# point|# points} and {cost} in score", count=made.loss, cost=moment.cost)


def _act_and_better(moment: Moment, words: Terminal) -> tuple[str, str]:
    _, made = words.gettext, moment.decision
    if isinstance(made, ReviewedPlay):
        act = _("{card} in trick {trick}", card=words.short(made.card), trick=moment.trick)
        return act, words.short(made.fair_best or made.best[0])
    if isinstance(made, ReviewedCall | Naming):
        call = words.short(made.call)
        act = call if made.call is Call.PASS else _("naming {trump}", trump=call)
        return act, words.short(made.fair_best)
    ways = (_("doubling"), _("not doubling"))
    return ways if made.doubled else (ways[1], ways[0])


def _moment_line(moment: Moment, players: Mapping[Seat, str], words: Terminal) -> str:
    _, made = words.gettext, moment.decision
    act, better = _act_and_better(moment, words)
    who = words.side(made.seat) if is_by_side(made) else players[made.seat]
    facts = {"who": who, "act": act, "cost": _cost(moment, words)}
    why = f"\n  {words.why(made.reason)}" if made.reason else ""
    if isinstance(made, Naming):
        why = f"\n  {_('With all hands open:')} {better}."
    if made.verdict is None:
        seen = {True: _("That could be seen."), False: _("That could not be seen."), None: ""}
        knowable = seen[made.knowable if isinstance(made, ReviewedPlay) else None]
        return (_("{who}, {act}: it cost {cost}.", **facts) + f"{why} {knowable}").rstrip()
    facts["verdict"] = words.verdict(made.verdict)
    if made.verdict in (Verdict.GOOD, Verdict.UNLUCKY):
        return _("{who}, {act}: {verdict}. It was sound, and cost {cost}.", **facts) + why
    text = N_(
        "{who}, {act}: {verdict}. It cost {cost}, and on what could be seen "
        "{better} was better by {amount} in score."
    )
    return _(text, **facts, better=better, amount=words.number(made.fair_loss or 0)) + why


def _what_mattered(
    review: Review, trump: Trump, players: Mapping[Seat, str], words: Terminal
) -> str:
    if lines := [_moment_line(moment, players, words) for moment in key_moments(review, trump)]:
        return "\n".join([words.gettext("What mattered:"), *lines])
    is_fair = any(each.verdict for each in decisions_of(review))
    return words.gettext("Nothing was given away.") if is_fair else ""


def _before_play(review: Review, players: Mapping[Seat, str], words: Terminal) -> str:
    moments = [
        Moment(each, 0) for each in decisions_of(review) if not isinstance(each, ReviewedPlay)
    ]
    return "\n".join(_moment_line(moment, players, words) for moment in moments)


def _totals(people: Sequence[Person], has_score: bool, words: Terminal) -> str:
    rows = [
        [
            name,
            each.loss,
            each.score_loss if has_score else None,
            each.mistakes,
            None if each.fair_loss is None else words.number(each.fair_loss),
        ]
        for name, each, _ in people
    ]
    figures = (N_("Total loss"), N_("Total score loss"), N_("Mistakes"), N_("Fair loss"))
    return table([words.gettext("Player"), *to_the_right(*map(words.gettext, figures))], rows)


def show_evening(evening: MatchReview, seatings: Sequence[Seating], words: Terminal) -> str:
    deals = []
    played = zip(evening.reviews, evening.sheet.deals, seatings, strict=True)
    for number, (review, line, players) in enumerate(played, 1):
        if review and line.trump and (moments := key_moments(review, line.trump)):
            lines = [_moment_line(each, players, words) for each in moments]
            deals.append("\n".join([words.gettext("Deal {number}:", number=number), *lines]))
    totals = _totals(people_of(evening.reviews, seatings), True, words)
    return paragraphs(totals, *deals, show_sheet(evening.sheet, words))


def show_review(
    position: Position, review: Review, players: Mapping[Seat, str], words: Terminal
) -> str:
    return paragraphs(
        _what_mattered(review, position.trump, players, words),
        heading(position.bidding, words),
        diagram(position.deal.hand, position.rules.pack, words),
        words.gettext("With best play: {result}", result=words.result(review.points, review.score)),
        _before_play(review, players, words),
        _plays(review, players, words),
        _ending_line(position, review, words) if review.plays else "",
        _totals(people_of([review], [players]), review.score is not None, words),
        _par_line(position, review, words),
    )
