"""Which build of the search and the network is used. All give the same values and nodes."""

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .processor import PREFERS_V3

# Not every x86-64 platform has the faster build: see `setup.py`.
IS_V3 = (
    PREFERS_V3
    and os.environ.get("MANILLE_PORTABLE", "") in ("", "0")
    and find_spec(f"{__package__}.searcher_v3") is not None
)
BUILD = "x86-64-v3" if IS_V3 else "portable"

if TYPE_CHECKING or not IS_V3:
    from .searcher import SMALLEST_TABLE, Searcher
else:
    from .searcher_v3 import SMALLEST_TABLE, Searcher

__all__ = ["BUILD", "IS_V3", "SMALLEST_TABLE", "Searcher"]
