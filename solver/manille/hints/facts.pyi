from collections.abc import Sequence
from enum import IntEnum

from ..game.bidding import Bidding
from ..game.state import State

class Fate(IntEnum):
    LOST = 0
    UP_TO_PARTNER = 1
    AT_RISK = 2
    LIKELY = 3
    SAFE = 4

class Facts:
    hand: int
    out: int
    trumps: int
    theirs: int
    trick: tuple[int, ...]
    may: tuple[int, ...]
    opponents: tuple[int, int]
    later: tuple[int, ...]
    partner: int
    top: int
    holder: int
    is_open: bool
    partner_named: bool
    def __init__(
        self, state: State, may: Sequence[int], bidding: Bidding, is_open: bool = False
    ) -> None: ...
    def worth(self, card: int) -> int: ...
    def is_trump(self, card: int) -> bool: ...
    def higher_out(self, card: int) -> int: ...
    def out_in_suit(self, card: int) -> int: ...
    def holding(self, card: int) -> int: ...
    def heads(self, card: int) -> bool: ...
    def may_trump(self, seat: int, card: int) -> bool: ...
    def threat(self, card: int) -> tuple[int, int]: ...
    def fate(self, card: int) -> Fate: ...
