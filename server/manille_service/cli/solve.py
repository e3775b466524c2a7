from functools import partial
from typing import Any

import click

from manille.limits import thread_count
from manille.requests import position_from

from ..display.deals import show_solution
from .asking import report, solver_for
from .options import CONTRACT, ENDING, GAME, SERVICE, given, takes


@click.command()
@takes("deal", CONTRACT, "detail", GAME, ENDING, "json threads timeout", SERVICE)
def solve(**options: Any) -> None:
    """Find the best play, with all four hands known.

    DEAL is the first seat, then four hands of four suits; `-` reads it from standard input.
    One solve runs on one thread.

    \b
    manille solve "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87." --trump H
    """
    options = given(options)
    thread_count(options.get("threads"))
    position = position_from(options)
    with solver_for(options) as solver:
        solution = solver.solve(
            position, options.get("detail", "cards"), timeout=options.get("timeout")
        )
    report(options, solution, partial(show_solution, position, solution))
