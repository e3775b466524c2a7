import pytest

import manille
from manille import Position, Rules, RulesError
from tests.examples import DEAL, ENDING


def score_of(variant, points, **record):
    sheet = manille.score_match([{"variant": variant, "points": points, **record}])
    return sheet.deals[0].score


def test_the_variants():
    assert [
        (rules.variant, 4 * len(rules.pack.ranks), rules.total_points, rules.chooser, rules.target)
        for rules in manille.list_variants()
    ] == [
        ("manille", 32, 60, "leader", 101),
        ("manille-68", 32, 68, "leader", 101),
        ("manillen", 32, 60, "dealer", 101),
        ("manilla", 48, 72, "turned", 40),
        ("botifarra", 48, 72, "dealer", 101),
        ("botifarra-obligada", 48, 72, "dealer", 101),
        ("malilla", 40, 70, "turned", 35),
        ("manille-muette", 32, 68, "turned", 50),
        ("manille-coinchee", 32, 68, "dealer", 101),
    ]


@pytest.mark.parametrize(("ban", "points"), [(True, (7, 0)), (False, (3, 4))])
def test_the_published_undertrump_ending(ban, points):
    rules = Rules.of("manillen", undertrump_ban=ban)
    position = Position.parse(ENDING, variant=rules, trump="S", leader="W", play="D9")
    assert manille.solve(position).points == points


def test_the_published_scores():
    assert score_of("manillen", 37, trump="NT", doubles=1, after_tie=True) == (56, 0)
    assert [score_of("botifarra", 45, trump="O", doubles=n).ns for n in range(3)] == [9, 18, 36]
    assert score_of("malilla", 43) == (8, 0)


def test_house_rules_change_the_score():
    record = {"trump": "NT", "doubles": 2}
    assert score_of("botifarra", 30, set="double_multipliers=2,3,5", **record) == (0, 36)
    assert score_of("botifarra", 30, set="max_multiplier=4", **record) == (0, 24)
    assert score_of("manillen", 0, trump="S", all_tricks=True) == (0, 60)
    assert score_of("manillen", 0, trump="S") == (0, 30)
    assert score_of("manille", 0, all_tricks=True) == (0, 30)


@pytest.mark.parametrize(
    ("switch", "value"),
    [
        ("card_points", (1, 2, 3, 4, 5)),
        ("card_points", (5, 4, 3)),
        ("card_points", (1001, 0, 0, 0, 0)),
        ("card_points", (5, 4, 3, 2, -1)),
        ("card_points", (5.5, 4, 3, 2, 1)),
        ("card_points", None),
        ("trick_points", 2**70),
        ("trick_points", -1),
        ("must_win", "false"),
        ("chooser", "north"),
        ("double_multipliers", (4, 2)),
        ("double_multipliers", (2, 2**40)),
        ("max_multiplier", 0),
        ("target", 0),
    ],
)
def test_a_bad_house_rule_is_named(switch, value):
    with pytest.raises(RulesError, match=switch) as refusal:
        Rules.of("manille", **{switch: value})
    assert refusal.value.field == switch


def test_an_unknown_switch_gets_the_nearest_name():
    with pytest.raises(RulesError, match="did you mean must_win"):
        Rules.of("manille", mustwin=False)


def test_the_largest_worths_still_give_the_same_game():
    """Scaling every worth scales every value, so an overflow would show."""
    deal = next(manille.random_deals("botifarra"))
    values = []
    for unit in (1, 1000):
        rules = Rules.of("botifarra", card_points=(unit,) * 5, trick_points=unit)
        solution = manille.solve(Position.parse(str(deal), variant=rules, trump="O"))
        values.append({value.card: value.points.ns / unit for value in solution.cards})
    assert values[0] == values[1]


def test_a_score_too_large_for_the_wire_is_refused():
    with pytest.raises(RulesError, match="doubles"):
        Position.parse(DEAL, variant=Rules.of("manillen", trick_points=1000), trump="H", doubles=18)


@pytest.mark.parametrize(
    ("switch", "play", "usual", "house"),
    [
        ("beat_partner", "SK S9", "S7 SA", "SA"),
        ("beat_partner", "DK D9", "S7 SA H7", "H7"),
        ("must_undertrump", "CK HA", "S7 SA H7", "H7"),
    ],
)
def test_the_house_rules_of_play(switch, play, usual, house):
    text = "N:K..K.K 9.A.9. A7.7.. 8.8.8."
    for rules, legal in ((Rules.of(), usual), (Rules.of(**{switch: True}), house)):
        position = manille.Position.parse(text, variant=rules, trump="H", play=play)
        assert " ".join(map(str, position.legal_cards())) == legal


def test_the_duty_to_undertrump_excludes_the_ban():
    with pytest.raises(manille.RulesError, match="undertrump_ban=false"):
        Rules.of("manillen", must_undertrump=True)
