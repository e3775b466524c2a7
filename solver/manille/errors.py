"""Everything that the library raises on purpose."""

from typing import ClassVar


class InputError(ValueError):
    """Bad input. `code` names the kind of fault and `field` the argument at fault."""

    code: ClassVar[str] = "invalid_input"

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message, field)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return self.message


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
    """The time limit ran out before there was an answer."""


class CancelledError(Exception):
    """The caller set the `cancel` event."""


def quoted(value: object, limit: int = 40) -> str:
    """Input as it may be echoed: short, and free of control characters."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if isinstance(value, list | tuple | dict):
        return f"a {type(value).__name__}"
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")
