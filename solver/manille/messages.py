"""Errors, warnings and progress as data: an id with arguments, worded by `messages.toml`."""

from collections.abc import Callable, Mapping
from functools import cache, reduce, singledispatch
from os.path import dirname, join
from typing import Any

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
    """An argument in English. Seats, suits and cards register their names here."""
    # A quote has no control character, and no backtick that could pass for a field's.
    return repr(value).replace("`", r"\x60") if isinstance(value, Quote) else str(value)


@cache
def catalogue() -> dict[str, str]:
    import tomllib  # slow to import, and most runs have nothing to say

    with open(join(dirname(__file__), "messages.toml"), "rb") as file:
        return tomllib.load(file)


def worded(id: str, /, **arguments: object) -> Message:
    """The catalogue's message of that id. The argument `given` is input, and is quoted."""
    if "given" in arguments:
        arguments["given"] = quoted(arguments["given"])
    return Message(reworded(Message("", id, arguments), catalogue().__getitem__), id, arguments)


def either(*choices: object) -> object:
    """One argument that names them all, with "or" between."""
    return reduce(lambda one, other: worded("either", one=one, other=other), choices)


def extended(message: Message, **arguments: object) -> Message:
    """The same with more arguments, such as the row that it is about."""
    return worded(message.id, **{**message._values, **arguments}) if message.id else message


class Blank(str):
    """`{count:# card|# cards}` has the words for one and for any other number."""

    def __format__(self, forms: str) -> str:
        one, _, other = forms.partition("|")
        return (one if self == "1" else other).replace("#", self) if forms else str(self)


def reworded(
    message: Message, sentence_of: Callable[[str], str], spell: Callable[[object], str] = spelt
) -> str:
    """In the language whose sentences, and whose names of seats and cards, these give."""
    blanks = {
        name: reworded(value, sentence_of, spell) if isinstance(value, Message) else spell(value)
        for name, value in message._values.items()
    }
    ids = [*(place for place in _PLACES if place in blanks), message.id]
    return ": ".join(map(sentence_of, ids)).format_map(
        {name: Blank(text) for name, text in blanks.items()}
    )
