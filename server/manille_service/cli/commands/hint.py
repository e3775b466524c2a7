"""`manille hint`: advise a player from one hand."""

from functools import partial

from manille.deals.values.reader import Reader
from manille.notation.options import RawOptions
from manille.questions.hint import read_hint

from ...render.advice import show_hint
from ..asking import ask, report
from ..flags import CONTRACT, GAME, HINT, SERVICE, takes
from ..inputs import command


@command
@takes("hand", CONTRACT, HINT, GAME, "json threads timeout", SERVICE)
def hint(options: RawOptions) -> None:
    """Advise a player who sees only their own hand.

    At the time limit it answers from the deals tried so far.

    \b
    Which card:  manille hint --hand K.TJ87..AQJ --trump H
    Which trump: manille hint --hand K.TJ87..AQJ
    Double:      manille hint --hand K.TJ87..AQJ --variant manillen \\
                     --trump H --ask double --seat N
    """
    question = read_hint(Reader(options))
    advice = ask(options, question)
    report(options, advice, partial(show_hint, question.view, advice))
