"""The solved cases, whose values come from a separate textbook solver."""

import pytest

import manille
from manille import Deal, Position
from manille._engine.inputs import engine_rules
from tests.examples import DEAL, VARIANTS, cases

PLAYED_AS_68 = ["manille-muette", "manille-coinchee"]


@pytest.mark.parametrize("variant", PLAYED_AS_68)
def test_a_variant_without_cases_is_searched_and_scored_as_one_with_them(variant):
    own, other = (Position.parse(DEAL, trump="H", variant=each) for each in (variant, "manille-68"))
    assert engine_rules(own.rules) == engine_rules(other.rules)
    assert own.bidding.stakes == other.bidding.stakes


@pytest.mark.parametrize("variant", [each for each in VARIANTS if each not in PLAYED_AS_68])
def test_every_card_has_its_value(variant):
    for case in cases(variant):
        expect, case["variant"] = case["expect"], variant
        position = Position.parse(
            case["deal"], **{key: case[key] for key in ("variant", "trump", "leader", "play")}
        )
        solution = manille.solve(position)
        assert solution.to_play == expect["to_play"], case["id"]
        assert solution.points.ns == expect["ns"], case["id"]
        assert manille.solve(position, "value").points.ns == expect["ns"], case["id"]
        assert set(map(str, position.legal_cards())) == set(expect["cards"]), case["id"]
        points = {str(value.card): value.points.ns for value in solution.cards}
        assert points == expect["cards"], case["id"]
        scores = {
            str(value.card): value.score.ns - value.score.ew
            for value in solution.cards
            if value.score is not None
        }
        assert scores == expect.get("scores", {}), case["id"]


@pytest.mark.parametrize("threads", [1, 3])
def test_every_table(threads):
    for case in cases("tables"):
        deal = Deal.parse(case["deal"], variant=case["variant"])
        found = {}
        for result in manille.choose_trump(deal, threads=threads).table:
            found.setdefault(str(result.trump), {})[result.leader] = result.points.ns
        assert found == case["expect"]["ns"], case["id"]
