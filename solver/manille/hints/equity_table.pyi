class Race:
    def __init__(self, target: int, gains: dict[int, float], doubles: int) -> None: ...

class Prospects:
    def __init__(
        self,
        race: Race,
        needs: tuple[int, int],
        bonuses: tuple[int, int],
        chooses_next: bool,
        after_tie: int,
    ) -> None: ...
    def after(self, score: float) -> float: ...
    def expected(
        self, outlook: tuple[float, float, int, int], stakes: tuple[int, int, int]
    ) -> float: ...
