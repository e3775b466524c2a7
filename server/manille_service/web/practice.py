"""A deal played as South, with the other hands hidden, against three hint players.

The address has the seed and all that has been said and played. `declined` is the number of the
double that South has let go. The others' choices follow from these, so none needs to be kept.
"""

from dataclasses import replace
from typing import Any

from starlette.responses import RedirectResponse, Response

from manille import (
    Call,
    Card,
    Chooser,
    Description,
    Level,
    Position,
    Rules,
    Seat,
    View,
    deal_cards,
    describe,
)
from manille.offered import (
    Vocabulary,
    choosing_seat,
    read_cards,
    read_flag,
    read_number,
    read_trump,
    rules_from,
)
from manille.offered.questions import SuggestCard, SuggestDouble, SuggestTrump, read_level

from ..render.links import game_keys, played_keys, written
from .starts import fresh_seed
from .visit import Visit

YOU = Seat.SOUTH
_SAMPLES = 100


class _Practice:
    def __init__(self, visit: Visit, rules: Rules, seed: int) -> None:
        self._visit, self._seed = visit, seed
        typed, vocabulary = visit.typed, Vocabulary.of(rules.pack, "en")
        self._level = read_level(typed.get("level", "strong"))
        self._declined = read_number(typed.get("declined", 0), "doubles")
        (self._deal,) = deal_cards(rules, seed=self._seed)
        leader = Seat.NORTH.after(self._seed)
        self._turned: Card | None = None
        trump = read_trump(typed["trump"], vocabulary) if "trump" in typed else None
        if rules.chooser is Chooser.TURNED:
            dealers = self._deal.hand(leader.after(-1))
            self._turned = dealers[seed // 4 % len(dealers)]
            trump = self._turned.suit
        self._view = View(
            self._deal.hand(YOU),
            rules,
            trump=trump,
            leader=leader,
            played=read_cards(typed.get("play", ""), vocabulary, "play"),
            known=((leader.after(-1), self._turned),) if self._turned else (),
            seat=YOU,
            passed=read_flag(typed.get("passed", False), "passed"),
            doubles=read_number(typed.get("doubles", 0), "doubles"),
        )

    def _position(self) -> Position:
        view = self._view
        assert view.trump
        return Position(self._deal, view.trump, view.leader, view.played, doubles=view.doubles)

    def _link(self, **changes: Any) -> str:
        view = self._view
        keys = game_keys(view.rules) | {"level": str(self._level), "seed": str(self._seed)}
        keys |= {"passed": view.passed, "trump": view.trump and str(view.trump)}
        keys |= {"doubles": view.doubles, "declined": self._declined, "play": written(view.played)}
        return self._visit.link("/practise", keys | changes)

    def _asked_of(self, seat: Seat) -> tuple[View, int, int, Level]:
        view = replace(self._view, hand=self._deal.hand(seat), seat=seat)
        return view, _SAMPLES, self._seed, self._level

    def _show(self, **choices: Any) -> Description:
        view = self._view
        position = self._position() if view.trump else None
        now, holder = describe(position or view), position or self._deal
        hands = {
            seat: holder.hand(seat) if seat == YOU else [None] * len(holder.hand(seat))
            for seat in Seat
        }
        self._visit.show(
            "practise.html",
            view=view,
            now=now,
            hands=hands,
            turned=self._turned,
            namer=choosing_seat(view.rules, view.leader, view.passed),
            players=self._visit.players,
            **{"calls": {}, "doubling": None, "links": {}, "hint": None, "end": None, **choices},
        )
        return now

    def _hint(self, ask: str) -> str:
        view = self._view
        keys = game_keys(view.rules) | {"hand": written(view.hand), "seat": str(YOU), "ask": ask}
        keys |= {
            "trump": view.trump and str(view.trump),
            "turned": self._turned and str(self._turned),
        }
        keys |= {"leader": str(view.leader), "passed": view.passed, "doubles": view.doubles}
        return self._visit.link("/hint", keys, play=written(view.played))

    async def run(self) -> None:
        """Let the others act, until South has to or the deal is over."""
        if await self._name_trump() and await self._double():
            await self._play()

    async def _name_trump(self) -> bool:
        while chooser := (now := self._show()).chooser:
            if chooser == YOU:
                calls = {
                    call: self._link(passed=True)
                    if call is Call.PASS
                    else self._link(trump=str(call))
                    for call in now.calls
                }
                self._show(calls=calls, hint=self._hint("trump"))
                return False
            best = (await self._visit.ask(SuggestTrump(*self._asked_of(chooser)))).best
            change: dict[str, Any] = {"passed": True} if best is Call.PASS else {"trump": best}
            self._view = replace(self._view, **change)
        return True

    async def _double(self) -> bool:
        number = self._view.doubles + 1
        for seat in self._show().doublers:
            if seat == YOU and self._declined != number:
                doubling = (self._link(doubles=number), self._link(declined=number))
                self._show(doubling=doubling, hint=self._hint("double"))
                return False
            if seat != YOU and (await self._visit.ask(SuggestDouble(*self._asked_of(seat)))).double:
                self._view = replace(self._view, doubles=number)
                return await self._double()
        return True

    async def _play(self) -> None:
        while (seat := (now := self._show()).to_play) and seat != YOU:
            card = (await self._visit.ask(SuggestCard(*self._asked_of(seat)))).best
            self._view = replace(self._view, played=(*self._view.played, card))
        view = self._view
        if seat:
            links = {card: self._link(play=written((*view.played, card))) for card in now.legal}
            self._show(links=links, hint=self._hint("card"))
            return
        played = played_keys(self._position(), view.passed, self._turned)
        again = self._visit.link(
            "/practise", game_keys(view.rules), level=str(self._level), seed=self._seed + 1
        )
        self._show(end=(self._visit.link("/review", played), again))


async def practise(visit: Visit) -> Response | None:
    rules, level = rules_from(visit.options), read_level(visit.typed.get("level", "strong"))
    if "seed" not in visit.typed:
        address = visit.link("/practise", game_keys(rules), level=str(level), seed=fresh_seed())
        return RedirectResponse(address, 303)
    await _Practice(visit, rules, read_number(visit.typed["seed"], "seed")).run()
    return None
