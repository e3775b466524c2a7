"""An exact double-dummy solver for Manille, Manillen, Manilla, Botifarra and Malilla.

`__init__.pyi` lists the public names. Each is imported on first use, so that a process which only
solves starts quickly.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from os.path import dirname, join

from .notation import hands  # noqa: F401  (it registers the reader of `Card.parse`)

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


class _FormerModules:
    """Python asks this last, so it costs nothing until a pickle of release 1.0.0 is opened."""

    _NAMES = """cards deal position rules scoring state notation.records questions.match
        questions.trump hints.card hints.double hints.trump hints.view"""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in [f"{__name__}.{each}" for each in self._NAMES.split()]:
            return None
        return spec_from_file_location(name, join(dirname(__file__), "old_pickles.py"))


sys.meta_path.append(_FormerModules())
