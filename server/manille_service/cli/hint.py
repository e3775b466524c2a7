from functools import partial
from typing import Any

import click

from manille.hints.requests import hint_from, view_from

from ..display.hints import show_hint
from .asking import limits, report, solver_for
from .options import CONTRACT, GAME, HINT, SERVICE, given, takes


@click.command()
@takes("hand", CONTRACT, HINT, GAME, "json threads timeout", SERVICE)
def hint(**options: Any) -> None:
    """Advise a player who sees only their own hand.

    At the time limit it answers from the deals solved so far.

    \b
    Which card:  manille hint --hand K.TJ87..AQJ --trump H
    Which trump: manille hint --hand K.TJ87..AQJ
    Double:      manille hint --hand K.TJ87..AQJ --variant manillen \\
                     --trump H --ask double --seat N
    """
    options = given(options)
    view = view_from(options)
    with solver_for(options) as solver:
        advice = hint_from(solver, view, options, **limits(options))
    report(options, advice, partial(show_hint, view, advice))
