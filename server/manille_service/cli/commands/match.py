from typing import Any

import click

import manille

from ...render.sheets import show_sheet
from ..asking import limits, say, say_json, solver_for, spelling_for, warn
from ..flags import GAME, SERVICE, SITTING, takes
from ..inputs import given, match_in
from ..progress import searching


@click.command()
@click.argument("file")
@takes("start", SITTING, GAME, "encoding json threads timeout", SERVICE)
def match(file: str, **options: Any) -> None:
    """Keep the score sheet of a match.

    FILE has a record a deal, in any format that `batch` reads; `-` is standard input. Each has
    its trump (or turned card) and any doubles, and either the points that N/S took (with
    all_tricks) or its whole play. --leader, --dealer and --after-tie are for the first deal.

    \b
    manille match evening.csv --variant manillen --dealer W
    """
    options = given(options)
    within = limits(options)
    with solver_for(options) as solver, searching(within):
        sheet = match_in(file, options, within).scored(solver, within, warn)
    if "as_json" in options:
        say_json(manille.to_record(sheet))
    else:
        say(show_sheet(sheet, spelling_for(options)))
