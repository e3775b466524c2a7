"""How public values are pickled: by their public names, so that modules are free to move."""

import sys
from dataclasses import fields
from enum import Enum
from functools import partial
from types import ModuleType
from typing import Any, TypeVar

V = TypeVar("V")

# Pickles of release 1.0.0 name the modules that its classes lay in.
_FORMER_MODULES = (
    "cards deal position rules scoring state notation.records questions.trump "
    "hints.card hints.double hints.trump hints.view"
)
# A field with this metadata is left out of a record while it has its default.
ON_REQUEST = {"on_request": True}


def restored(name: str, arguments: tuple[object, ...] = (), keywords: Any = ()) -> object:
    """Every pickle names this function, so it must stay in this module."""
    return getattr(sys.modules["manille"], name)(*arguments, **dict(keywords))


def assembled(kind: type[V], **parts: object) -> V:
    """A frozen value that checks nothing, in a third of the time that its constructor takes."""
    value = object.__new__(kind)
    object.__setattr__(value, "__dict__", parts)
    return value


class Value:
    """The base of the public dataclasses and enums."""

    def __reduce_ex__(self: Any, protocol: Any, /) -> Any:
        name = type(self).__name__
        if not type(self).__module__.startswith("manille."):  # a caller's own subclass
            return super().__reduce_ex__(protocol)
        if isinstance(self, Enum):
            return restored, (name, (self.value,))
        given = {each.name: getattr(self, each.name) for each in fields(self) if each.init}
        return restored, (name, (), given)

    def __setstate__(self: Any, stored: dict[str, Any]) -> None:
        """For earlier releases' pickles: what is derived or was added since is made afresh."""
        names = {each.name for each in fields(self) if each.init}
        names |= {name for name in stored if isinstance(getattr(type(self), name, 0), property)}
        self.__init__(**{name: stored[name] for name in names & stored.keys()})


class _Derived(tuple[object, ...]):
    """Stands in for the private parts of an old pickle, which `__setstate__` passes over."""

    def __new__(cls, *_: object) -> "_Derived":
        return super().__new__(cls)


def answer_to_former_modules() -> None:
    package = sys.modules["manille"]
    former = ModuleType("manille 1.0.0")
    vars(former).update(State=_Derived, Stakes=_Derived, __getattr__=partial(getattr, package))
    sys.modules.update({f"manille.{name}": former for name in _FORMER_MODULES.split()})
