"""Results. A result's class and its message have the same fields, so one routine serves all."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import manille

from ..v1 import solver_pb2 as pb
from . import values
from .subjects import read_rules, write_rules

# The messages that are not named as their class is.
_CLASSES = {
    "SolveResponse": "Solution",
    "ChooseTrumpResponse": "TrumpTable",
    "ReviewPlayResponse": "Review",
    "SuggestCardResponse": "CardHint",
    "SuggestTrumpResponse": "TrumpHint",
    "SuggestDoubleResponse": "DoubleHint",
}
_ENUMS: dict[str, values.EnumCodec[Any]] = {
    "Seat": values.SEATS,
    "Trump": values.TRUMPS,
    "TrumpFilter": values.FILTERS,
}


class _Codec(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


def _value_codec(field: Any) -> _Codec:
    if field.enum_type:
        enum = _ENUMS[field.enum_type.name]
        return _Codec(enum.write, enum.read_if_set)
    if field.message_type:
        return _message_codec(field.message_type.name)
    return _Codec(lambda value: value, lambda value: value)


def _field_codec(field: Any) -> _Codec:
    one = _value_codec(field)
    if not field.is_repeated:
        return one
    return _Codec(lambda items: [*map(one.write, items)], lambda items: (*map(one.read, items),))


@cache
def _message_codec(name: str) -> _Codec:
    if name == "Card":
        return _Codec(values.write_card, values.read_card)
    if name == "Sides":
        return _Codec(values.write_sides, values.read_sides)
    if name == "ListVariantsResponse":
        return _Codec(_write_variants, _read_variants)
    message_class, result_class = getattr(pb, name), getattr(manille, _CLASSES.get(name, name))
    fields = [
        (field.name, field.has_presence, _field_codec(field))
        for field in message_class.DESCRIPTOR.fields
    ]

    def write(result: object) -> Any:
        given = vars(result)
        return message_class(
            **{key: codec.write(given[key]) for key, _, codec in fields if given[key] is not None}
        )

    def read(message: Any) -> object:
        return result_class(
            **{
                key: None
                if optional and not message.HasField(key)
                else codec.read(getattr(message, key))
                for key, optional, codec in fields
            }
        )

    return _Codec(write, read)


def _write_variants(variants: tuple[manille.Rules, ...]) -> pb.ListVariantsResponse:
    return pb.ListVariantsResponse(
        variants=[
            pb.Variant(
                rules=write_rules(rules, in_full=True),
                pack=values.PACKS.write(rules.pack),
                total_points=rules.total_points,
            )
            for rules in variants
        ]
    )


def _read_variants(message: pb.ListVariantsResponse) -> tuple[manille.Rules, ...]:
    return tuple(read_rules(variant.rules) for variant in message.variants)


def write_result(method: str, result: object) -> Any:
    return _message_codec(f"{method}Response").write(result)


def read_result(message: Any) -> Any:
    return _message_codec(type(message).__name__).read(message)
