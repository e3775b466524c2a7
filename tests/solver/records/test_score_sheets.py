"""Score sheets as a secretary keeps them."""

import csv
import io
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import manille
from manille import Call, InputError, Rules, Seat
from tests.examples import played_out, written

SIDES = [("Wij", "Zij"), ("N/S", "E/W"), ("Home", "Away"), ("Jan & Piet", "An & Els")]
LAYOUTS = ["both", "one cell", "north", "winner", "own column", "scores", "totals", "all"]


def read(text, columns=None, **defaults):
    records = manille.read_records(io.BytesIO(text.encode()), columns=columns)
    return manille.score_match(records, defaults=defaults)


def evening_of(random, rules, matches):
    """The lines of so many whole matches."""
    deals = []
    while True:
        doubles = min(random.choice((0, 0, 0, 1, 2)), len(rules.double_multipliers))
        points = random.randint(8, rules.total_points - 8)
        deals.append({"trump": random.choice(rules.trumps), "points": points, "doubles": doubles})
        sheet = manille.score_match(deals, defaults={"variant": rules})
        if sheet.winner and sheet.deals[-1].match == matches:
            return sheet.deals


def figures_of(layout, ns, ew, line):
    points, score, total = line.points, line.score, line.total
    ahead = "" if points.ns == points.ew else ns if points.ns > points.ew else ew
    scores = [each or ("" if any(score) else 0) for each in score]
    return {
        "both": {ns: points.ns, ew: points.ew},
        "one cell": {"Uitslag": f"{points.ns}-{points.ew}"},
        "north": {"Punten": points.ns},
        "winner": {"Won by": {ns: "N/S", ew: "E/W", "": ""}[ahead], "Points": max(points)},
        "own column": {ns: points.ns * (ahead != ew) or "", ew: points.ew * (ahead == ew) or ""},
        "scores": dict(zip((ns, ew), scores, strict=True)),
        "totals": {ns: total.ns, ew: total.ew},
        "all": {
            ns: points.ns,
            ew: points.ew,
            "A": scores[0],
            "B": scores[1],
            "C": total.ns,
            "D": total.ew,
        },
    }[layout]


def sheet_of(random, rules, lines, layout):
    (ns, ew), rows, number = random.choice(SIDES), [], 0
    is_numbered, has_dealer = random.random() < 0.7, random.random() < 0.4
    words = random.choice((("", "contro", "recontro"), (0, 1, 2), ("-", "x2", "x4")))
    for before, line in zip((lines[0], *lines), lines, strict=False):
        number = number + 1 if line.match == before.match else 1
        row = {"Spel": number} if is_numbered else {}
        if has_dealer:
            row["Deler"] = ("Jan", "An", "Piet", "Els")[list(Seat).index(line.dealer)]
        row["Troef"] = "zonder troef" if line.trump is Call.NO_TRUMP else line.trump.value
        row |= {"Geklopt": words[line.doubles]} if rules.double_multipliers else {}
        rows.append(row | figures_of(layout, ns, ew, line))
    width, text = len(rows[0]), io.StringIO()
    above = random.choice(([], [["Clubavond 12 maart"], []]))
    below = [[number + each] + [""] * (width - 1) for each in range(1, 4 * is_numbered)]
    below += random.choice(([], [[], ["Opgesteld door de secretaris"]], [["Totaal", "", 5]]))
    writer = csv.writer(text, delimiter=random.choice(",;\t"))
    writer.writerows([*above, rows[0], *(row.values() for row in rows), *below])
    return text.getvalue()


@given(
    st.integers(0, 10**9),
    st.sampled_from(["manille", "manillen", "botifarra", "manille-coinchee"]),
    st.sampled_from(LAYOUTS),
    st.integers(1, 2),
)
@settings(max_examples=200, deadline=None, derandomize=True)
def test_a_random_match_in_a_random_layout_reads_back(seed, variant, layout, matches):
    random, rules = Random(seed), Rules.of(variant)
    lines = evening_of(random, rules, matches)
    text = sheet_of(random, rules, lines, layout)
    sheet = read(text, variant=variant)
    if {each.id for each in sheet.warnings} & {"points_or_scores", "may_be_totals"}:
        kind = {"scores": "score", "totals": "total", "own column": "points"}[layout]
        ns, ew = next(pair for pair in SIDES if pair[0] in text)
        sheet = read(text, {ns: f"{kind}_ns", ew: f"{kind}_ew"}, variant=variant)
    found = sheet.deals
    assert [(each.total, each.match, each.dealer) for each in found] == [
        (each.total, each.match, each.dealer) for each in lines
    ], text
    assert all(one.points in (None, other.points) for one, other in zip(found, lines, strict=True))


@pytest.mark.parametrize(
    ("text", "total", "said"),
    [
        ("Zij;Wij\n16;44\n46;14\n", (14, 16), None),
        ("44;16\n14;46\n", (14, 16), None),
        ("Donne;Atout;Nous;Eux\n1;P;44;16\n2;K;14;46\n", (14, 16), None),
        ("Spel;Noord;Oost;Zuid;West;Punten\n1;Jan;An;Piet;Els;44\n", (14, 0), "unknown_keys"),
        ("Winnaar;Score\nRood;14\nBlauw;16\nRood;7\n", (21, 16), None),
        ("Spel;Saldo\n1;+14\n2;-16\n3;7\n", (21, 16), None),
        ("Spel;Wij;Zij\n1;44;16\n2;14;46\n3;;60\n4;;60\n", (14, 16), None),
        ("Spel;Wij;Zij\n1;14;\n2;;16\n3;21;\n", (35, 16), "may_be_totals"),
        ("Spel;Stand wij;Stand zij\n1;14;\n2;;16\n3;21;\n", (21, 16), None),
        ("Points\n21\n22\n43\n", (13, 17), "may_be_a_sum"),
        ("Spel;Wij;Zij\n1;44;16\n2;;\n3;37;23\n", (21, 0), "deal_passed_over"),
        ("Points;Wij;Zij\n44;14;\n14;;16\n37;8;\n", (21, 16), "score_differs"),
        ("Spel;Wij;Zij\n1;44;16\n2;14;46\nWinnaar: Zij;;2\n", (14, 16), "remark_passed_over"),
    ],
)
def test_a_sheet_and_what_is_said_of_it(text, total, said):
    sheet = read(text)
    assert (sheet.total, [each.id for each in sheet.warnings]) == (total, [said] if said else [])


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Won by;Points\nN/S;44\nE/W;24\nE/W;40\n", "row 3: the winner is 'E/W'"),
        ("Spel;Wij;Zij\n1;44;16\n2;l4;46\n3;37;23\n", "row 3: Wij must be a whole number"),
        ("Spel;Points\n1;44-16\n2;14-45\n3;37-23\n", "row 3: the points 14 and 45"),
        ("Spel;Wij;Zij\n1;44;16\n2;#REF!;46\n", "the cell B3"),
    ],
)
def test_figures_that_cannot_be_are_refused_with_their_row(text, named):
    with pytest.raises(InputError, match=named):
        read(text)


def test_a_score_tells_the_doubles_but_points_are_never_invented():
    sheet = read("Troef;Punten;Wij;Zij\nH;44;28;\nS;14;;16\n", variant="manillen")
    assert ([line.doubles for line in sheet.deals], sheet.total) == ([1, 0], (28, 16))
    sheet = read("Wij;Zij\n14;\n;7\n9;\n", variant="manillen")
    assert [line.points for line in sheet.deals] == [None, (23, 37), (39, 21)]


def test_the_columns_are_reported_and_a_mapping_overrules_them():
    text = "Spel;Wij;Zij;Bier\n1;14;;3\n2;;16;1\n3;21;;4\n"
    assert read(text).columns == (
        ("Spel", "id"),
        ("Wij", "score_ns"),
        ("Zij", "score_ew"),
        ("Bier", ""),
    )
    assert read(text, {"Wij": "total_ns", "Zij": "total_ew"}).total == (21, 16)


@pytest.mark.parametrize("fault", ["left out", "blank", "half", "illegal", "no trump"])
def test_a_faulty_played_deal_affects_no_other(fault):
    played = [played_out(seed, leader=Seat.NORTH.after(seed)) for seed in range(3)]
    rows = [f"{at + 1};{each.trump};{written(each.played)}" for at, each in enumerate(played)]
    cards = played[1].played
    rows[1] = {
        "left out": "",
        "blank": "2;;",
        "half": f"2;{played[1].trump};{written(cards[:13])}",
        "illegal": f"2;{played[1].trump};{written(cards[:1] + cards[:-1])}",
        "no trump": f"2;;{written(cards)}",
    }[fault]
    content = "\n".join(["Spel;Troef;Gespeeld", *rows]).encode()
    evening = manille.review_match(manille.read_records(io.BytesIO(content)))
    assert [each for each in evening.reviews if each] == [*map(manille.review, played[::2])]
    assert evening.sheet.deals[-1].dealer == "E"
    assert [each.arguments["in_row"] for each in evening.sheet.warnings] == [
        "4" if fault == "left out" else "3"
    ]


def test_played_deals_need_not_be_one_match():
    played = [played_out(seed, leader=leader) for seed, leader in enumerate(map(Seat, "SSE"))]
    rows = [f"{each.deal};{each.trump};{written(each.played)}" for each in played]
    content = "\n".join(["deal;trump;play", *rows]).encode()
    evening = manille.review_match(manille.read_records(io.BytesIO(content)))
    assert evening.reviews == tuple(map(manille.review, played))


def test_a_sheets_letters_are_told_from_the_sheet():
    for text, lang, trumps in (
        ("Atout;Points\nC;44\nP;14\n", {}, "HS"),
        ("Troef;Punten\nK;44\nR;14\n", {}, "CD"),
        ("trump;points\nC;44\nD;14\n", {"lang": "fr"}, "CD"),
    ):
        assert "".join(str(line.trump) for line in read(text, **lang).deals) == trumps


def test_a_sheet_that_is_yet_to_be_filled_in_has_no_deals():
    assert read("Spel;Troef;Wij;Zij\n").deals == ()


def test_a_yes_or_no_may_end_in_a_stop():
    sheet = read("Troef;Geklopt;Wij;Zij\nH;ja!;44;16\nS;nee.;20;40\n", variant="manillen")
    assert [deal.doubles for deal in sheet.deals] == [1, 0]
