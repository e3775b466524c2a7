"""`manille trump`: the result of every trump."""

from functools import partial

from manille.deals.values.reader import Reader
from manille.notation.options import RawOptions
from manille.questions.trump_table import ChooseTrump

from ...render.solutions import show_trumps
from ..asking import ask, report
from ..flags import ENDING, GAME, SERVICE, SITTING, takes
from ..inputs import command


@command
@takes("deal", SITTING, GAME, ENDING, "encoding json threads timeout", SERVICE)
def trump(options: RawOptions) -> None:
    """Solve every trump and leader, and find the par choice.

    \b
    manille trump "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87."
    """
    question = ChooseTrump.read(Reader(options))
    trumps = ask(options, question)
    report(options, trumps, partial(show_trumps, question.deal, question.leader, trumps))
