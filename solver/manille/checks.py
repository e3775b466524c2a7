"""Checks on arguments that callers may build by hand."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

from .errors import InputError, OptionError
from .messages import Message, worded

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)


def whole_number(
    value: object, field: str, low: int, high: int, error: type[InputError] = OptionError
) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not low <= value <= high:
        raise error.of("number_out_of_range", field, name=field, least=low, most=high, given=value)
    return value


def instance(value: object, kind: type[T], field: str, error: type[InputError] = OptionError) -> T:
    if not isinstance(value, kind):
        raise error.of("wrong_type", field, name=field, kind=kind.__name__, given=value)
    return value


def sequence(
    values: object, kind: type[T], field: str, error: type[InputError] = OptionError
) -> tuple[T, ...]:
    if type(values) is not tuple and (isinstance(values, str) or not isinstance(values, Iterable)):
        raise error.of("not_a_sequence", field, name=field, given=values)
    items = tuple(values)
    for item in items:
        if not isinstance(item, kind):
            raise error.of("wrong_item_type", field, name=field, kind=kind.__name__, given=item)
    return items


def suggestion(name: str, known: Iterable[str]) -> Message:
    """The rest of a message about an unknown name."""
    from difflib import get_close_matches  # slow to import, and only errors need it

    names = list(known)
    if nearest := get_close_matches(name[:40], names, n=1):
        return worded("did_you_mean", nearest=nearest[0])
    return worded("choose_from", choices=", ".join(names))


def member(kind: type[E], value: object, field: str) -> E:
    """An enum's member, from its value in any case. That is its name in small letters."""
    try:
        return kind[value.strip().upper() if isinstance(value, str) else ""]
    except KeyError:
        raise OptionError.of(
            "not_a_choice", field, name=field, choices=", ".join(kind), given=value
        ) from None
