"""Checks on arguments that callers may build by hand."""

from collections.abc import Iterable
from typing import TypeVar

from .errors import InputError, OptionError, quoted

T = TypeVar("T")


def whole_number(
    value: object, field: str, low: int, high: int, error: type[InputError] = OptionError
) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
        raise error(
            f"{field} must be a whole number from {low} to {high}, not {quoted(value)}", field
        )
    return value


def instance(value: object, kind: type[T], field: str, error: type[InputError] = OptionError) -> T:
    if not isinstance(value, kind):
        raise error(f"{field} must be a {kind.__name__}, not {quoted(value)}", field)
    return value


def sequence(
    values: object, kind: type[T], field: str, error: type[InputError] = OptionError
) -> tuple[T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise error(f"{field} must be a sequence, not {quoted(values)}", field)
    items = tuple(values)
    for item in items:
        if not isinstance(item, kind):
            raise error(f"{field} must hold {kind.__name__} values, not {quoted(item)}", field)
    return items


def suggestion(name: str, known: Iterable[str]) -> str:
    """The rest of a message about an unknown name."""
    from difflib import get_close_matches  # slow to import, and only errors need it

    names = list(known)
    nearest = get_close_matches(name[:40], names, n=1)
    return f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(names)}"
