"""The options that commands share. Those about the game are named as a record's keys."""

import shlex
from collections.abc import Callable
from typing import Any, TypeVar

import click

from manille.errors import rename_fields
from manille.game.names import read_language

F = TypeVar("F", bound=Callable[..., Any])


def _flag(name: str, text: str) -> Callable[[F], F]:
    return click.option(name, is_flag=True, help=text)


def _text(name: str, metavar: str, text: str, **more: Any) -> Callable[[F], F]:
    return click.option(name, metavar=metavar, help=text, **more)


def _set_language(context: click.Context, _: object, tag: str | None) -> str | None:
    if tag is not None:
        tag = context.meta["language"] = read_language(tag)
    return tag


_OPTIONS: dict[str, Callable[[Any], Any]] = {
    "deal": click.argument("deal", nargs=-1, required=True, metavar="DEAL"),
    "any_deal": click.argument("deal", nargs=-1, metavar="[DEAL]"),
    "variant": _text("--variant", "NAME", "The game: see `manille rules`. Default: manille."),
    "set": _text("--set", "SWITCH=VALUE", "A house rule. May be repeated.", multiple=True),
    "lang": _text(
        "--lang", "en|nl|fr", "The letters that the input has for cards and seats. Default: en."
    ),
    "trump": _text("--trump", "SUIT", "A suit's letter, name or symbol, or NT for no-trump."),
    "turned": _text("--turned", "CARD", "The dealer's turned card, where that names trump."),
    "leader": _text("--leader", "SEAT", "Who leads the first card. Default: N."),
    "dealer": _text("--dealer", "SEAT", "Who dealt: the seat before the leader."),
    "play": _text("--play", "CARDS", 'The cards played so far, as in "HT H7".'),
    "doubles": _text("--doubles", "N", "The times doubled.", type=int),
    "doubled_by": _text("--doubled-by", "SEATS", 'Who doubled, in order, as in "S W".'),
    "after_tie": _flag("--after-tie", "The deal before was tied, so this one counts double."),
    "ties": _text("--ties", "N", "The tied deals in a row before this one.", type=int),
    "taken": _text("--taken", "NS-EW", "For an ending: the points already taken, as in 12-9."),
    "tricks": _text("--tricks", "NS-EW", "For an ending: the tricks already taken."),
    "led": _text("--led", "SUITS", "For an ending under the seven rule: the suits led so far."),
    "detail": _text(
        "--detail",
        "value|cards|line",
        "The result alone; with each card's value (the default); or with a best line too.",
    ),
    "hand": _text("--hand", "HAND", "The player's hand, as dealt or what is left of it."),
    "known": _text(
        "--known",
        "CARDS",
        'Cards whose seat is known, as in "W: HK Sx". May be repeated.',
        multiple=True,
    ),
    "where": _text(
        "--where",
        "CONDITIONS",
        'On a seat or a side, as in "N: H>=4 points>=20 HT !SA". May be repeated.',
        multiple=True,
    ),
    "seat": _text("--seat", "SEAT", "Whose hand it is. Needed to ask about a double."),
    "passed": _flag("--passed", "The choice of trump was passed to the chooser's partner."),
    "ask": _text("--ask", "card|trump|double", "Default: whichever the view calls for."),
    "level": _text("--level", "easy|quick|strong|exact", "Of a hint. Default: strong."),
    "samples": _text(
        "--samples",
        "N",
        "How many deals to try. Default: 100 for a hint, and up to 1,000 for an estimate.",
        type=int,
    ),
    "seed": _text("--seed", "N", "The seed of the random deals. Default: 0.", type=int),
    "against": _text(
        "--against", "CHOICE", "The card or trump for a hint's reason to compare with."
    ),
    "language": _text(
        "--language",
        "en|nl|fr|es|ca",
        "Of all that is printed or written for people. Default: en.",
        callback=_set_language,
        is_eager=True,
    ),
    "fair": _flag("--fair", "Also judge each decision by what its player could see."),
    "points": _text("--points", "N", "What N/S must reach. Default: more than half.", type=int),
    "start": _text(
        "--start", "NS-EW", "The match score before the deal, or before a file's first."
    ),
    "encoding": _text(
        "--encoding", "NAME", "Of the input, as in cp850. Default: told from its bytes."
    ),
    "columns": click.option(
        "--column",
        "columns",
        metavar="HEADING=USE",
        multiple=True,
        help='What a column of a table is, as in "Geklopt=doubles". May be repeated.',
    ),
    "rows": click.option(
        "--row",
        "rows",
        metavar="NUMBER=USE",
        multiple=True,
        help='What a row of a table is, as in "4=none". May be repeated.',
    ),
    "sheet": _text("--sheet", "NAME", "The tab of a workbook. Default: the one that has deals."),
    "names": _text("--names", "N,E,S,W", "The four players, from North."),
    "json": click.option("--json", "as_json", is_flag=True, help="Print the result as JSON."),
    "threads": _text("--threads", "N", "The most to use. Default: one for each core.", type=int),
    "timeout": _text("--timeout", "SECONDS", "The time limit for an answer.", type=float),
    "server": _text("--server", "HOST:PORT", "Ask a service. Put commas between replicas."),
    "tls": _flag("--tls", "Reach the service over TLS."),
    "ca_file": _text("--ca-file", "FILE", "Trust this certificate authority. Implies --tls."),
    "token_file": _text("--token-file", "FILE", "The service's token. Default: $MANILLE_TOKEN."),
    "insecure": _flag("--insecure", "Send the token to another machine without TLS."),
}

GAME = "variant set lang language"
ENDING = "taken tricks led"
SITTING = "leader dealer after_tie ties"
CONTRACT = "trump turned leader dealer play doubles doubled_by after_tie ties"
HINT = "known where seat passed start ask level samples seed against"
FILE = "columns rows sheet encoding"
SERVICE = "server tls ca_file token_file insecure"


def takes(*groups: str) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for name in reversed(" ".join(groups).split()):
            command = _OPTIONS[name](command)
        return command

    return decorate


def _as_typed(field: str, value: str | None) -> str:
    flag = {"columns": "column", "rows": "row"}.get(field, field.replace("_", "-"))
    return f"--{flag} {shlex.quote(value)}" if value else f"--{flag}"


def with_flags(message: str) -> str:
    """One of the library's messages, with a flag for each field that it names."""
    return rename_fields(message, _as_typed)
