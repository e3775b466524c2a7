"""Rules, deals, positions and views, to protobuf messages and back."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from google.protobuf.unknown_fields import UnknownFieldSet

from manille import (
    AmbiguousError,
    Card,
    Deal,
    OptionError,
    Position,
    Rules,
    RulesError,
    Seat,
    View,
    list_variants,
)
from manille.deals.tricks import hands_of_play
from manille.game.rules import SWITCHES
from manille.notation.four_hands import read_deal
from manille.notation.hands import read_hand
from manille.notation.options import SEAT_KEYS
from manille.notation.play import read_play
from manille.notation.words import Vocabulary

from ..v1 import solver_pb2 as pb
from .values import (
    CHOOSERS,
    PACKS,
    SEATS,
    SUITS,
    TRUMPS,
    read_cards,
    read_known,
    read_sides,
    write_cards,
    write_known,
    write_sides,
)


@cache
def _plain_names(kind: Any) -> list[str]:
    fields = [field for field in kind.DESCRIPTOR.fields if not field.has_presence]
    return [field.name for field in fields if field.type in (field.TYPE_BOOL, field.TYPE_INT32)]


def _plain_fields(source: object, kind: Any) -> dict[str, Any]:
    """Flags and numbers are the same in a value and in its kind of message."""
    return {name: getattr(source, name) for name in _plain_names(kind)}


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


def read_rules(message: pb.Rules) -> Rules:
    if len(unknown := UnknownFieldSet(message)):  # or another game would be solved than was asked
        number = unknown[0].field_number
        raise RulesError.of("later_switch", "rules", number=number)
    switches = {
        field.name: tuple(value.values) if field.message_type else value
        for field, value in message.ListFields()
        if field.name != "variant"
    }
    if "chooser" in switches:
        switches["chooser"] = CHOOSERS.read(message.chooser, "chooser")
    return Rules.of(message.variant or "manille", **switches)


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
    led = deal.led
    return pb.Deal(
        text=str(deal),  # quicker to build and to read than a message a card
        rules=write_rules(deal.rules),
        **_plain_fields(deal, pb.Deal),
        taken=write_sides(deal.taken),
        tricks=write_sides(deal.tricks),
        led=None if led is None else pb.Suits(values=sorted(map(SUITS.write, led))),
    )


def read_whole_deal(message: pb.Deal, hands: tuple[tuple[Card, ...], ...] = ()) -> Deal:
    """`hands` are for a message that has none."""
    rules = read_rules(message.rules)
    form = message.WhichOneof("cards")
    if form is None and not hands:
        raise OptionError.of("deal_without_cards", "deal")
    if form == "text":
        hands = read_deal(
            message.text, Vocabulary.of(rules.pack, message.lang or "en", message.text)
        )
    elif form:
        hands = tuple(read_cards(getattr(message.hands, seat), "deal") for seat in SEAT_KEYS)
    led = None
    if message.HasField("led"):
        led = frozenset(SUITS.read(suit, "led") for suit in message.led.values)
    return Deal(
        hands,
        rules,
        **_plain_fields(message, pb.Deal),
        taken=read_sides(message.taken) if message.HasField("taken") else None,
        tricks=read_sides(message.tricks) if message.HasField("tricks") else None,
        led=led,
    )


def _cards(
    message: pb.Position | pb.View, field: str, read: Callable[[str], tuple[Card, ...]]
) -> tuple[Card, ...]:
    """Typed, or as text."""
    typed, text = getattr(message, field), getattr(message, f"{field}_text")
    if text and typed:
        raise AmbiguousError.of("typed_and_text", field, name=field)
    return read(text) if text else read_cards(typed, field)


def _doubled_by(message: pb.Position | pb.View) -> tuple[Seat, ...]:
    return tuple([SEATS.read(seat, "doubled_by") for seat in message.doubled_by])


def write_position(position: Position) -> pb.Position:
    return pb.Position(
        deal=write_deal(position.deal),
        trump=TRUMPS.write(position.trump),
        leader=SEATS.write(position.leader),
        play=write_cards(position.played),
        doubled_by=map(SEATS.write, position.doubled_by),
        doubles=position.doubles,
    )


def read_position(message: pb.Position) -> Position:
    dealt = message.deal
    is_from_play = not dealt.WhichOneof("cards") and (message.play or message.play_text)
    deal = None if is_from_play else read_whole_deal(dealt)
    rules = deal.rules if deal else read_rules(dealt.rules)
    trump, leader = TRUMPS.read(message.trump, "trump"), SEATS.read(message.leader, "leader")
    written = dealt.text if deal else message.play_text
    vocabulary = Vocabulary.of(rules.pack, dealt.lang or "en", written)
    played = _cards(message, "play", lambda text: read_play(text, vocabulary, leader, trump))
    deal = deal or read_whole_deal(dealt, hands_of_play(played, leader, trump, rules))
    doubles, seats = message.doubles, _doubled_by(message)
    return Position(deal, trump, leader, played, doubles=doubles, doubled_by=seats)


def write_view(view: View) -> pb.View:
    return pb.View(
        hand=write_cards(view.hand),
        rules=write_rules(view.rules),
        trump=TRUMPS.write(view.trump),
        leader=SEATS.write(view.leader),
        play=write_cards(view.played),
        known=map(write_known, view.known),
        seat=SEATS.write(view.seat),
        doubled_by=map(SEATS.write, view.doubled_by),
        declined=view.declined,
        start=write_sides(view.start),
        **_plain_fields(view, pb.View),
    )


def read_view(message: pb.View) -> View:
    rules = read_rules(message.rules)
    trump, leader = TRUMPS.read_if_set(message.trump, "trump"), SEATS.read(message.leader, "leader")
    vocabulary = Vocabulary.of(rules.pack, message.lang or "en", message.hand_text)
    return View(
        _cards(message, "hand", lambda text: read_hand(text, vocabulary, "hand")),
        rules,
        trump=trump,
        leader=leader,
        played=_cards(message, "play", lambda text: read_play(text, vocabulary, leader, trump)),
        known=tuple(map(read_known, message.known)),
        seat=SEATS.read_if_set(message.seat, "seat"),
        doubled_by=_doubled_by(message),
        declined=message.declined if message.HasField("declined") else None,
        start=read_sides(message.start) if message.HasField("start") else None,
        **_plain_fields(message, pb.View),
    )
