"""Errors, warnings and progress as data: an id with arguments, worded by the catalogues."""

from collections.abc import Callable, Mapping
from functools import reduce, singledispatch
from typing import Any

from .catalogues import filled, sentence
from .values import restored

# Any message may have these, which come first.
_PLACES = ("in_row", "in_deal", "in_action", "in_trick")
_LONGEST_QUOTE = 40


class Message(str):
    """The English sentence of an error or a warning, with what an app needs to word it itself.

    `id` names the sentence, and `arguments` has the text of each of its blanks. A message that
    the library did not word has an empty id.
    """

    id: str
    _values: Mapping[str, object]

    def __new__(
        cls, text: str, id: str = "", arguments: Mapping[str, object] | None = None
    ) -> "Message":
        message = super().__new__(cls, text)
        message.id, message._values = id, arguments or {}
        return message

    @property
    def arguments(self) -> dict[str, str]:
        """A blank that holds a clause has that clause's id, and its arguments come with it."""
        found: dict[str, str] = {}
        for name, value in reversed([*self._values.items()]):  # of two alike, the first counts
            if isinstance(value, Message):
                found |= {**value.arguments, name: value.id}
            else:
                found[name] = str(value)
        return found

    def __reduce__(self) -> Any:
        return restored, ("Message", (str(self), self.id, self.arguments))


class Quote(str):
    """A user's own text, which a sentence puts in quotes."""


def quoted(value: object) -> str:
    """Input as a message may echo it: short, and with no more of a list than its brackets."""
    if isinstance(value, list | tuple | dict):
        return "{...}" if isinstance(value, dict) else "[...]"
    if isinstance(value, int) and value.bit_length() > 64:
        return f"2^{value.bit_length() - 1}"
    text = str(value)
    return Quote(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "...")


@singledispatch
def spelt(value: object) -> str:
    """An argument in English. `game/names.py` registers seats, suits and cards here."""
    # A quote has no control character, and no backtick that could pass for a field's.
    return repr(value).replace("`", r"\x60") if isinstance(value, Quote) else str(value)


def worded(id: str, /, **arguments: object) -> Message:
    """The catalogue's message of that id. The argument `given` is input, and is quoted."""
    if "given" in arguments:
        arguments["given"] = quoted(arguments["given"])
    return Message(reworded(Message("", id, arguments)), id, arguments)


def either(*choices: object) -> object:
    """One argument that names them all, with "or" between."""
    return reduce(lambda one, other: worded("either", one=one, other=other), choices)


def extended(message: Message, **arguments: object) -> Message:
    """The same with more arguments, such as the row that it is about."""
    return worded(message.id, **{**message._values, **arguments}) if message.id else message


def reworded(message: Message, language: str = "en", spell: Callable[[object], str] = spelt) -> str:
    """`spell` names the seats and the cards in that language."""
    blanks = {
        name: reworded(value, language, spell) if isinstance(value, Message) else spell(value)
        for name, value in message._values.items()
    }
    ids = [*(place for place in _PLACES if place in blanks), message.id]
    return filled(": ".join([sentence("message", id, language) for id in ids]), language, blanks)


def with_clauses(message: Message) -> Message:
    """One that has come from a service, whose arguments are all text."""
    texts = message.arguments
    values: dict[str, object] = {**texts}
    for name, value in texts.items():
        if name == "given":
            values[name] = Quote(value)
        elif sentence("message", value, "en") != value:
            others = {key: its for key, its in texts.items() if key not in (name, *_PLACES)}
            values[name] = with_clauses(Message("", value, others))
    return Message(message, message.id, values)
