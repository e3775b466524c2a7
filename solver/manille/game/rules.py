"""The variants: each is a pack and a set of switches."""

from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType
from typing import Any

from ..catalogues import N_
from ..checks import instance, sequence, suggestion, whole_number
from ..errors import RulesError
from ..values import Value
from .card_sets import SUIT_TOPS, top_ranks
from .cards import Call, Card, Pack, Suit, Trump

# Five cards in four suits and twelve tricks at this worth fit the engine's 16-bit bounds.
MAX_WORTH = 1000
MAX_DOUBLES = 18
MAX_MULTIPLIER = 2**MAX_DOUBLES
MAX_TARGET = 10**9


class Chooser(Value, StrEnum):
    """Who, or what, names trump."""

    LEADER = "leader"
    DEALER = "dealer"
    TURNED = "turned"


def _switch(default: Any, meaning: str) -> Any:
    return field(default=default, metadata={"meaning": meaning})


@dataclass(frozen=True, kw_only=True)
class Rules(Value):
    """A variant with any house rules: each field but `variant` is a switch. Use `Rules.of`.

    >>> Rules.of("manillen", trick_points=1).total_points
    68
    """

    variant: str
    card_points: tuple[int, ...] = _switch((5, 4, 3, 2, 1), N_("the worth of the top five ranks"))
    trick_points: int = _switch(0, N_("the worth of a trick"))
    must_win: bool = _switch(True, N_("win the trick if you can, unless partner holds it"))
    beat_partner: bool = _switch(
        False, N_("the duty to win binds even when partner holds the trick")
    )
    must_undertrump: bool = _switch(False, N_("play a trump even below an opponent's"))
    undertrump_ban: bool = _switch(False, N_("no trump below the best on a trumped trick"))
    seven_rule: bool = _switch(False, N_("no discard of the top rank of a suit not yet led"))
    obligada: bool = _switch(False, N_("a card that does not win must be the lowest of its suit"))
    second_hand_counts: bool = _switch(False, N_("obligada: second hand may follow with a counter"))
    chooser: Chooser = _switch(Chooser.LEADER, N_("who names trump: leader, dealer or turned"))
    may_pass: bool = _switch(False, N_("the chooser may pass the choice to partner"))
    no_trump: bool = _switch(False, N_("no-trump may be named, and doubles the score"))
    double_multipliers: tuple[int, ...] = _switch((), N_("the multiplier after each double"))
    max_multiplier: int | None = _switch(None, N_("a cap on the whole multiplier"))
    all_tricks_double: bool = _switch(False, N_("taking every trick doubles the score"))
    tie_doubles_next: bool = _switch(False, N_("a tied deal doubles the next"))
    ties_accumulate: bool = _switch(False, N_("each tie in a row doubles the next deal once more"))
    target: int = _switch(101, N_("the score that wins the match"))

    @staticmethod
    def of(variant: "str | Rules" = "manille", /, **switches: Any) -> "Rules":
        """A variant by name, with any switches overridden."""
        if not isinstance(variant, Rules):
            variant = VARIANTS[_known_variant(instance(variant, str, "variant"))]
        for name in switches:
            require_switch(name)
        return replace(variant, **switches) if switches else variant

    def __post_init__(self) -> None:
        if instance(self.variant, str, "variant") not in _DEFINITIONS:
            raise RulesError.of("no_such_variant", "variant", given=self.variant)
        for switch in fields(self):
            if switch.type is bool:
                instance(getattr(self, switch.name), bool, switch.name, RulesError)
        if self.chooser not in tuple(Chooser):
            raise RulesError.of("bad_chooser", "chooser")
        object.__setattr__(self, "chooser", Chooser(self.chooser))
        if self.must_undertrump and self.undertrump_ban:
            raise RulesError.of("undertrump_conflict", "must_undertrump")
        self._check_points()
        self._check_multipliers()
        whole_number(self.target, "target", 1, MAX_TARGET, RulesError)

    def _numbers(self, name: str, low: int, high: int) -> tuple[int, ...]:
        numbers = sequence(getattr(self, name), int, name, RulesError)
        for number in numbers:
            whole_number(number, name, low, high, RulesError)
        object.__setattr__(self, name, numbers)
        return numbers

    def _check_points(self) -> None:
        points = self._numbers("card_points", 0, MAX_WORTH)
        if len(points) != 5 or any(high < low for high, low in pairwise(points)):
            raise RulesError.of("bad_card_points", "card_points")
        whole_number(self.trick_points, "trick_points", 0, MAX_WORTH, RulesError)

    def _check_multipliers(self) -> None:
        steps = self._numbers("double_multipliers", 2, MAX_MULTIPLIER)
        if len(steps) > MAX_DOUBLES or any(low >= high for low, high in pairwise(steps)):
            raise RulesError.of("bad_multipliers", "double_multipliers", most=MAX_DOUBLES)
        if self.max_multiplier is not None:
            whole_number(self.max_multiplier, "max_multiplier", 1, MAX_MULTIPLIER, RulesError)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Rules are the key of much that is remembered."""
        return hash(tuple(getattr(self, each.name) for each in fields(self)))

    @cached_property
    def pack(self) -> Pack:
        """The cards that the variant is played with."""
        return _DEFINITIONS[self.variant][0]

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The pack, by suit in written order and from high to low. A card's place is its number."""
        return tuple([Card(suit, rank) for suit in self.pack.suits for rank in self.pack.ranks])

    @cached_property
    def total_points(self) -> int:
        """The points in a whole deal."""
        return 4 * sum(self.card_points) + self.trick_points * len(self.pack.ranks)

    @cached_property
    def trumps(self) -> tuple[Trump, ...]:
        """What may be trump, in written order."""
        return (*self.pack.suits, Call.NO_TRUMP) if self.no_trump else self.pack.suits


SWITCHES = {
    switch.name: str(switch.metadata["meaning"]) for switch in fields(Rules) if switch.metadata
}

_BOTIFARRA: dict[str, Any] = {
    "trick_points": 1,
    "chooser": Chooser.DEALER,
    "may_pass": True,
    "no_trump": True,
    "double_multipliers": (2, 4, 8),
}
_MANILLEN: dict[str, Any] = {
    "undertrump_ban": True,
    "chooser": Chooser.DEALER,
    "no_trump": True,
    "double_multipliers": tuple(2**times for times in range(1, MAX_DOUBLES + 1)),
    "all_tricks_double": True,
    "tie_doubles_next": True,
}
_TURNED: dict[str, Any] = {"trick_points": 1, "chooser": Chooser.TURNED}
_DEFINITIONS: dict[str, tuple[Pack, dict[str, Any]]] = {
    "manille": (Pack.FRENCH_32, {"may_pass": True}),
    "manille-68": (Pack.FRENCH_32, {"may_pass": True, "trick_points": 1}),
    "manillen": (Pack.FRENCH_32, _MANILLEN),
    "manilla": (Pack.SPANISH_48, _TURNED | {"target": 40}),
    "botifarra": (Pack.SPANISH_48, _BOTIFARRA),
    "botifarra-obligada": (Pack.SPANISH_48, _BOTIFARRA | {"obligada": True}),
    "malilla": (Pack.SPANISH_40, _TURNED | {"seven_rule": True, "target": 35}),
    "manille-muette": (Pack.FRENCH_32, _TURNED | {"target": 50}),
    "manille-coinchee": (Pack.FRENCH_32, _BOTIFARRA | {"double_multipliers": (2, 4)}),
}
VARIANTS = MappingProxyType(
    {name: Rules(variant=name, **switches) for name, (_, switches) in _DEFINITIONS.items()}
)


def list_variants() -> tuple[Rules, ...]:
    """Every variant, with its own rules."""
    return tuple(VARIANTS.values())


def _known_variant(name: str) -> str:
    plain = "-".join(name.lower().replace("_", " ").split())
    if plain not in VARIANTS:
        raise RulesError.of(
            "unknown_variant", "variant", given=name, cure=suggestion(plain, VARIANTS)
        )
    return plain


def require_switch(name: str) -> None:
    if name not in SWITCHES:
        raise RulesError.of("unknown_switch", "set", given=name, cure=suggestion(name, SWITCHES))


def trump_number(rules: Rules, trump: Trump) -> int:
    """The trump suit's place in the pack, or -1 for no-trump. Refuses any other trump."""
    if trump is Call.NO_TRUMP:
        if rules.no_trump:
            return -1
        others = ", ".join(name for name, variant in VARIANTS.items() if variant.no_trump)
        raise RulesError.of("no_no_trump", "trump", variant=rules.variant, variants=others)
    if instance(trump, Suit, "trump") not in rules.pack.suits:
        raise RulesError.of("suit_not_in_pack", "trump", suit=trump, pack=rules.pack)
    return rules.pack.suits.index(trump)


def counting_ranks(rules: Rules) -> int:
    """How many of the top ranks are worth points."""
    return len(rules.card_points) - rules.card_points.count(0)


def small_cards(rules: Rules) -> int:
    """Those that count no points, and the numbers that no card has."""
    return ~top_ranks(counting_ranks(rules))


def points_in(cards: int, rules: Rules) -> int:
    return sum(
        [
            points * (cards >> rank & SUIT_TOPS).bit_count()
            for rank, points in enumerate(rules.card_points)
        ]
    )
