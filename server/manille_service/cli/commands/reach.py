"""`manille reach`: whether N/S can take so many points."""

from functools import partial

from manille.deals.values.reader import Reader
from manille.notation.options import RawOptions
from manille.questions.reach import Reach

from ...render.solutions import show_reach
from ..asking import ask, report
from ..flags import CONTRACT, ENDING, GAME, SERVICE, takes
from ..inputs import command


@command
@takes("deal points", CONTRACT, GAME, ENDING, "encoding json timeout", SERVICE)
def reach(options: RawOptions) -> None:
    """Find whether N/S can take at least so many points.

    \b
    manille reach "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87." --trump H --points 31
    """
    question = Reach.read(Reader(options))
    answer = ask(options, question)
    report(options, answer, partial(show_reach, question.goal, answer))
