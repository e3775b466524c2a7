"""Everything that the library raises on purpose.

A message that tells the reader to give a field puts it in backticks, as `lang` or `lang=nl`.
Each front end words those in its own way, with `rename_fields`.

Pickles name this module, so it must stay where it is.
"""

import re
from collections.abc import Callable
from typing import Any, ClassVar, Self

from .messages import Message, worded


def message_of(error: Exception) -> Message:
    """Anyone may raise our errors, with plain text too."""
    said = error.args[0] if error.args else ""
    return said if isinstance(said, Message) else Message(str(error))


class InputError(ValueError):
    """Bad input. `code` names the kind of fault, and `field` the argument at fault.

    `message` is a `Message`, whose id and arguments say exactly what is wrong.
    """

    code: ClassVar[str] = "invalid_input"

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message, field)
        self.message = message if isinstance(message, Message) else Message(message)
        self.field = field

    @classmethod
    def of(cls, id: str, field: str, /, **arguments: object) -> Self:
        """The error whose message has that id and those arguments."""
        return cls(worded(id, **arguments), field)

    def __setstate__(self, stored: dict[str, Any] | None) -> None:
        vars(self).update(stored or {}, message=self.message)  # earlier releases stored plain text

    def __str__(self) -> str:
        return str(self.message)


class NotationError(InputError):
    """Text that cannot be read."""

    code = "malformed"


class AmbiguousError(InputError):
    """Input that can be read in more than one way."""

    code = "ambiguous"


class DealError(InputError):
    """Cards that cannot lie as stated."""

    code = "impossible_deal"


class IllegalPlayError(InputError):
    """A card that may not be played."""

    code = "illegal_play"


class RulesError(InputError):
    """An unknown variant, a bad house rule, or something that the rules do not allow."""

    code = "invalid_rules"


class OptionError(InputError):
    """An option that is missing, out of range or at odds with another."""

    code = "invalid_option"


class TimedOutError(TimeoutError):
    """The time limit ran out before there was an answer.

    A solve also gives what it had proved: N/S end with `ns_at_least` to `ns_at_most` points.
    `message` is a `Message`.
    """

    ns_at_least: int | None = None
    ns_at_most: int | None = None

    def __init__(self, *message: object) -> None:
        super().__init__(*message)
        self.message = message_of(self)
        vars(self).update(bounds_in(self.message))


class CancelledError(Exception):
    """The caller set the `cancel` event."""


def bounds_in(message: Message) -> dict[str, int]:
    """What a solve that timed out has proved, if anything."""
    said = message.arguments
    return {key: int(said[key]) for key in ("ns_at_least", "ns_at_most") if key in said}


def rename_fields(message: str, rename: Callable[[str, str | None], str]) -> str:
    """`rename` gets each field that the message names, and the value shown with it."""
    return re.sub(r"`([a-z_.]+)(?:=([^`]*))?`", lambda named: rename(named[1], named[2]), message)
