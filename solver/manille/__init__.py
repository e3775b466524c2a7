"""An exact double-dummy solver for Manille, Manillen, Manilla, Botifarra and Malilla.

`__init__.pyi` lists the public names. Each is imported on first use, so that a process which only
solves starts quickly.
"""

from importlib import import_module
from os.path import dirname, join

from .notation import hands  # noqa: F401  (it registers the reader of `Card.parse`)
from .values import answer_to_former_modules

with open(join(dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    _IMPORTS = [line.split() for line in _stub if line.startswith("from ")]
_HOMES = {name: module for _, module, _, name, *_ in _IMPORTS}

__all__ = sorted(_HOMES)
_HOMES["SeatLoss"] = ".questions.review"  # for pickles alone


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name], __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__


answer_to_former_modules()
