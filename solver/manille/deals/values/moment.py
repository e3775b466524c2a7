"""What a position and a view have in common: a bidding, and the cards played since."""

from dataclasses import replace
from typing import Any

from ...checks import instance
from ...game.bidding import Bidding
from ...game.cards import Card, Seat, Sides, Trump
from ...game.rules import Rules
from ...notation.options import read_seats, read_sides
from ...notation.words import Vocabulary, read_seat, read_trump
from ...values import Value


class Moment(Value):
    """The base of `Position` and `View`. It offers the facts of its `Bidding` as its own."""

    bidding: Bidding
    played: tuple[Card, ...]

    @property
    def rules(self) -> Rules:
        return self.bidding.rules

    @property
    def leader(self) -> Seat:
        return self.bidding.leader

    @property
    def trump(self) -> Trump | None:
        return self.bidding.trump

    @property
    def passed(self) -> bool:
        return self.bidding.passed

    @property
    def turned(self) -> Card | None:
        return self.bidding.turned

    @property
    def doubles(self) -> int:
        return self.bidding.doubles

    @property
    def doubled_by(self) -> tuple[Seat, ...]:
        return self.bidding.doubled_by

    @property
    def declined(self) -> int | None:
        return self.bidding.declined

    @property
    def ties(self) -> int:
        return self.bidding.ties

    @property
    def after_tie(self) -> bool:
        return self.bidding.ties > 0

    @property
    def start(self) -> Sides | None:
        return self.bidding.start


def amended(bidding: Bidding | None, facts: dict[str, Any]) -> Bidding:
    """With a constructor's own keywords, whose trump, seats and score may be English text."""
    if bidding is not None and not facts:
        return instance(bidding, Bidding, "bidding")
    rules = instance(facts["rules"], Rules, "variant") if bidding is None else bidding.rules
    if type(facts.get("trump")) is str:
        facts["trump"] = read_trump(facts["trump"], Vocabulary.of(rules.pack, "en"))
    if "leader" in facts:
        facts["leader"] = read_seat(instance(facts["leader"], str, "leader"), "en", "leader")
    if "doubled_by" in facts:
        facts["doubled_by"] = read_seats(facts["doubled_by"], "en", "doubled_by")
    if facts.get("start") is not None:
        facts["start"] = read_sides(facts["start"], "start")
    if bidding is None:
        return Bidding(**facts)
    if any(facts[key] != getattr(bidding, key) for key in facts.keys() & {"trump", "leader"}):
        facts.setdefault("turned", None)  # it named the old trump, from the old dealer's hand
    return replace(bidding, **facts)
