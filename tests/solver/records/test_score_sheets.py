"""Score sheets as a secretary keeps them."""

import io
import re
from contextlib import nullcontext
from random import Random

import pytest

import manille
from manille import InputError, Seat
from manille.files.guidance import choices_of
from tests.club_sheets import BEARING, HARMLESS, LAYOUTS, sheet_of
from tests.examples import played_out, written


class Steps:
    """A cancel flag that counts the work, as it is looked at for every row of every reading."""

    count = 0

    def is_set(self):
        self.count += 1
        return False


def read(text, columns=None, rows=None, cancel=None, **defaults):
    content = io.BytesIO(text.replace("|", "\n").encode())
    return manille.score_match(
        manille.read_records(content, columns=columns, rows=rows), defaults=defaults, cancel=cancel
    )


def with_choice(choice, text, **defaults):
    told = {"columns": {}, "rows": {}}
    for name, value in choice.options:
        if name in told:
            told[name].update([value.rsplit("=", 1)])
        else:
            defaults[name] = value
    return read(text, **told, **defaults)


def totals(lines):
    return [(each.total, each.match) for each in lines]


def answer_or_question(sheet, may_ask_again=False):
    """Whether it was answered. An answer must be the true one, and each choice must be as said."""
    try:
        found = read(sheet.text, variant=sheet.variant).deals
    except InputError as error:
        for choice in choices_of(error):
            if choice.total:
                assert with_choice(choice, sheet.text, variant=sheet.variant).total == choice.total
                continue
            with pytest.raises(InputError) as further:
                with_choice(choice, sheet.text, variant=sheet.variant)
            assert may_ask_again and str(further.value) != str(error)
        return False
    assert totals(found) == totals(sheet.lines), sheet.text
    assert all(
        one.points in (None, own.points) for one, own in zip(found, sheet.lines, strict=True)
    )
    return True


def test_nine_in_ten_sheets_without_a_slip_need_no_question():
    answered = [answer_or_question(sheet_of(Random(seed))) for seed in range(300)]
    assert sum(answered) >= 270


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_question_has_the_true_total_among_its_choices(layout):
    for seed in range(12):
        sheet = sheet_of(Random(f"{layout} {seed}"), layout, strays=HARMLESS | BEARING)
        if not answer_or_question(sheet):
            with pytest.raises(InputError) as asked:
                read(sheet.text, variant=sheet.variant)
            assert sheet.lines[-1].total in [each.total for each in choices_of(asked.value)], sheet


def test_a_slip_never_gives_a_wrong_total():
    answered = [
        answer_or_question(sheet_of(Random(seed), has_slip=True), True) for seed in range(200)
    ]
    assert sum(answered) < 20


COINCHEE, MUETTE = "manille-coinchee", "manille-muette"
READ = [
    ("manille", "Zij;Wij|16;44|46;14", (14, 16)),
    ("manille", "44;16|14;46", (14, 16)),
    ("manille", "Donne;Atout;Nous;Eux|1;P;44;16|2;K;14;46", (14, 16)),
    ("manille", "Winnaar;Score|Rood;14|Blauw;16|Rood;7", (21, 16)),
    ("manille", "Winnaar;Punten|Blauw;14|Rood;44|Blauw;25", (14, 21)),
    ("manille", "Spel;Saldo|1;+14|2;-16|3;7", (21, 16)),
    ("manille", "Spel;Wij;Zij|1;44;16|2;14;46|3;;60|4;;60", (14, 16)),
    ("manille", "Spel;Stand wij;Stand zij|1;14;|2;;16|3;21;", (21, 16)),
    ("manille", "Spel;Wij;Zij|3;37;23|2;14;46|1;44;16", (21, 16)),
    ("manille", "Wij;Zij|21;16|14;16|14;0", (21, 16)),
    ("manille", "Spel;Wij;Zij|1;14;|2;;16|3;21;|Totaal;35;16", (35, 16)),
    ("manille", "Spel;Wij;Zij|1;14;|2;;16|3;21;|Totaal;21;16", (21, 16)),
    ("manille", "Spel;Wij;Zij|1;44;16|2;14;46|;14;16", (14, 16)),
    ("manille", "Partie;Donne;Nous;Eux|1;1;44;16|1;2;14;46|2;1;37;23", (7, 0)),
    ("manille", "Partie;Nous;Eux|1;44;16|2;14;46|3;37;23", (21, 16)),
    ("manille", "Spel;Gewonnen;Punten|1;ja;14|2;nee;16|3;ja;7", (21, 16)),
    ("manille", "Spel;Wij;Zij;Punten|1;x;;14|2;;x;16|3;x;;7", (21, 16)),
    ("manille", "Spel;Oost-West;Noord-Zuid|1;44;16|2;14;46", (16, 14)),
    ("manille", "Spel;Deler;Wij;Zij|1.;Jan V.;44;16|2.;An D.;14;46|4.;Els;37;23", (21, 16)),
    (
        "manillen",
        "Spel;Troef;Leeuwen;Vossen|1;H;44;16|Spel;Troef;Vossen;Leeuwen|2;H;40;20",
        (14, 10),
    ),
    ("manillen", "Spel;Troef;Jan;An;Piet;Els|1;H;14;0;14;0|2;S;0;16;0;16|3;R;7;0;7;0", (21, 16)),
    ("manillen", "Spel;Troef;Wij;Zij;Verschil;Som|1;H;44;16;28;60|2;S;14;46;32;60", (14, 16)),
    ("manillen", "Spel;Troef;Wij;Zij;Score|1;H;44;16;14|2;S;14;46;32", (14, 32)),
    ("manillen", "Spel;Troef;Dubbel;Wij;Zij|1;H;✓;44;16|2;S;x;14;46", (28, 16)),
    ("manillen", "Spel;Troef;Dubbel;Wij;Zij|1;H;Jan;44;16|2;S;;14;46", (28, 16)),
    ("manillen", "Spel;ZT;Wij;Zij|1;x;44;16|2;;14;46", (28, 16)),
    ("manillen", "Spel;Troef;Kapot;Wij;Zij|1;H;x;60;0|2;S;;14;46", (60, 16)),
    (
        "manillen",
        "Spel  Troef  Wij  Zij|1     H      14|2     S           16|3     R      7",
        (21, 16),
    ),
    ("manillen", "Spel Troef Wij Zij|1 harten 44 16|2 schoppen 14 46", (14, 16)),
    ("manillen", "Spel;Troef;Wij;Zij;A;B|1;H;44;16;14;0|2;;;60;14;30|3;;;60;14;60", (14, 0)),
    ("manillen", "Spel;Troef;Stand|1;harten;14-0|2;ruiten;14-16", (14, 16)),
    ("manillen", "Spel;Troef;Wij;Zij|1;harten;44;16|2;rond gepast;;|3;ruiten;14;46", (14, 16)),
    (COINCHEE, "Donne;Atout;Nous;Eux|1;cœur;45;|2;pique;28;|3;trèfle;39;|4;pique;20;", (16, 20)),
    (COINCHEE, "Preneur;Atout;Points du preneur|Nous;cœur;45|Eux;pique;40|Eux;trèfle;30", (15, 6)),
    (COINCHEE, "Donne;Atout;Résultat|1;cœur;Nous 11|2;pique;Eux 6|3;pique;Nous 3", (14, 6)),
    (COINCHEE, "Donne;Atout;Nous;Eux|1;cœur;+11;-11|2;pique;-6;+6", (11, 6)),
    (MUETTE, "Donneur;Retourne;Nous;Eux|Nous;roi de cœur;40;28|Eux;7 de pique;30;38", (9, 4)),
    (MUETTE, "Donneur;Retourne;Nous;Eux|Nord;roi de cœur;3;6|Est;7 de pique;;4", (3, 10)),
    ("botifarra", "Trumfo;Contro;Nosaltres;Ells|oros;S;45;27|copes;N;30;42", (18, 6)),
    ("botifarra", "Trumfo;Contro;Recontro;Sant Vicenç;Punts|oros;x;x;x;45|copes;;;;30", (72, 6)),
    ("botifarra", "Mà;Trumfo;Nosaltres;Ells|1;oros (delegat);45;27|2;copes;30;42", (9, 6)),
]


@pytest.mark.parametrize(("variant", "text", "total"), READ)
def test_a_sheet_that_has_one_result(variant, text, total):
    assert read(text, variant=variant).total == total


@pytest.mark.parametrize(
    ("text", "total", "said"),
    [
        ("Spel;Wij;Zij|1;44;16|2;14;46", (14, 16), None),
        ("Spel;Noord;Oost;Zuid;West;Punten|1;Jan;An;Piet;Els;44", (14, 0), None),
        (
            "Noord;Oost;Zuid;West;Punten|Jan;An;Piet;Els;44|Jef;An;Piet;Els;33",
            (17, 0),
            None,
        ),
        ("Spel;Wij;Zij|1;44;16|2;;|3;37;23", (21, 0), "deal_passed_over"),
        ("Spel;Wij;Zij|1;44;16|2;14;46|Winnaar: Zij;;2", (14, 16), "remark_passed_over"),
        ("Dóna;Punts|Sud;44|Est;14|Nord;37|Oest;30", (21, 16), "play_to_the_right"),
    ],
)
def test_what_is_said_of_a_sheet(text, total, said):
    sheet = read(text)
    assert (sheet.total, [each.id for each in sheet.warnings]) == (total, [said] if said else [])


ASKED = [
    ("manille", "Spel;Wij;Zij|1;14;|2;;16|3;21;", "'Wij', 'Zij'", [(35, 16), (21, 16)]),
    ("manille", "Points|21|22|43", "row 4", [(0, 17), (13, 17)]),
    ("manille", "Spel;Wij;Zij;Bier|1;44;16;3|2;14;46;1", "'Bier'", [(14, 16)]),
    ("manille", "Spel;Punten|1;44|1;14|1;37|2;44|2;14|2;37", "row 3", [(21, 16), (42, 32)]),
    ("manille", "Wij;Zij|44;16|Tweede partij;|37;23", "row 3", [(7, 0), (21, 0)]),
    ("manille", "Spel;Wij;Zij|1;44;16|2;14;46|Totaal;28;16", "row 4", [(14, 16)]),
    ("manille", "Spel;Gehaald|1;44|2;14", "'Gehaald'", [(14, 16), (16, 14)]),
    ("manille", "Wij;Zij;Wij;Zij|44;16;20;40|14;46;35;25", "'Wij'", [(14, 16), (5, 10)]),
    ("manille", "Points;Wij;Zij|44;14;|14;;16|37;8;", "row 4", [(14, 16), (21, 16)]),
    ("manillen", "Troef;Punten;Opm.|H;44;gedubbeld door Jan|S;14;", "'Opm.'", [(14, 16), (28, 16)]),
    ("manillen", "Spel;Troef;Punten;Straf|1;H;44;|2;S;14;10", "'Straf'", [(14, 16)]),
    ("manillen", "Troef;Wij;Zij|H;60;0|S;14;46", "every trick", [(60, 16), (30, 16)]),
    (MUETTE, "Donneur;Retourne;Points|Luc;roi de cœur;40", "first dealer", [(6, 3), (9, 0)]),
]


@pytest.mark.parametrize(("variant", "text", "named", "results"), ASKED)
def test_a_question_names_its_cause_and_each_choice_works(variant, text, named, results):
    with pytest.raises(manille.AmbiguousError, match=re.escape(named)) as asked:
        read(text, variant=variant)
    choices = choices_of(asked.value)
    assert sorted(each.total for each in choices) == sorted(results)
    for choice in choices:
        assert with_choice(choice, text, variant=variant).total == choice.total


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Won by;Points|N/S;44|E/W;24|E/W;40", "row 3: the winner is 'E/W'"),
        ("Spel;Wij;Zij|1;44;16|2;l4;46|3;37;23", "row 3: Wij must be a whole number"),
        ("Spel;Points|1;44-16|2;14-45|3;37-23", "row 3: the points 14 and 45"),
        ("Spel;Wij;Zij|1;44;16|2;#REF!;46", "the cell B3"),
        ("Rang;Nom;Points|1;Luc;55|2;Max;53|3;Eva;21", "the table has no deals"),
        ("Spel;Wij;Zij|1;28;0|2;56;0|3;84;0|4;112;0|5;112;10", "row 6: the totals go on"),
        ("Spel;1;2;3|Wij;44;14;37|Zij;16;46;23", "each deal seems to have a column"),
    ],
)
def test_figures_that_cannot_be_are_refused_with_their_row(text, named):
    with pytest.raises(InputError, match=named):
        read(text)


def test_the_players_names_tell_their_sides():
    text = "Donne;Gagnant;Points|1;Luc;42|2;Max;37|3;Eva;34"
    assert read(text, names="Luc,Max,Eva,Zoé").total == (16, 7)


def test_a_score_tells_the_doubles_but_points_are_never_invented():
    sheet = read("Troef;Punten;Wij;Zij|H;44;28;|S;14;;16", variant="manillen")
    assert ([line.doubles for line in sheet.deals], sheet.total) == ([1, 0], (28, 16))
    sheet = read("Wij;Zij|14;|;7|9;", variant="manillen")
    assert [line.points for line in sheet.deals] == [None, (23, 37), (39, 21)]


def test_the_columns_are_reported_and_a_mapping_overrules_them():
    text = "Spel;Wij;Zij;Datum|1;14;;3 mei|2;;16;3 mei|3;7;;3 mei"
    uses = (("Spel", "id"), ("Wij", "score_ns"), ("Zij", "score_ew"), ("Datum", ""))
    assert read(text).columns == uses
    assert read(text, {"Wij": "score_ew", "Zij": "score_ns"}).total == (16, 21)


def test_a_gap_in_the_numbers_moves_the_dealer_on():
    played = {at: played_out(at, leader=Seat.NORTH.after(at - 11)) for at in (11, 13, 14)}
    rows = [f"{at};{each.trump};{written(each.played)}" for at, each in played.items()]
    for heading in ("No", "Blad"):
        lines = read("|".join([f"{heading};trump;play", *rows])).deals
        assert [line.points for line in lines] == [each.points for each in played.values()]


@pytest.mark.parametrize("stray", ["{0}", "{1}", "x", "Noord"])
def test_the_work_is_bounded_at_a_hundred_columns_and_grows_as_the_rows(stray):
    random, work = Random(0), []
    for count in (20, 200):
        rows = [
            ";".join(["31;29", *(stray.format(random.randint(1, 60), at % 3) for _ in range(98))])
            for at in range(count)
        ]
        headings = ";".join(["Wij;Zij", *(f"c{at}" for at in range(98))])
        with pytest.raises(InputError) if stray != "Noord" else nullcontext():
            read("|".join([headings, *rows]), cancel=(steps := Steps()))
        work.append(steps.count)
    assert work[0] <= 160 * 20 and work[1] <= 11 * max(work[0], 20)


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
