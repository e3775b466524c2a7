"""`manille solve`: the best play with all hands known."""

from functools import partial

from manille.deals.values.reader import Reader
from manille.notation.options import RawOptions
from manille.questions.solve import Solve

from ...render.solutions import show_solution
from ..asking import ask, report
from ..flags import CONTRACT, ENDING, GAME, SERVICE, takes
from ..inputs import command


@command
@takes("deal", CONTRACT, "detail", GAME, ENDING, "encoding json threads timeout", SERVICE)
def solve(options: RawOptions) -> None:
    """Find the best play, with all four hands known.

    DEAL is the first seat, then four hands of four suits; `-` reads it from standard input.
    A hard position is shared between the cores.

    \b
    manille solve "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87." --trump H
    """
    question = Solve.read(Reader(options))
    solution = ask(options, question)
    report(options, solution, partial(show_solution, question.position, solution))
