"""No cell is passed over without a reason, and a deal may take several rows or lines."""

import io
import json
import re
from random import Random

import pytest

import manille
from manille import InputError, Position, Seat
from manille.files.guidance import choices_of
from tests.club_sheets import marked_sheet_of
from tests.examples import DEAL, played_out
from tests.solver.records.test_score_sheets import Steps, answer_or_question, read, with_choice


def batch(text, job="solve", **defaults):
    records = manille.read_records(io.BytesIO(text.encode()))
    return [*manille.run_batch(records, job, defaults=defaults)]


def test_any_mark_that_changes_the_total_gives_the_right_one_or_a_question():
    answered = [answer_or_question(marked_sheet_of(Random(seed)), True) for seed in range(300)]
    assert 0 < sum(answered) < len(answered)


@pytest.mark.parametrize(
    ("cells", "total"),
    [
        (["*", "", "*"], (42, 16)),
        (["+", "-", "-"], (35, 16)),
        (["●", "nee", "nee"], (35, 16)),
        (["pof", "", ""], (35, 16)),
        (["x", "xx", ""], (35, 64)),
        (["M", "T", ""], (35, 64)),
        (["geklopt door Jan", "niet geklopt", ""], (35, 16)),
    ],
)
def test_one_kind_of_mark_beside_blanks_is_a_tick(cells, total):
    rows = [f"H;{cell};{ns};{60 - ns}" for cell, ns in zip(cells, (44, 14, 37), strict=True)]
    assert read("|".join(["Troef;Geklopt;Wij;Zij", *rows]), variant="manillen").total == total


@pytest.mark.parametrize(
    "cells", [("*", "+"), ("?", ""), ("ja", "?"), ("gewoon", "pof"), ("T", "")]
)
def test_any_other_marks_get_a_question(cells):
    text = "Troef;Geklopt;Wij;Zij|H;{};44;16|S;{};14;46".format(*cells)
    with pytest.raises(manille.AmbiguousError, match="'Geklopt'") as asked:
        read(text, variant="manillen")
    for choice in choices_of(asked.value):
        assert with_choice(choice, text, variant="manillen").total == choice.total


def test_a_remark_beyond_the_last_heading_is_a_column_too():
    with pytest.raises(manille.AmbiguousError, match="N/S 28, E/W 16"):
        read("Troef;Wij;Zij|H;44;16;Jan heeft geklopt|S;14;46", variant="manillen")


@pytest.mark.parametrize("remark", ["Jan heeft hier geklopt", "de vorige telt x2"])
def test_a_row_that_speaks_of_a_double_gets_a_question(remark):
    text = f"Troef;Wij;Zij|H;44;16|{remark}|S;14;46"
    with pytest.raises(manille.AmbiguousError, match=remark):
        read(text, variant="manillen")
    assert read(text, variant="manillen", rows={3: "none"}).total == read(text).total == (14, 16)


ROWS_THAT_ARE_NO_DEALS = [
    "Troef;Wij;Zij|H;44;16|S;14;46|Totaal;58;62;de laatste {}",
    "Troef;Wij;Zij|H;44;16|S;14;46|de laatste {};58;62",
    "Troef;Wij;Zij|Overdracht;0;0;de eerste {}|H;44;16|S;14;46",
    "Nr;Troef;Wij;Zij|1;H;44;16|2;S;14;46|3;;;;de vorige {}",
]


@pytest.mark.parametrize("sheet", ROWS_THAT_ARE_NO_DEALS)
def test_a_double_beside_a_sum_a_start_or_an_unplayed_deal_gets_a_question(sheet):
    text = sheet.format("is geklopt")
    with pytest.raises(manille.AmbiguousError, match="speaks of a double") as asked:
        read(text, variant="manillen")
    [choice] = choices_of(asked.value)
    assert with_choice(choice, text, variant="manillen").total == choice.total == (14, 16)
    assert read(sheet.format("was mooi"), variant="manillen").total == (14, 16)


def test_the_answer_about_a_remark_keeps_the_score_brought_forward():
    text = "Troef;Wij;Zij|Overdracht;20;5;Jan had geklopt|H;44;16|S;14;46"
    with pytest.raises(manille.AmbiguousError) as asked:
        read(text, variant="manillen")
    assert with_choice(choices_of(asked.value)[0], text, variant="manillen").total == (34, 21)


def test_a_column_of_doubles_may_be_filled_in_beyond_the_deals():
    text = "Nr;Troef;Geklopt;Wij;Zij|1;H;x2;44;16|2;S;x1;14;46|3;;x1;;|Totaal;;1x;58;62"
    assert read(text, variant="manillen").total == (28, 16)


@pytest.mark.parametrize("variant", ["manille", "manillen"])
@pytest.mark.parametrize(
    "remark",
    ["counts twice", "telt twee keer", "compte deux fois", "vale doble", "compta dos cops"],
)
@pytest.mark.parametrize(
    "sheet",
    [
        "Finale: {}|Troef;Wij;Zij|H;44;16|S;14;46",
        "Troef;Wij;Zij|Match 1 {}|H;44;16|S;14;46",
        "Troef;Wij;Zij|H;44;16|de vorige {}|S;14;46",
        "Troef;Wij;Zij;Opmerking|H;44;16;{}|S;14;46;mooi",
        "Troef;Wij;Zij;de laatste {}|H;44;16|S;14;46",
        "Troef;Wij;Zij|Totaal ({});;|H;44;16|S;14;46",
        *ROWS_THAT_ARE_NO_DEALS,
    ],
)
def test_a_remark_that_something_counts_double_gets_a_question(sheet, remark, variant):
    with pytest.raises(manille.AmbiguousError) as asked:
        read(sheet.format(remark), variant=variant)
    without = choices_of(asked.value)[0]
    assert with_choice(without, sheet.format(remark), variant=variant).total == (14, 16)


def test_a_title_may_set_two_teams_against_each_other():
    text = "Jan en Piet tegen An en Mie|Troef;Wij;Zij|H;44;16|S;14;46"
    assert read(text, variant="manillen").total == (14, 16)


def test_only_a_clubs_own_heading_may_be_over_the_winners_points():
    rows = "|H;44|S;36|H;41|H;52|S;33"
    assert read(f"trump;points{rows}").total == (56, 0)
    assert read(f"Troef;Punten{rows}|H;29").total == (56, 1)
    for header in ("Troef;Punten", "Atout;Points"):
        with pytest.raises(manille.AmbiguousError, match="winners' points") as asked:
            read(header + rows.replace("H", "♥").replace("S", "♠"))
        (choice,) = choices_of(asked.value)
        assert with_choice(choice, header + rows.replace("H", "♥").replace("S", "♠")).total == (
            56,
            0,
        )


@pytest.mark.parametrize(
    "text",
    [
        "Spel;Troef;Wij;Zij|1;hart.;44.;16.|2;sch.;14;46",
        "Spel;Troef;Ploeg;Punten|1;H;Zij;16|;;Wij;44|2;S;Wij;14|;;Zij;46",
        "Nr;Team;Score|1;Rood;14|1;Blauw;|2;Rood;|2;Blauw;16",
        '[{"us": 44, "them": 16}, {"us": 14, "them": 46, "note": "a fine deal"}]',
        '{"id": 7, "rounds": [{"score": {"us": 14, "them": 0}}, {"score": {"us": 0, "them": 16}}]}',
        '{"totalScore": [14, 16], "deals": [{"teamAPoints": 44, "teamBPoints": 16}, '
        '{"teamAPoints": 14, "teamBPoints": 46}]}',
    ],
)
def test_ordinary_sheets(text):
    sheet = read(text)
    assert (sheet.total, sheet.variant) == ((14, 16), "manille")


def test_an_option_promises_only_the_total_that_it_gives():
    text = "Troef;Wij;Zij;Pof|H;44;16;x|S;14;46;|Troef;Wij;Zij|H;40;20"
    with pytest.raises(manille.AmbiguousError, match=r"N/S 24, E/W 16.*N/S 38, E/W 16"):
        read(text, variant="manillen")
    with pytest.raises(manille.AmbiguousError, match="'Pof'") as asked:
        read(text.replace("S;14", ";14"), variant="manillen")
    assert choices_of(asked.value)[0].total is None


def test_a_side_that_stands_alone_is_named():
    with pytest.raises(InputError, match=r"row 8: .* stands alone"):
        read(
            "Spel;Ploeg;Punten"
            + "".join(f"|{at};Wij;44|{at};Zij;16" for at in (1, 2, 3))
            + "|4;Wij;9"
        )


def test_the_person_can_say_what_a_key_is():
    text = '[{"trump": "H", "a": 44, "b": 16, "pof": true}, {"trump": "S", "a": 14, "b": 46}]'
    with pytest.raises(manille.AmbiguousError, match="'pof'"):
        read(text, variant="manillen")
    said = {"pof": "doubles", "a": "points_ew", "b": "points"}
    assert read(text, said, variant="manillen").total == (16, 28)


def test_a_list_of_records_is_scored_as_their_file_is():
    content = b";Zij;;Wij;\nSpel;Punten;Score;Punten;Score\n1;16;;44;14\n2;46;16;14;\n"
    assert manille.score_match([*manille.read_records(io.BytesIO(content))]).total == (14, 16)


def tricks_of(game):
    now, turns = game.before(0), []
    for card in game.played:
        turns.append((now.to_play, card))
        now = now.play(card)
    return [turns[start : start + 4] for start in range(0, len(turns), 4)]


@pytest.mark.parametrize("form", ["by seat", "with leaders", "in order", "note", "hands and note"])
def test_a_played_game_with_a_row_or_a_line_for_each_trick(form):
    games, lines = [played_out(seed, leader=Seat.EAST) for seed in (1, 2)], []
    headers = {"by seat": "North;East;South;West", "in order": "1st;2nd;3rd;4th"}
    for game in games:
        if "note" in form:
            lines += ["", "North deals", f"Trump: {game.trump}"]
            lines += [str(game.deal)] if "hands" in form else []
        for number, trick in enumerate(tricks_of(game), 1):
            cards = [str(dict(trick)[seat]) for seat in Seat]
            cells = {
                "by seat": cards,
                "with leaders": [trick[0][0].name, *cards],
                "in order": [str(card) for _, card in trick],
            }.get(form)
            line = f"Trick {number}: " + ", ".join(f"{seat.name} {card}" for seat, card in trick)
            lines.append(f"{number};{game.trump};{';'.join(cells)}" if cells else line)
    if "note" not in form:
        lines.insert(0, "Trick;Trump;" + headers.get(form, "Led by;" + headers["by seat"]))
    found = batch("\n".join(lines), "review", **({} if form == "with leaders" else {"leader": "E"}))
    expected = manille.run_batch(games, "review")
    assert [each | {"id": 0} for each in found] == [each | {"id": 0} for each in expected]


HANDS = "\n".join(f"{seat}: {hand}" for seat, hand in zip("NESW", DEAL[2:].split(), strict=True))


@pytest.mark.parametrize(
    "title",
    [
        "Deal 7: South deals, hearts are trumps",
        "Spel 7 - Zuid deelt, harten troef",
        "Deler: Zuid\nTroef: ♥",
        "Donne n° 7 : Sud donne, atout cœur",
        "Problème du mois\n\nAtout cœur, Ouest entame",
        "Mà 7. Reparteix Sud, trumfo cors",
        "Reparte Sur, triunfo corazones",
    ],
)
def test_a_title_names_the_dealer_and_trump(title):
    position, text = Position.parse(DEAL, trump="H", dealer="S"), f"{title}\n{HANDS}"
    assert Position.parse(text) == position
    (found,), (expected,) = batch(text), manille.run_batch([position])
    assert found | {"id": 0} == expected | {"id": 0}
    half = text.replace("TAJ.AK.J87.", "?").replace("Q987..TA.K7", "?")
    assert manille.estimate(half, samples=2) == manille.estimate(
        "N:K.TJ87..AQJ .Q9.KQ9.T98 ? ?", trump="H", dealer="S", samples=2
    )


def test_a_title_that_is_not_understood_is_not_passed_over():
    assert "error" in batch(f"South has the lead in hearts\n{DEAL}", trump="S")[0]
    assert Position.parse(f"Zuid deelt, zonder troef\n{DEAL}", variant="manillen").trump == "NT"


@pytest.mark.parametrize("void", ["geen", "none", "aucun", "cap", "ninguna"])
def test_a_word_for_a_void(void):
    for hand in (f"♠K ♥10 J 8 7 ♦{void} ♣A Q J", f"K.TJ87.{void}.AQJ"):
        assert manille.View.parse(hand) == manille.View.parse("K.TJ87..AQJ")


def test_a_pbn_contract_and_opening_leader_are_used():
    game, options = f'[Deal "{DEAL}"]\n[Contract "4HX"]\n[Play "W"]\n', {"variant": "manillen"}
    position = Position.parse(DEAL, trump="H", doubles=1, leader="W", **options)
    assert Position.parse(game, **options) == position
    assert batch(game, trump="S", **options) == [*manille.run_batch([position])]
    assert batch(f'[Dealer "N"]\n{game}', **options)[0]["error"]["field"] == "leader"


@pytest.mark.parametrize("heading", ["Cards", "Kaarten", ""])
def test_whole_hands_are_plain_under_any_heading(heading):
    assert batch(f"Trump;{heading}\nH;{DEAL}\n")[0]["points"]["ns"] == 33


def test_half_a_character_is_an_error_of_its_record():
    for content in ('{"id": "\\ud800", "points": 4}', '[{"\\udfff": 1}]'):
        (record,) = manille.read_records(io.BytesIO(content.encode()))
        assert "half a character" in str(record.error)
    assert batch(json.dumps({"id": "🂡", "deal": DEAL}), trump="H")[0]["id"] == "🂡"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Vrijdag in De Linde|1. harten - wij 12", "lines of text such as 'harten - wij 12'"),
        (DEAL, "has hands, but neither"),
        ('{"trump": "oros"}', "the keys 'trump'"),
        ("Spel;Bier;Tafel|1;pils;4|2;wit;4", "'Spel', 'Bier', 'Tafel'"),
    ],
)
def test_a_file_that_is_no_sheet_is_told_what_it_has_and_what_would_work(text, found):
    with pytest.raises(InputError, match=re.escape(found)) as refused:
        read(text, variant="botifarra")
    header, row = re.findall(r"such as '([^']*,[^']*)'", str(refused.value))
    assert read(f"{header}|{row}", variant="botifarra").total == (8, 0)


def test_a_column_for_each_of_twelve_names_is_refused_without_trying_them():
    steps, random = Steps(), Random(1)
    rows = ["Troef;Jan;An;Piet;Els;Jef;Mia;Luc;Eva;Tom;Kim;Bob;Ria"]
    rows += [f"H{';' * random.randint(1, 12)}{random.randint(1, 30)}" for _ in range(20)]
    with pytest.raises(InputError, match="'Jan', 'An'"):
        read("|".join(rows), variant="manillen", cancel=steps)
    assert 0 < steps.count < 10 * len(rows)
