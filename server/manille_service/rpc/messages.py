"""Questions and answers, to messages and back.

A class and its message have the same fields, so one routine serves them all. A value is written as
plain `Fields`, which protobuf takes in place of a message, and JavaScript as JSON.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple, get_type_hints

from google.protobuf.message import DecodeError

import manille
from manille.deals.match.scorekeeper import MatchDeal, in_row
from manille.messages import worded
from manille.questions.deal_cards import DealCards
from manille.questions.describe import DescribePosition
from manille.questions.estimate import Estimate
from manille.questions.game_state import GameState, read_state, write_state
from manille.questions.hint import HintQuestion, Suggest, SuggestCard, SuggestDouble, SuggestTrump
from manille.questions.hint_answers import Hint
from manille.questions.play_game import PlayGame, Table
from manille.questions.question import Question
from manille.questions.reach import Reach
from manille.questions.review import ReviewPlay, with_more_facts
from manille.questions.score_match import ScoreMatch
from manille.questions.solve import Solve
from manille.questions.trump_table import ChooseTrump
from manille.questions.variants import ListVariants
from manille.values import assembled

from ..core.calls import MAX_MESSAGE_BYTES
from ..errors import ServiceError
from ..v1 import solver_pb2 as pb
from . import positions, values
from .values import Fields

SERVICE: str = pb.DESCRIPTOR.services_by_name["SolverService"].full_name
# Metadata in place of a deadline: a limit on the search alone, which no waiting uses up.
SEARCH_SECONDS = "manille-search-seconds"
MAX_CHUNK = 64
METHODS: dict[str, type[Question[Any]]] = {
    question.__name__: question
    for question in (
        *(Solve, ChooseTrump, ReviewPlay, SuggestCard, SuggestTrump, SuggestDouble, Reach),
        *(Suggest, Estimate, DescribePosition, DealCards, ScoreMatch, PlayGame, ListVariants),
    )
}
_ITEM_FIELDS = {
    field.message_type.name: field.name
    for field in pb.SolveBatchRequest.DESCRIPTOR.fields
    if field.message_type
}


class _Codec(NamedTuple):
    write: Callable[[Any], Any] | None  # None where a value is written as it is
    read: Callable[[Any], Any]


class _Field(NamedTuple):
    """`read` takes the whole message, and gives None for what is unset."""

    write: Callable[[Any], Any] | None
    read: Callable[[Any], Any] | None
    source: str = ""  # the value's attribute, if that has another name


# The field of a `SuggestResponse` that holds each kind of hint, and that field's message.
_HINTS = {
    manille.CardHint: ("card", "SuggestCardResponse"),
    manille.TrumpHint: ("trump", "SuggestTrumpResponse"),
    manille.DoubleHint: ("double", "SuggestDoubleResponse"),
}


def _write_hint(hint: Hint) -> Fields:
    field, name = _HINTS[type(hint)]
    return {"action": str(hint.action), field: _written(name, hint)}


def _write_briefly(question: HintQuestion[Any], hint: Hint) -> Fields:
    action = {"action": str(hint.action)}
    fields: Fields = {**action, "reason": hint.reason and _written("Reason", hint.reason)}
    return {**action, _HINTS[type(hint)][0]: fields} if isinstance(question, Suggest) else fields


def _read_hint(message: pb.SuggestResponse) -> object:
    return read_answer(getattr(message, message.WhichOneof("hint") or "card"))


def _read_reviewed(request: pb.ReviewPlayRequest) -> manille.Position:
    return with_more_facts(
        positions.read_position(request.position),
        passed=request.passed,
        turned=values.read_card(request.turned, "turned") if request.HasField("turned") else None,
        start=values.read_sides(request.start) if request.HasField("start") else None,
    )


def _read_state(request: pb.PlayGameRequest) -> GameState | None:
    if not request.state:
        return None
    for field, _ in request.ListFields():
        if field.name not in ("state", "actions", "deals", "seat"):
            raise manille.OptionError.of("beside_state", field.name, name=field.name)
    return read_state(request.state)


def _write_match_deals(deals: Iterable[MatchDeal]) -> list[Fields]:
    return [_written("MatchDeal", deal) for deal in deals]


def _read_match_deals(request: pb.ScoreMatchRequest) -> tuple[object, ...]:
    deals = []
    for place, message in enumerate(request.deals):
        with in_row(message.row or place + 1, item=place):
            deals.append(_message_codec("MatchDeal").read(message))
    return tuple(deals)


# All that does not follow from the names: classes, whole messages, and single fields.
_CLASSES = {"MatchDeal": MatchDeal, "SeatLoss": manille.PlayerTotal, "Table": Table}
_MESSAGES = {
    "SuggestResponse": _Codec(_write_hint, _read_hint),
    "SeatLevel": _Codec(values.write_seat_level, values.read_seat_level),
    "KnownCard": _Codec(values.write_known, values.read_known),
    "PlayedCard": _Codec(values.write_known, values.read_known),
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
_FIELDS: dict[str, _Field | None] = {
    "EstimateRequest.position": _Field(positions.write_remembered, positions.read_remembered),
    "EstimateRequest.where": _Field(None, None, "position.where"),
    "EstimateResponse.deals": _Field(float, lambda response: int(response.deals)),
    "PlayGameRequest.deals": _Field(positions.write_supplied, positions.read_supplied),
    "PlayGameRequest.state": _Field(write_state, _read_state),
    "PlayGameResponse.state": _Field(write_state, lambda response: read_state(response.state)),
    "ReviewPlayRequest.position": _Field(positions.write_position, _read_reviewed),
    "ReviewPlayRequest.passed": None,
    "ReviewPlayRequest.turned": None,
    "ReviewPlayRequest.start": None,
    "ScoreMatchRequest.deals": _Field(_write_match_deals, _read_match_deals),
}


def _value_codec(field: Any, is_required: bool) -> _Codec:
    name = field.name
    if field.enum_type:
        enum = values.ENUMS[field.enum_type.name]
        read = enum.read if is_required else enum.read_if_set
        return _Codec(enum.write, lambda number: read(number, name))
    if field.message_type and field.message_type.name == "Card":
        return _Codec(values.write_card, lambda card: values.read_card(card, name))
    if field.message_type:
        return _message_codec(field.message_type.name)
    is_text = field.type == field.TYPE_STRING  # as an action is
    return _Codec(str if is_text else None, lambda value: value)


def _usual_field(field: Any, is_required: bool) -> _Field:
    name, get = field.name, attrgetter(field.name)
    if isinstance(field.default_value, list):  # the one test that every protobuf has
        to, read = _value_codec(field, is_required=True)
        write = (lambda items: [*map(to, items)]) if to else None
        return _Field(write, lambda message: (*map(read, get(message)),))
    write, read = _value_codec(field, is_required)
    if field.has_presence and not is_required:
        return _Field(write, lambda message: read(get(message)) if message.HasField(name) else None)
    return _Field(write, lambda message: read(get(message)))


def _class_of(name: str) -> Any:
    if name.endswith("Request"):
        return METHODS[name.removesuffix("Request")]
    if name.endswith("Response"):
        return get_type_hints(METHODS[name.removesuffix("Response")].answer)["return"]
    return _CLASSES.get(name) or getattr(manille, name)


@cache
def _message_codec(name: str) -> _Codec:
    """What is unset is None in an answer. In a request it is the default, or else refused."""
    if name in _MESSAGES:
        return _MESSAGES[name]
    value_class, writers, readers = _class_of(name), [], []
    for field in getattr(pb, name).DESCRIPTOR.fields:
        key, default = field.name, getattr(value_class, field.name, None)
        if (path := f"{name}.{key}") in _FIELDS:
            how = _FIELDS[path]
        else:
            how = _usual_field(field, name.endswith("Request") and not hasattr(value_class, key))
        if how:
            writers.append((key, attrgetter(how.source or key), how.write, field.has_presence))
        if how and how.read and not isinstance(default, property):  # which the value works out
            readers.append((key, how.read, default))

    # A question checks what it is given, and an answer has nothing to check.
    make = value_class if name.endswith("Request") else partial(assembled, value_class)

    def write(value: object) -> Fields:
        fields = {}
        for key, get, to, has_presence in writers:
            if (each := get(value)) or (has_presence and each is not None):
                fields[key] = to(each) if to else each
        return fields

    def read(message: Any) -> object:
        found = {}
        for key, get, default in readers:
            found[key] = default if (each := get(message)) is None else each
        return make(**found)

    return _Codec(write, read)


def _written(name: str, value: object) -> Fields:
    write = _message_codec(name).write
    assert write
    fields: Fields = write(value)
    return fields


def check_size(size: int) -> None:
    if size > MAX_MESSAGE_BYTES:
        raise ServiceError(
            worded("request_too_large", most=MAX_MESSAGE_BYTES), "RESOURCE_EXHAUSTED"
        )


def decode(name: str, data: bytes) -> Any:
    try:
        return getattr(pb, name).FromString(data)
    except DecodeError:
        raise manille.NotationError(worded("bad_request", request=name), "request") from None


def method_of(question: Question[Any]) -> str:
    return type(question).__name__


def write_question(question: Question[Any]) -> Any:
    name = f"{method_of(question)}Request"
    return getattr(pb, name)(**_written(name, question))


def write_item(place: int, question: Question[Any]) -> Fields:
    name = f"{method_of(question)}Request"
    return {"id": str(place), _ITEM_FIELDS[name]: _written(name, question)}


def read_question(request: Any) -> Question[Any]:
    question: Question[Any] = _message_codec(type(request).__name__).read(request)
    return question


def answer_fields(question: Question[Any], answer: Any) -> Fields:
    if isinstance(question, HintQuestion) and question.brief:
        return _write_briefly(question, answer)
    return _written(f"{method_of(question)}Response", answer)


def write_answer(question: Question[Any], answer: object) -> Any:
    return getattr(pb, f"{method_of(question)}Response")(**answer_fields(question, answer))


def read_answer(response: Any) -> Any:
    return _message_codec(type(response).__name__).read(response)
