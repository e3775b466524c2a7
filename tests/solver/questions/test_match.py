import io

import pytest

import manille
from manille import InputError, Position, score_match
from tests.examples import DEAL

MANILLEN = {"variant": "manillen", "trump": "H"}


@pytest.mark.parametrize(("taken", "winner", "total"), [(37, "ns", (35, 33)), (36, "ew", (34, 36))])
def test_the_published_malilla_match(taken, winner, total):
    """At 33-33 West deals and turns a king, which has to wait."""
    record = {"variant": "malilla", "dealer": "W", "turned": "OR", "points": taken}
    sheet = score_match([record], start="33-33")
    assert (sheet.winner, sheet.total) == (winner, total)


def test_a_turned_card_counts_at_once_and_unmultiplied():
    records = [{"turned": "O9", "points": 40}, {"turned": "C2", "points": 36}]
    sheet = score_match(records, defaults={"variant": "manilla"})
    assert [(line.turned_points, line.total) for line in sheet.deals] == [(5, (4, 5)), (0, (4, 5))]


def test_the_dealer_moves_on_and_ties_double_the_next_deal_once():
    records = [{"points": points} for points in (35, 30, 30, 25, 25)]
    sheet = score_match(records, defaults=MANILLEN | {"dealer": "S"})
    assert [line.dealer for line in sheet.deals] == list("SWNES")
    assert [line.score for line in sheet.deals] == [(5, 0), (0, 0), (0, 0), (0, 10), (0, 5)]
    assert (sheet.total, sheet.winner) == ((5, 15), None)


def test_a_played_deal_shows_par_beside_the_real_score():
    position = Position.parse(DEAL, trump="H", play="CA")
    line = manille.solve(position, "line").line
    record = {"deal": DEAL, "trump": "H", "play": ["CA", *map(str, line)]}
    (played,) = score_match([record]).deals
    assert (played.points, played.score, played.best_play) == ((22, 38), (0, 8), (3, 0))
    assert played.par == manille.choose_trump(position.deal).choice.score


@pytest.mark.parametrize(
    ("second", "named"),
    [
        ({"points": 61}, "from 0 to 60"),
        ({}, "points"),
        ({"points": 40, "all_tricks": True}, "all the tricks"),
        ({"points": 40, "dealer": "W"}, "North deals"),
        ({"points": 40, "after_tie": True}, "not tied"),
        ({"points": 40, "variant": "manille"}, "rules differ"),
        ({"deal": DEAL, "play": "DK"}, "only 1 card is"),
    ],
)
def test_a_deal_that_cannot_be_is_refused_with_its_row(second, named):
    with pytest.raises(InputError, match=f"row 2: .*{named}"):
        score_match([{"points": 31}, second], defaults=MANILLEN)


def test_a_deal_after_the_end_begins_another_match():
    records = [{"points": 60, "doubles": 2}, {"points": 1}]
    assert score_match(records[:1], defaults=MANILLEN).winner == "ns"
    sheet = score_match(records, defaults=MANILLEN)
    assert [(line.match, line.total) for line in sheet.deals] == [(1, (120, 0)), (2, (0, 29))]
    assert [each.id for each in sheet.warnings] == ["all_points", "new_match"]
    with pytest.raises(InputError, match="already won, at 120-0"):
        score_match(records, defaults=MANILLEN, start="120-0")


def test_ties_in_a_row_may_accumulate():
    records = [{"points": points} for points in (30, 30, 30, 35, 35)]
    sheet = score_match(records, defaults=MANILLEN | {"set": "ties_accumulate=true"})
    assert [line.score.ns for line in sheet.deals] == [0, 0, 0, 40, 5]
    rules = manille.Rules.of("manillen", ties_accumulate=True)
    scores = [
        manille.solve(Position.parse(DEAL, variant=variant, trump="H", ties=3), "value").score
        for variant in ("manillen", rules)
    ]
    assert scores[1].ns == 4 * scores[0].ns > 0
    with pytest.raises(InputError, match="so many ties"):
        Position.parse(DEAL, variant=rules, trump="H", ties=40)


def test_warnings_travel_with_the_sheet(client):
    content = b"Club\ntrump,points,table\nH,58,4\nTotal,58,"
    for scorer in (manille, client):
        records = manille.read_records(io.BytesIO(content))
        sheet = scorer.score_match(records, defaults={"variant": "manillen"})
        assert [(each.id, each.arguments) for each in sheet.warnings] == [
            ("title_passed_over", {"row": "1", "given": "Club"}),
            ("unknown_keys", {"keys": "'table'"}),
            ("total_passed_over", {"row": "4", "given": "Total,58,"}),
        ]
        (doubt,) = scorer.score_match([MANILLEN | {"points": 60}]).warnings
        assert (doubt.id, doubt.arguments) == ("all_points", {"given": "1"})
        settled = [MANILLEN | {"points": 60, "all_tricks": False}]
        assert scorer.score_match(settled).warnings == ()
