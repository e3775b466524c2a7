"""What a command says to people, in the language that `--language` has set."""

import sys

import click

from manille.messages import Message

from ..render.terminal import Terminal
from .flags import with_flags


def terminal() -> Terminal:
    context = click.get_current_context(silent=True)
    language = context.meta.get("language", "en") if context else "en"
    return Terminal(language, has_symbols="utf" in (sys.stdout.encoding or "").lower())


def in_words(said: object, words: Terminal) -> str:
    """An error, a warning or progress, with a flag for each field that it names."""
    message = getattr(said, "message", said)
    if words.language == "en" or not isinstance(message, Message):
        return with_flags(str(said))
    return with_flags(words.translated(message, words.in_message))


def say(text: str) -> None:
    encoding = sys.stdout.encoding or "ascii"
    click.echo(text.encode(encoding, "replace").decode(encoding))


def warn(message: str) -> None:
    words = terminal()
    click.echo(words.gettext("Warning: {fault}", fault=in_words(message, words)), err=True)
