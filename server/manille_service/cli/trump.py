from functools import partial
from typing import Any

import click

from manille.requests import deal_from, leader_from

from ..display.deals import show_trumps
from .asking import limits, report, solver_for
from .options import ENDING, GAME, SERVICE, given, takes


@click.command()
@takes("deal leader dealer after_tie", GAME, ENDING, "json threads timeout", SERVICE)
def trump(**options: Any) -> None:
    """Solve every trump and leader, and find the par choice.

    \b
    manille trump "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87."
    """
    options = given(options)
    deal, leader = deal_from(options), leader_from(options)
    with solver_for(options) as solver:
        trumps = solver.choose_trump(deal, leader, **limits(options))
    report(options, trumps, partial(show_trumps, deal, leader, trumps))
