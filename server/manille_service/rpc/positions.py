"""Rules, deals, positions and views, to protobuf messages and back."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from google.protobuf.unknown_fields import UnknownFieldSet

from manille import (
    AmbiguousError,
    Bidding,
    Call,
    Card,
    Deal,
    InputError,
    OptionError,
    Position,
    Rules,
    RulesError,
    View,
    list_variants,
)
from manille.deals.dealing.remembered import Remembered
from manille.deals.match.supply import in_deal
from manille.deals.values.options import rules_from
from manille.deals.values.reader import Past, Reader
from manille.deals.values.to_options import written
from manille.game.rules import SWITCHES
from manille.notation.options import SEAT_KEYS, RawOptions
from manille.questions.game_state import read_state

from ..v1 import solver_pb2 as pb
from .values import (
    CHOOSERS,
    PACKS,
    SEATS,
    SUITS,
    TRUMPS,
    Fields,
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
def write_rules(rules: Rules, in_full: bool = False) -> Fields:
    usual = Rules.of(rules.variant)
    switches: dict[str, Any] = {}
    for name in SWITCHES:
        value = getattr(rules, name)
        if in_full or value != getattr(usual, name):
            switches[name] = {"values": value} if isinstance(value, tuple) else value
    if "chooser" in switches:
        switches["chooser"] = CHOOSERS.write(rules.chooser)
    return {"variant": rules.variant, **switches}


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


def write_variants(variants: tuple[Rules, ...]) -> Fields:
    return {
        "variants": [
            {
                "rules": write_rules(rules, in_full=True),
                "pack": PACKS.write(rules.pack),
                "total_points": rules.total_points,
            }
            for rules in variants
        ]
    }


def read_variants(message: pb.ListVariantsResponse) -> tuple[Rules, ...]:
    """Those that this release knows: a later server may have more."""
    message.DiscardUnknownFields()
    names = [rules.variant for rules in list_variants()]
    return tuple(read_rules(each.rules) for each in message.variants if each.rules.variant in names)


def write_deals(deals: tuple[Deal, ...]) -> Fields:
    """With typed cards, so that an app has no text to read."""
    return {
        "deals": [
            {
                "hands": dict(zip(SEAT_KEYS, map(write_cards, deal.hands), strict=True)),
                "rules": write_rules(deal.rules),
            }
            for deal in deals
        ]
    }


def read_deals(message: pb.DealCardsResponse) -> tuple[Deal, ...]:
    return tuple(map(read_whole_deal, message.deals))


def _filled(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value}


def write_deal(deal: Deal) -> Fields:
    """As text, which is quicker to build and to read than a message a card."""
    return _deal_fields(str(deal), deal.rules, deal.ties, deal.past)


def write_supplied(deals: Iterable[Deal]) -> list[Fields]:
    return [{"text": str(deal)} for deal in deals]


def _deal_fields(text: str, rules: Rules, ties: int, past: Past) -> Fields:
    return _filled(
        {
            "text": text,
            "rules": write_rules(rules),
            "ties": ties,
            "taken": write_sides(past.taken),
            "tricks": write_sides(past.tricks),
            "led": past.led is not None and {"values": sorted(map(SUITS.write, past.led))},
        }
    )


def _played_fields(bidding: Bidding, played: Iterable[Card]) -> Fields:
    return _filled(
        {
            "trump": TRUMPS.write(bidding.trump),
            "leader": SEATS.write(bidding.leader),
            "play": write_cards(played),
            "doubles": bidding.doubles,
            "doubled_by": [*map(SEATS.write, bidding.doubled_by)],
            "passed": bidding.passed,
            "turned": bidding.turned and write_card(bidding.turned),
            "start": write_sides(bidding.start),
        }
    )


def write_position(position: Position) -> Fields:
    return {"deal": write_deal(position.deal), **_played_fields(position.bidding, position.played)}


def write_remembered(told: Remembered) -> Fields:
    deal = _deal_fields(told.text, told.bidding.rules, told.bidding.ties, told.past)
    play = _filled({"play_text": written(told.played)})  # as a message has no card x
    return {"deal": deal, **_played_fields(told.bidding, ()), **play}


def write_view(view: View) -> Fields:
    return {
        "hand": write_cards(view.hand),
        "rules": write_rules(view.rules),
        "known": [*map(write_known, view.known)],
        "where": view.where,
        "seat": SEATS.write(view.seat),
        "declined": view.declined,
        "ties": view.ties,
        "after_tie": view.after_tie,
        **_played_fields(view.bidding, view.played),
    }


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


def _reader_of_cards(options: RawOptions) -> Reader:
    if "deal" not in options and "play" not in options:
        raise OptionError.of("deal_without_cards", "deal")
    return Reader(options)


def read_whole_deal(message: pb.Deal) -> Deal:
    return Deal.read(_reader_of_cards(_options(message)))


def read_supplied(request: pb.PlayGameRequest) -> tuple[Deal, ...]:
    """They have the game's rules."""
    deals, rules = [], _rules_options(request.rules)
    if request.state and request.deals:
        rules = {"variant": read_state(request.state).game.rules}
    for place, message in enumerate(request.deals):
        try:
            deals.append(Deal.read(_reader_of_cards(_options(message) | rules)))
        except InputError as error:
            raise in_deal(error, place) from None
    return tuple(deals)


def read_position(message: pb.Position) -> Position:
    reader = _reader_of_cards(_options(message))
    _ = reader.hands  # a fault in the cards is named first
    _require(reader.options, "trump", "turned")
    _require(reader.options, "leader", "dealer")
    return Position.read(reader)


def read_remembered(request: pb.EstimateRequest) -> Remembered:
    reader = _reader_of_cards(_options(request.position) | {"where": request.where})
    _require(reader.options, "leader", "dealer")
    return Remembered.read(reader)


def read_view(message: pb.View) -> View:
    _require(options := _options(message), "leader")
    return View.read(Reader({"hand": (), **options}))
