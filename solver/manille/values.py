"""How public values are pickled: by their public names, with their public fields alone."""

import sys
from dataclasses import fields, is_dataclass
from functools import partial
from types import ModuleType
from typing import Any, TypeVar

C = TypeVar("C", bound=type)

# Pickles of release 1.0.0 name the modules that its classes lay in.
_FORMER_MODULES = (
    "cards deal position rules scoring state notation.records questions.trump "
    "hints hints.card hints.double hints.knowledge hints.trump hints.view"
)
# A field with this metadata is left out of a record while it is None or empty.
ON_REQUEST = {"on_request": True}


def public(kind: C) -> C:
    """Marks a class of `manille.__all__`, so that its pickles outlive any change of layout."""
    kind.__module__ = "manille"
    if is_dataclass(kind):
        setattr(kind, "__getstate__", _arguments)  # noqa: B010
        setattr(kind, "__setstate__", _rebuild)  # noqa: B010
    return kind


def _arguments(value: Any) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in fields(value) if field.init}


def _rebuild(value: Any, stored: dict[str, object]) -> None:
    """What is derived is worked out afresh, and a field added since gets its default."""
    names = [field.name for field in fields(value) if field.init and field.name in stored]
    value.__init__(**{name: stored[name] for name in names})


class _Derived(tuple[object, ...]):
    """Stands in for the private parts of an old pickle, which `_rebuild` passes over."""

    def __new__(cls, *_: object) -> "_Derived":
        return super().__new__(cls)


def answer_to_former_modules(package: ModuleType) -> None:
    former = ModuleType(f"{package.__name__} 1.0.0")
    vars(former).update(State=_Derived, Stakes=_Derived, __getattr__=partial(getattr, package))
    sys.modules.update({f"{package.__name__}.{name}": former for name in _FORMER_MODULES.split()})
