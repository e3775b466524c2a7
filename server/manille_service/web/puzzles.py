"""Puzzles. The address of each has its ending, so that it stays the same in every release."""

from datetime import date

from manille import Detail, Position, describe
from manille.checks import member
from manille.deals.values.options import rules_from
from manille.deals.values.reader import Reader
from manille.deals.values.to_options import game_keys, position_keys
from manille.notation.options import read_number
from manille.questions.puzzle import Grade, PosePuzzle
from manille.questions.review import ReviewPlay
from manille.questions.solve import Solve

from .cursor import Steps
from .forms import show_form
from .pick_deal import fresh_seed
from .request import Reply, Visit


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
    steps = Steps.of(visit, keys, start, len(start.played))
    steps = steps._replace(line=steps.line[: len(start.played) + 1])
    at = read_number(visit.typed.get("at", 0), "play")
    cards = (await visit.ask(Solve(start))).cards
    tried = next((each for each in cards if steps.is_trying and each.card == steps.line[-1]), None)
    reason = None
    if tried:
        after = start.play(tried.card)
        line = after.played + (await visit.ask(Solve(after, Detail.LINE))).line
        steps = steps._replace(line=line, at=min(max(at, len(after.played)), len(line)))
        if tried is cards[0] and len(cards) > 1:
            reason = (await visit.ask(ReviewPlay(start.play(cards[1].card)))).plays[-1].reason
    position = steps.position
    first_trick = len(start.played) // 4 * 4 + 4
    visit.show(
        "puzzle.html",
        steps=steps,
        position=position,
        now=describe(position),
        players=visit.players,
        best=cards[0] if cards else None,
        tried=tried,
        reason=reason,
        links={}
        if tried
        else {each.card: steps.to((*start.played, each.card), first_trick) for each in cards},
        another=visit.link("/puzzle/new", game_keys(start.rules) | visit.carried("grade")),
    )
    return None
