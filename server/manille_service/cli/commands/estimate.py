"""`manille estimate`: a deal that is only half remembered."""

from functools import partial

from manille.deals.values.reader import Reader
from manille.notation.options import RawOptions
from manille.questions.estimate import Estimate

from ...render.estimations import show_estimation
from ..asking import ask, report
from ..flags import CONTRACT, ENDING, GAME, SERVICE, takes
from ..inputs import command


@command
@takes("any_deal where", CONTRACT, "samples seed", GAME, ENDING, "encoding json threads timeout")
@takes(SERVICE)
def estimate(options: RawOptions) -> None:
    """Analyse a deal with forgotten cards, over the deals that fit.

    In DEAL and --play, x is a card that counts no points. ? is a hand or the rest of one.
    Without --trump, it compares the trumps.

    \b
    manille estimate "N:K.TJxx..AQJ ? ? TAJ.AK.Jxx." --trump H --where "E: S=0"
    """
    question = Estimate.read(Reader(options))
    found = ask(options, question)
    report(options, found, partial(show_estimation, question.position, found))
