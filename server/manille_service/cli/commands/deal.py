"""`manille deal`: write random deals."""

import json
import sys
from itertools import islice

import click

import manille
from manille.checks import whole_number
from manille.deals.values.options import rules_from
from manille.notation.options import RawOptions, read_switches

from ..flags import GAME, takes
from ..inputs import command


@command
@click.option("--count", type=int, default=1, metavar="N", help="How many deals. Default: 1.")
@click.option("--cards", type=int, metavar="N", help="Deal endings of so many cards a hand.")
@takes("seed known where", GAME)
def deal(options: RawOptions) -> None:
    """Write random deals as batch records.

    The same seed gives the same deals. --known fixes cards, or whole hands.

    \b
    manille deal --count 1000 | manille batch - --job trump
    manille deal --count 10 --known "N: K.TJ87..AQJ" --known "W: HK"
    manille deal --where "N: H>=4 points>=20" --where "EW: S=3-5"
    """
    count = whole_number(options["count"], "count", 0, 10**15)
    rules = rules_from(options)
    keys = options.keys() & {"seed", "known", "lang", "where", "cards"}
    deals = manille.random_deals(rules, **{key: options[key] for key in keys})
    game: dict[str, object] = {"variant": rules.variant}
    if "set" in options:
        game["set"] = read_switches(options["set"])
    for number, dealt in enumerate(islice(deals, count), 1):
        sys.stdout.write(json.dumps({"id": str(number), **game, "deal": str(dealt)}) + "\n")
    sys.stdout.flush()
