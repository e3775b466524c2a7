"""Rules, deals, positions and views, to protobuf messages and back."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from google.protobuf.unknown_fields import UnknownFieldSet

from manille import (
    AmbiguousError,
    Call,
    Deal,
    InputError,
    OptionError,
    Position,
    Rules,
    RulesError,
    Sides,
    Suit,
    View,
    list_variants,
)
from manille.deals.dealing.remembered import Remembered, remembered_from
from manille.deals.from_options import deal_from
from manille.deals.match.supply import in_deal
from manille.deals.values.moment import Moment
from manille.deals.values.options import rules_from, with_stated
from manille.deals.values.position import position_from
from manille.deals.values.reader import Reader
from manille.deals.values.view import view_of_hand
from manille.game.rules import SWITCHES
from manille.notation.options import SEAT_KEYS, RawOptions

from ..v1 import solver_pb2 as pb
from .values import (
    CHOOSERS,
    PACKS,
    SEATS,
    SUITS,
    TRUMPS,
    read_card,
    read_cards,
    read_known,
    read_sides,
    write_card,
    write_cards,
    write_known,
    write_sides,
)


@lru_cache(maxsize=64)
def write_rules(rules: Rules, in_full: bool = False) -> pb.Rules:
    usual = Rules.of(rules.variant)
    switches: dict[str, Any] = {}
    for name in SWITCHES:
        value = getattr(rules, name)
        if in_full or value != getattr(usual, name):
            switches[name] = pb.Numbers(values=value) if isinstance(value, tuple) else value
    if "chooser" in switches:
        switches["chooser"] = CHOOSERS.write(rules.chooser)
    return pb.Rules(variant=rules.variant, **switches)


def _rules_options(message: pb.Rules) -> dict[str, Any]:
    if len(unknown := UnknownFieldSet(message)):  # or another game would be solved than was asked
        number = unknown[0].field_number
        raise RulesError.of("later_switch", "rules", number=number)
    switches = {
        field.name: tuple(value.values) if field.message_type else value
        for field, value in message.ListFields()
    }
    options = {"variant": switches.pop("variant")} if message.variant else {}
    if "chooser" in switches:
        switches["chooser"] = CHOOSERS.read(message.chooser, "chooser")
    return options | {"set": switches} if switches else options


def read_rules(message: pb.Rules) -> Rules:
    return rules_from(_rules_options(message))


def write_variants(variants: tuple[Rules, ...]) -> pb.ListVariantsResponse:
    return pb.ListVariantsResponse(
        variants=[
            pb.Variant(
                rules=write_rules(rules, in_full=True),
                pack=PACKS.write(rules.pack),
                total_points=rules.total_points,
            )
            for rules in variants
        ]
    )


def read_variants(message: pb.ListVariantsResponse) -> tuple[Rules, ...]:
    """Those that this release knows: a later server may have more."""
    message.DiscardUnknownFields()
    names = [rules.variant for rules in list_variants()]
    return tuple(read_rules(each.rules) for each in message.variants if each.rules.variant in names)


def write_deals(deals: tuple[Deal, ...]) -> pb.DealCardsResponse:
    """With typed cards, so that an app has no text to read."""
    return pb.DealCardsResponse(
        deals=[
            pb.Deal(
                hands=pb.Hands(**dict(zip(SEAT_KEYS, map(write_cards, deal.hands), strict=True))),
                rules=write_rules(deal.rules),
            )
            for deal in deals
        ]
    )


def read_deals(message: pb.DealCardsResponse) -> tuple[Deal, ...]:
    return tuple(map(read_whole_deal, message.deals))


def write_deal(deal: Deal) -> pb.Deal:
    """As text, which is quicker to build and to read than a message a card."""
    return _deal_message(str(deal), deal.rules, deal.ties, deal.taken, deal.tricks, deal.led)


def _deal_message(
    text: str,
    rules: Rules,
    ties: int,
    taken: Sides | None = None,
    tricks: Sides | None = None,
    led: frozenset[Suit] | None = None,
) -> pb.Deal:
    return pb.Deal(
        text=text,
        rules=write_rules(rules),
        ties=ties,
        taken=write_sides(taken),
        tricks=write_sides(tricks),
        led=None if led is None else pb.Suits(values=sorted(map(SUITS.write, led))),
    )


def _moment_fields(moment: Moment | Remembered) -> dict[str, Any]:
    bidding = moment.bidding
    return {
        "trump": TRUMPS.write(bidding.trump),
        "leader": SEATS.write(bidding.leader),
        "play": write_cards(moment.played),
        "doubles": bidding.doubles,
        "doubled_by": map(SEATS.write, bidding.doubled_by),
        "passed": bidding.passed,
        "turned": bidding.turned and write_card(bidding.turned),
        "start": write_sides(bidding.start),
    }


def write_position(position: Position) -> pb.Position:
    return pb.Position(deal=write_deal(position.deal), **_moment_fields(position))


def write_remembered(told: Remembered) -> pb.Position:
    deal = _deal_message(told.text, told.bidding.rules, **told.past)
    return pb.Position(deal=deal, **_moment_fields(told))


def write_view(view: View) -> pb.View:
    return pb.View(
        hand=write_cards(view.hand),
        rules=write_rules(view.rules),
        known=map(write_known, view.known),
        seat=SEATS.write(view.seat),
        declined=view.declined,
        ties=view.ties,
        after_tie=view.after_tie,
        **_moment_fields(view),
    )


def _read_hands(hands: pb.Hands, field: str) -> object:
    return tuple([read_cards(getattr(hands, seat), field) for seat in SEAT_KEYS])


def _read_trump(number: int, field: str) -> object:
    """The same enum has the choice to pass."""
    if (trump := TRUMPS.read(number, field)) is Call.PASS:
        raise OptionError.of("unknown_value", field, name=field, number=number)
    return trump


# The fields whose values are not yet an option's. The others are text, numbers and flags.
_VALUES: dict[str, Callable[[Any, str], object]] = {
    "hands": _read_hands,
    "hand": read_cards,
    "play": read_cards,
    "turned": read_card,
    "trump": _read_trump,
    "leader": SEATS.read,
    "seat": SEATS.read,
    "doubled_by": lambda seats, field: tuple([SEATS.read(seat, field) for seat in seats]),
    "led": lambda suits, field: [SUITS.read(suit, field) for suit in suits.values],
    "known": lambda cards, _: tuple(map(read_known, cards)),
    **dict.fromkeys(("start", "taken", "tricks"), lambda sides, _: read_sides(sides)),
}
_KEYS = {"text": "deal", "hands": "deal", "play_text": "play", "hand_text": "hand"}


def _options(message: pb.Deal | pb.Position | pb.View) -> dict[str, Any]:
    """Of the fields that are set."""
    options: dict[str, Any] = {}
    for field, value in message.ListFields():
        name = field.name
        key = _KEYS.get(name, name)
        if name == "rules":
            options |= _rules_options(value)
        elif name == "deal":
            options |= _options(value)
        elif key in options:
            raise AmbiguousError.of("typed_and_text", key, name=key)
        else:
            options[key] = _VALUES[name](value, key) if name in _VALUES else value
    return options


def _require(options: RawOptions, *keys: str) -> None:
    """Zero in an enum is "not given", so nothing is assumed in its place."""
    if options.keys().isdisjoint(keys):
        raise OptionError.of("missing", keys[0], name=keys[0])


def _require_cards(options: RawOptions) -> None:
    if options.keys().isdisjoint(("deal", "play")):
        raise OptionError.of("deal_without_cards", "deal")


def read_whole_deal(message: pb.Deal) -> Deal:
    _require_cards(options := _options(message))
    return deal_from(options)


def read_supplied_deals(messages: Iterable[pb.Deal], rules: pb.Rules) -> tuple[Deal, ...]:
    """Those of a game, whose rules they have."""
    deals = []
    for place, message in enumerate(messages):
        try:
            _require_cards(options := _options(message))
            deals.append(deal_from(options | _rules_options(rules)))
        except InputError as error:
            raise in_deal(error, place) from None
    return tuple(deals)


def read_position(message: pb.Position) -> Position:
    _require_cards(options := with_stated(_options(message)))
    try:
        _require(options, "trump", "turned")
        _require(options, "leader", "dealer")
    except OptionError:
        Reader(options).hands()  # a fault in the cards is named first
        raise
    return position_from(options)


def read_remembered(message: pb.Position, where: str) -> Remembered:
    _require_cards(options := with_stated(_options(message)))
    _require(options, "leader", "dealer")
    return remembered_from({**options, "where": where})


def read_view(message: pb.View) -> View:
    _require(options := _options(message), "leader")
    return view_of_hand(options)
