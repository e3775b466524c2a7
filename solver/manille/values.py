"""How public values are made and pickled: by their public names, so that modules may move."""

import sys
from collections.abc import Callable
from dataclasses import fields
from enum import Enum
from importlib import import_module
from typing import Any, TypeVar, cast

V = TypeVar("V")

# A field with this metadata is left out of a record while it has its default.
ON_REQUEST = {"on_request": True}


def restored(name: str, arguments: tuple[object, ...] = (), keywords: Any = ()) -> object:
    """Every pickle names this function, so it must stay in this module."""
    try:
        return getattr(sys.modules["manille"], name)(*arguments, **dict(keywords))
    except ValueError:
        return import_module("manille.old_pickles").migrated(name, arguments, dict(keywords))


def assembled(kind: type[V], **parts: object) -> V:
    """A frozen value, from parts that need no check."""
    value = object.__new__(kind)
    object.__setattr__(value, "__dict__", parts)
    return value


class _WhenAsked:
    """Before Python 3.12, `cached_property` takes a lock that all values of a class share."""

    def __init__(self, make: Callable[[Any], object]) -> None:
        self._make, self.__doc__ = make, make.__doc__ or "Worked out when it is first read."

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, value: object, owner: type | None = None) -> object:
        if value is None:
            return self
        return vars(value).setdefault(self._name, self._make(value))


def when_asked(make: Callable[[Any], V]) -> V:
    """An attribute, or a field, that is worked out when it is first read."""
    return cast(V, _WhenAsked(make))


class Value:
    """The base of the public dataclasses and enums."""

    def __reduce_ex__(self: Any, protocol: Any, /) -> Any:
        name = type(self).__name__
        if isinstance(self, Enum):
            return restored, (name, (self.value,))
        given = {each.name: getattr(self, each.name) for each in fields(self) if each.init}
        if not type(self).__module__.startswith("manille."):  # a caller's own subclass
            return object.__new__, (type(self),), given
        return restored, (name, (), given)

    def __setstate__(self: Any, stored: dict[str, Any]) -> None:
        """What is derived, or was added since the value was stored, is made afresh."""
        names = {each.name for each in fields(self) if each.init}
        names |= {name for name in stored if isinstance(getattr(type(self), name, 0), property)}
        self.__init__(**{name: stored[name] for name in names & stored.keys()})
