"""Which build of the network is used. All give the same numbers."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from .._engine.builds import IS_V3
from .._engine.processor import PREFERS_V4

IS_V4 = IS_V3 and PREFERS_V4 and find_spec(f"{__package__}.player_v4") is not None

if TYPE_CHECKING or not IS_V3:
    from .player import Player, Witness
elif IS_V4:
    from .player_v4 import Player, Witness
else:
    from .player_v3 import Player, Witness

__all__ = ["IS_V4", "Player", "Witness"]
