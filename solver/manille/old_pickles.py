"""What only earlier releases' pickles need. It also stands in for the modules of 1.0.0."""

import sys
from typing import Any


class State(tuple[object, ...]):
    """A private part of an old value, which `Value.__setstate__` passes over."""

    def __new__(cls, *_: object) -> "State":
        return super().__new__(cls)


Stakes = State


def migrated(name: str, arguments: tuple[object, ...], keywords: dict[str, Any]) -> object:
    if name == "Position" and "bidding" in keywords:  # whose deal could be at odds with it
        keywords |= {"rules": keywords["bidding"].rules, "ties": keywords["bidding"].ties}
    return __getattr__(name)(*arguments, **keywords)


def __getattr__(name: str) -> Any:
    return getattr(sys.modules["manille"], name)
