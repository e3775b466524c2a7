"""Questions and answers, to messages and back.

A class and its message have the same fields, so one routine serves them all.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple, get_type_hints

from google.protobuf.message import DecodeError

import manille
from manille.deals.match.scorekeeping import MatchDeal, in_row
from manille.messages import worded
from manille.questions.deal_cards import DealCards
from manille.questions.describe import DescribePosition
from manille.questions.estimate import Estimate
from manille.questions.hint import Suggest, SuggestCard, SuggestDouble, SuggestTrump
from manille.questions.hint_answers import Hint
from manille.questions.match import ScoreMatch
from manille.questions.play_game import PlayGame
from manille.questions.question import Question
from manille.questions.reach import Reach
from manille.questions.review import ReviewPlay
from manille.questions.solve import Solve
from manille.questions.trump_table import ChooseTrump
from manille.questions.variants import ListVariants

from ..core.calls import MAX_MESSAGE_BYTES
from ..errors import ServiceError
from ..v1 import solver_pb2 as pb
from . import positions, values

SERVICE: str = pb.DESCRIPTOR.services_by_name["SolverService"].full_name
# Metadata in place of a deadline: a limit on the search alone, which no waiting uses up.
SEARCH_SECONDS = "manille-search-seconds"
METHODS: dict[str, type[Question[Any]]] = {
    question.__name__: question
    for question in (
        *(Solve, ChooseTrump, ReviewPlay, SuggestCard, SuggestTrump, SuggestDouble, Reach),
        *(Suggest, Estimate, DescribePosition, DealCards, ScoreMatch, PlayGame, ListVariants),
    )
}


class _Codec(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


# The field of a `SuggestResponse` that holds each kind of hint, and that field's message.
_HINTS = {
    manille.CardHint: ("card", "SuggestCardResponse"),
    manille.TrumpHint: ("trump", "SuggestTrumpResponse"),
    manille.DoubleHint: ("double", "SuggestDoubleResponse"),
}


def _write_hint(hint: Hint) -> pb.SuggestResponse:
    field, name = _HINTS[type(hint)]
    return pb.SuggestResponse(action=str(hint.action), **{field: _message_codec(name).write(hint)})


def _read_hint(message: pb.SuggestResponse) -> object:
    return read_answer(getattr(message, message.WhichOneof("hint") or "card"))


def _write_estimate(question: Estimate) -> pb.EstimateRequest:
    told = question.position
    return pb.EstimateRequest(
        position=positions.write_remembered(told),
        where=told.where,
        samples=question.samples,
        seed=question.seed,
    )


def _read_estimate(message: pb.EstimateRequest) -> Estimate:
    samples = message.samples if message.HasField("samples") else None
    position = positions.read_remembered(message.position, message.where)
    return Estimate(position, samples, message.seed)


_OTHER_CLASSES = {"MatchDeal": MatchDeal, "SeatLoss": manille.PlayerTotal}
_BY_HAND = {
    "SuggestResponse": _Codec(_write_hint, _read_hint),
    "EstimateRequest": _Codec(_write_estimate, _read_estimate),
    "SeatLevel": _Codec(values.write_seat_level, values.read_seat_level),
    "KnownCard": _Codec(values.write_known, values.read_known),
    "Choice": _Codec(values.write_choice, values.read_choice),
    "Turn": _Codec(values.write_turn, values.read_turn),
    "Warning": _Codec(values.write_warning, values.read_warning),
    "Rules": _Codec(positions.write_rules, positions.read_rules),
    "DealCardsResponse": _Codec(positions.write_deals, positions.read_deals),
    "Sides": _Codec(values.write_sides, values.read_sides),
    "Deal": _Codec(positions.write_deal, positions.read_whole_deal),
    "Position": _Codec(positions.write_position, positions.read_position),
    "View": _Codec(positions.write_view, positions.read_view),
    "ListVariantsResponse": _Codec(positions.write_variants, positions.read_variants),
}


def _as_it_is(value: object) -> object:
    return value


def _value_codec(field: Any, is_required: bool) -> _Codec:
    if field.enum_type:
        enum = values.ENUMS[field.enum_type.name]
        read = enum.read if is_required else enum.read_if_set
        return _Codec(enum.write, lambda number: read(number, field.name))
    if field.message_type and field.message_type.name == "Card":
        return _Codec(values.write_card, lambda card: values.read_card(card, field.name))
    if field.message_type:
        return _message_codec(field.message_type.name)
    if field.full_name == "manille.v1.EstimateResponse.deals":
        return _Codec(float, int)
    is_text = field.type == field.TYPE_STRING  # as an action is
    return _Codec(str if is_text else _as_it_is, _as_it_is)


def _read_deals(codec: _Codec, messages: Iterable[Any]) -> tuple[object, ...]:
    deals = []
    for place, message in enumerate(messages):
        with in_row(message.row or place + 1, item=place):
            deals.append(codec.read(message))
    return tuple(deals)


def _field_codec(field: Any, is_required: bool) -> _Codec:
    if not isinstance(field.default_value, list):  # the one test that every protobuf has
        return _value_codec(field, is_required)
    one = _value_codec(field, is_required=True)
    if one.write is _as_it_is:
        return _Codec(list, tuple)
    if field.message_type and field.message_type.name == "MatchDeal":
        return _Codec(lambda deals: [*map(one.write, deals)], partial(_read_deals, one))
    return _Codec(lambda items: [*map(one.write, items)], lambda items: (*map(one.read, items),))


def _class_of(name: str) -> Any:
    if name.endswith("Request"):
        return METHODS[name.removesuffix("Request")]
    if name.endswith("Response"):
        return get_type_hints(METHODS[name.removesuffix("Response")].answer)["return"]
    return _OTHER_CLASSES.get(name) or getattr(manille, name)


@cache
def _message_codec(name: str) -> _Codec:
    """What is unset is None in an answer. In a request it is the default, or else refused."""
    if name in _BY_HAND:
        return _BY_HAND[name]
    message_class, value_class = getattr(pb, name), _class_of(name)
    fields = []
    for field in message_class.DESCRIPTOR.fields:
        default = getattr(value_class, field.name, None)
        is_required = name.endswith("Request") and not hasattr(value_class, field.name)
        may_be_unset = field.has_presence and not is_required
        fields.append((field.name, may_be_unset, default, _field_codec(field, is_required)))

    writers = [(key, codec.write) for key, _, _, codec in fields]

    def write(value: object) -> Any:
        """The fields, which protobuf takes in place of a message that it would have to copy."""
        return {key: to(each) for key, to in writers if (each := getattr(value, key)) is not None}

    def read(message: Any) -> object:
        found: dict[str, Any] = {}
        for key, may_be_unset, default, codec in fields:
            if isinstance(default, property):  # the value works it out
                continue
            if (name, key) == ("PlayGameRequest", "deals"):
                found[key] = positions.read_supplied_deals(message.deals, message.rules)
                continue
            is_unset = may_be_unset and not message.HasField(key)
            value = None if is_unset else codec.read(getattr(message, key))
            found[key] = default if value is None else value
        return value_class(**found)

    return _Codec(write, read)


def check_size(data: bytes) -> bytes:
    if len(data) > MAX_MESSAGE_BYTES:
        raise ServiceError(
            worded("request_too_large", most=MAX_MESSAGE_BYTES), "RESOURCE_EXHAUSTED"
        )
    return data


def decode(name: str, data: bytes) -> Any:
    try:
        return getattr(pb, name).FromString(data)
    except DecodeError:
        raise manille.NotationError(worded("bad_request", request=name), "request") from None


def method_of(question: Question[Any]) -> str:
    return type(question).__name__


def _written(name: str, value: object) -> Any:
    written = _message_codec(name).write(value)
    return written if name in _BY_HAND else getattr(pb, name)(**written)


def write_question(question: Question[Any]) -> Any:
    return _written(f"{method_of(question)}Request", question)


def read_question(request: Any) -> Question[Any]:
    question: Question[Any] = _message_codec(type(request).__name__).read(request)
    return question


def write_answer(question: Question[Any], answer: object) -> Any:
    return _written(f"{method_of(question)}Response", answer)


def read_answer(response: Any) -> Any:
    return _message_codec(type(response).__name__).read(response)
