from collections.abc import Iterable, Sequence

from .rules import Rules

MOST_PLAYED: int

class State:
    rules: Rules
    trump: int
    hands: tuple[int, ...]
    seat: int
    hand: int
    legal: int
    leader: int
    trick: tuple[int, ...]
    holder: int
    played: tuple[int, ...]
    seats: tuple[int, ...]
    led: int
    points: tuple[int, int]
    tricks: tuple[int, int]
    in_play: int
    is_settled: bool
    def __init__(
        self,
        rules: Rules,
        trump: int,
        hands: Sequence[int],
        leader: int,
        led: int = 0,
        points: tuple[int, int] = (0, 0),
        tricks: tuple[int, int] = (0, 0),
    ) -> None: ...
    def as_row(self) -> bytes: ...
    def played_by(self) -> list[int]: ...
    def allowed(self, hand: int) -> int: ...
    def broken_duty(self, hand: int, card: int) -> int | None: ...
    def after(self, card: int) -> State: ...
    def after_all(self, cards: Iterable[int]) -> State: ...
    def while_legal(self, cards: Iterable[int]) -> State: ...
    def before(self, index: int) -> State: ...
    def with_hands(self, hands: Sequence[int]) -> State: ...
