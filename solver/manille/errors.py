"""Everything that the library raises on purpose.

A message that tells the reader to give a field puts it in backticks, as `lang` or `lang=nl`.
Each front end words those in its own way, with `rename_fields`.
"""

import re
from collections.abc import Callable
from typing import ClassVar

from .messages import Message
from .values import Value


def message_of(error: Exception) -> Message:
    """Anyone may raise our errors, with plain text too."""
    said = error.args[0] if error.args else ""
    return said if isinstance(said, Message) else Message(str(error))


class InputError(Value, ValueError):
    """Bad input. `code` names the kind of fault, and `field` the argument at fault.

    `message` is a `Message`, whose id and arguments say exactly what is wrong.
    """

    code: ClassVar[str] = "invalid_input"

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message, field)
        self.message = message if isinstance(message, Message) else Message(message)
        self.field = field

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


class TimedOutError(Value, TimeoutError):
    """The time limit ran out before there was an answer.

    A solve also gives what it had proved: N/S end with `ns_at_least` to `ns_at_most` points.
    `message` is a `Message`.
    """

    ns_at_least: int | None = None
    ns_at_most: int | None = None
    message = property(message_of)


class CancelledError(Value, Exception):
    """The caller set the `cancel` event."""


def timed_out(message: Message, ns_at_least: int, ns_at_most: int) -> TimedOutError:
    error = TimedOutError(message)
    error.ns_at_least, error.ns_at_most = ns_at_least, ns_at_most
    return error


def bounds_of(error: TimedOutError) -> dict[str, int]:
    """What it has proved, if anything, as the arguments of `timed_out`."""
    if error.ns_at_least is None or error.ns_at_most is None:
        return {}
    return {"ns_at_least": error.ns_at_least, "ns_at_most": error.ns_at_most}


def rename_fields(message: str, rename: Callable[[str, str | None], str]) -> str:
    """`rename` gets each field that the message names, and the value shown with it."""
    return re.sub(r"`([a-z_.]+)(?:=([^`]*))?`", lambda named: rename(named[1], named[2]), message)
