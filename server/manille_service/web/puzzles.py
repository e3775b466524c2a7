"""Puzzles. The address of each has its ending, so that it stays the same in every release."""

from dataclasses import replace
from datetime import date
from functools import partial

from manille import Card, Detail, Position, describe
from manille.checks import member
from manille.deals.values.options import rules_from
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import game_keys, position_keys
from manille.notation.options import read_number
from manille.questions.puzzle import Grade, PosePuzzle
from manille.questions.review import ReviewPlay
from manille.questions.solve import Solve

from .forms import show_form
from .pick_deal import fresh_seed
from .tree import read_line
from .visit import Reply, Visit


async def new_puzzle(visit: Visit) -> Reply:
    grade = member(Grade, visit.typed.get("grade", "medium"), "grade")
    seed = date.today().toordinal() if "today" in visit.typed else fresh_seed()
    posed = await visit.ask(PosePuzzle(rules_from(visit.options), seed, grade))
    return Reply.redirect(visit.link("/puzzle", position_keys(posed.position), grade=str(grade)))


async def puzzle(visit: Visit) -> None:
    """A card that is tried is answered by the best play of all four, to the end."""
    if "sent" in visit.typed or "deal" not in visit.typed:
        return show_form(visit)
    start = Position.read(Reader(visit.options))
    keys = position_keys(start) | visit.carried("grade")
    first, cards = len(start.played), (await visit.ask(Solve(start))).cards
    asked = read_line(visit.typed.get("try", ""), start.rules.pack)[:1]
    tried = next((each for each in cards if (each.card,) == asked), None)
    line, at, reason = start.played, first, None
    if tried:
        after = start.play(tried.card)
        line = after.played + (await visit.ask(Solve(after, Detail.LINE))).line
        at = min(max(read_number(visit.typed.get("at", 0), "play"), first + 1), len(line))
        if tried is cards[0] and len(cards) > 1:
            reason = (await visit.ask(ReviewPlay(start.play(cards[1].card)))).plays[-1].reason

    def link(card: Card, count: int) -> str:
        return visit.link("/puzzle", keys | {"try": str(card)}, at=count)

    position = replace(start, played=line[:at])
    visit.show(
        "puzzle.html",
        start=start,
        keys=keys,
        line=line,
        after=tried and partial(link, tried.card),
        position=position,
        now=describe(position),
        players=visit.players,
        best=cards[0] if cards else None,
        tried=tried,
        reason=reason,
        links={} if tried else {each.card: link(each.card, first // 4 * 4 + 4) for each in cards},
        another=visit.link("/puzzle/new", game_keys(start.rules) | visit.carried("grade")),
    )
    return None
