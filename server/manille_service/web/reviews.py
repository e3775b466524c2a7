"""The reviews of the latest pages, finished or not.

Each step through a game is a new page, which ends the last one's search. So the work that is done
stays here, and the next page goes on from it. A replica without it gives the same page, later.
"""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from manille import Position, Review, TimedOutError
from manille.notation.options import RawOptions, read_number
from manille.questions.review import Finished, ReviewPlay

from .visit import Chore, Visit

_MOST_REVIEWS = 128


@lru_cache(_MOST_REVIEWS)
def _finished(*question: object) -> Finished:
    return Finished()


def _going_on(question: ReviewPlay, done: Finished) -> Chore[Review]:
    return Chore(partial(question.go_on, done), question.work())


async def reviewed(visit: Visit, question: ReviewPlay) -> Review:
    """If the hints take longer than the server allows, this page does without them."""
    done = _finished(*vars(question).values())
    try:
        return done.whole or await visit.ask(_going_on(question, done))
    except TimedOutError:
        visit.notice, visit.may_go_on = visit.words.gettext("The verdicts are not ready yet."), True
        return await visit.ask(_going_on(ReviewPlay(question.position), replace(done)))


def fair_question(position: Position, options: RawOptions) -> ReviewPlay:
    if position.deal.is_ending:
        return ReviewPlay(position)
    given: dict[str, Any] = {
        key: read_number(options[key], key) for key in options.keys() & {"samples", "seed"}
    }
    return ReviewPlay(position, fair=True, **given)
