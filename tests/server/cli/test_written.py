"""Deals and score sheets as people write them."""

import json
import re
import resource
import shlex
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from manille_service.cli import main
from tests.examples import DEAL, ENDING, cases, evening
from tests.processes import answer, output, records, refusal, run

WRITTEN, CLUB, SHEETS = cases("written"), cases("club"), cases("sheets")
SHEET = [["Clubavond"], [], ["Troef", "Punten"], ["harten", 19], ['"', 28.0], ["Totaal", 47]]
CAPPED = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))}


def has(found, part):
    if isinstance(part, dict):
        return all(has(found[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(found) == len(part) and all(map(has, found, part))
    return found == part


@pytest.fixture
def file(tmp_path):
    def save(content):
        (tmp_path / "file").write_text(content, "utf-8")
        return tmp_path / "file"

    return save


@pytest.fixture
def invoked(case, file, capfd):
    """The case's command, in this process: there are hundreds, and each start takes time."""
    words = [str(file(case["file"])) if word == "FILE" else word for word in case["args"]]

    def invoke(*more, status=0):
        with pytest.raises(SystemExit) as end:
            main([*words, *more, "--json"])
        out, err = capfd.readouterr()
        assert end.value.code == status, err
        assert not (status and out)
        return records(out), err

    return invoke


@pytest.mark.parametrize("case", WRITTEN, ids=[case["id"] for case in WRITTEN])
def test_the_written_cases(case, invoked):
    if "expect" in case:
        assert has(invoked()[0], case["expect"])
    else:
        assert case["refuse"] in invoked(status=2)[1]


@pytest.mark.parametrize("case", CLUB, ids=[case["id"] for case in CLUB])
def test_the_club_cases(case, invoked):
    found, said = invoked(status=0 if "expect" in case else 2)
    assert has(found, case.get("expect", []))
    assert case.get("says", "") in said


# Each of these can fairly be read in two ways, or is refused whatever is said of it.
ASKED = {
    "other-side-left-blank": "--column Wij=points",
    "points-of-the-taker": "--dealer west",
    "multipliers-under-doubles": "--column Dubbel=double_multiplier",
    "a-row-entered-twice": "--row 4=none",
    "side-column-and-score": "--column Voor=side --column Punten=score",
    "no-trump-column": "--set no_trump=false",
    "one-side-never-scored": "--column A=score_ns --column B=score_ew",
    "pbn-dealer-after-a-blank-line": None,
    "a-misspelt-side": None,
    "a-doubtful-first-row": None,
}


@pytest.mark.parametrize("case", SHEETS, ids=[case["id"] for case in SHEETS])
def test_the_sheet_cases(case, invoked):
    advice = ASKED.get(case["id"], "" if "expect" in case else None)
    if advice != "":
        _, said = invoked(status=2)
        assert case["refuse"] in said and (advice or "") in said
    if advice is not None:
        assert has(invoked(*shlex.split(advice))[0], case["expect"])


ACCOUNTED = cases("accounted")
NOT_READ = {"a-phone-note-in-dutch": "lines of text such as 'harten - wij 12'"}


@pytest.mark.parametrize("case", ACCOUNTED, ids=[case["id"] for case in ACCOUNTED])
def test_every_cell_is_accounted_for(case, invoked):
    if case["id"] in NOT_READ:
        _, said = invoked(status=2)
        assert NOT_READ[case["id"]] in said and "'Trump,N/S,E/W'" in said
    elif "review" in case["args"]:  # whose own points are those of best play
        (review,), _ = invoked()
        assert has(review["plays"][-1:], case["expect"])
    elif case["id"] == "a-star-for-a-double" or "refuse" not in case:
        assert has(invoked()[0], case["expect"])
    else:
        _, said = invoked(status=2)
        found = [invoked(*each)[0] for each in advice_in(said)]
        assert case["refuse"] in said
        assert "expect" not in case or any(has(each, case["expect"]) for each in found)


def advice_in(said):
    return [shlex.split(each) for each in re.findall(r"(?:--\w+ (?:'.*?'|[^\s;]+) ?)+", said)]


@pytest.mark.parametrize(
    ("command", "content", "results"),
    [
        ("match", "Troef;Dubbel;Geklopt;Punten\nH;ja;ja;44\n", [28, 28, 56]),
        ("match", "Troef;Punten;Pof (ja?)\nH;44;x\n", [14, 28]),
        ("batch", f"Deal;Trump;Entame\n{DEAL};H;E\n", ["E", "S", "N"]),
        ("batch", f'[Deal "{DEAL}"]\n[Trump "H"]\n[Lead "W"]\n', ["W", "N", "N"]),
    ],
)
def test_every_advice_can_be_typed_as_it_is_given(file, command, content, results):
    words = (command, file(content), "--variant", "manillen", "--json")
    found = [records(run(*words, *each)[0])[0] for each in advice_in(refusal(*words))]
    assert [each.get("to_play") or each["total"]["ns"] for each in found] == results


def test_a_batch_reads_the_catalan_dealer_and_passes_over_what_cannot_matter(file):
    content = f"Nr;Dóna;Deal;Trump;Tafel;Winnaar\n1;Sud;{DEAL};H;2;N\n"
    assert records(run("batch", file(content), "--variant", "manillen")[0])[0]["to_play"] == "W"


def test_a_pbn_file_may_begin_with_a_comment_that_looks_like_json(file):
    content = f'{{"quoted": comment}}\n[Dealer "N"]\n[Deal "{DEAL}"]\n'
    assert answer("batch", file(content), "--trump", "H")["to_play"] == "E"


def test_no_option_writes_over_the_input(file, tmp_path):
    path, notes = file(evening()), tmp_path / "notes.txt"
    notes.write_text("notes")
    assert "is the input itself" in refusal("review", path, "--html", path)
    assert "is no web page" in refusal("review", path, "--html", notes)
    assert (path.read_text("utf-8"), notes.read_text()) == (evening(), "notes")
    for _ in range(2):
        output("review", path, "--html", tmp_path / "page.html")
    for side in (tmp_path / "out.resume", tmp_path / "out.sums"):
        side.write_text(DEAL)
        words = ("batch", side, "--trump", "H", "--output", tmp_path / "out")
        assert "is the input itself" in refusal(*words) and side.read_text() == DEAL


def test_a_sheet_without_any_play_has_nothing_to_review(file):
    assert "nothing can be reviewed" in refusal("review", file(f"deal;trump;points\n{DEAL};H;33\n"))


@pytest.mark.parametrize(
    "options",
    [
        "--trump H --leader E",
        "--trump H --play 'CA CT C7 HK D7 H7' --lang en",
        "--variant manillen --trump NT --doubles 2 --after-tie --dealer E",
    ],
)
def test_what_solve_prints_can_be_pasted_back(options):
    printed = output("solve", DEAL, *shlex.split(options))
    assert output("solve", "-", stdin=printed) == printed


@pytest.mark.parametrize("lang", ["nl", "fr"])
def test_our_own_deals_are_read_in_any_language(lang):
    deals = output("deal", "--count", 5, "--lang", lang)
    words = ("batch", "-", "--trump", "spades")
    assert output(*words, "--lang", lang, stdin=deals) == output(*words, stdin=deals)


def test_a_pbn_play_section_is_never_dropped():
    game = f'[Board "3"]\n[Deal "{DEAL}"]\n[Play "N"]\nCA CT C7 HK\n*\n'
    (result,) = records(run("batch", "-", "--trump", "H", stdin=game, status=1)[0])
    assert (result["id"], "Play section" in result["error"]["message"]) == ("3", True)
    assert "Play section" in refusal("solve", game, "--trump", "H")


def test_an_option_overrules_a_dealer_tag_but_a_default_does_not(file):
    game = f'[Dealer "N"]\n[Deal "{DEAL}"]'
    assert answer("solve", game, "--trump", "H", "--leader", "W")["to_play"] == "W"
    assert answer("batch", file(game), "--trump", "H", "--leader", "W")["to_play"] == "E"
    assert answer("trump", game)["choice"]["chooser"] == "E"


def test_a_stray_pair_of_quotes_swallows_no_row(file):
    sheet = file('trump,points,id\nH,19,"Home\nS,28,x\nD,16,Away"\n')
    assert "row 2: the row has a quote" in refusal("match", sheet)


def test_a_cell_may_still_hold_a_deal_of_four_lines(file):
    hands = "\n".join(
        f"{seat}: {hand}" for seat, hand in zip("NESW", DEAL[2:].split(), strict=True)
    )
    for cell in (hands, f"\n{hands}\n"):
        assert answer("batch", file(f'trump,deal\nH,"{cell}"\n'))["points"]["ns"] == 33


def test_all_the_points_without_a_word_on_the_tricks_gets_a_question():
    words = ("match", "-", "--variant", "manillen")
    assert "--row 2=all_tricks gives N/S 60" in refusal(*words, stdin="trump,points\nH,60")
    assert "score is double" in run(*words, stdin='{"trump": "H", "points": 60}')[1]
    assert run(*words, stdin="trump,points,all tricks\nH,60,nee")[1] == ""


def as_xlsx(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)


def as_ods(path, rows):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Blad")
    for row in rows:
        line = table.TableRow()
        for value in row or [""]:
            kind = (
                {"valuetype": "string"}
                if isinstance(value, str)
                else {"valuetype": "float", "value": value}
            )
            cell = table.TableCell(**kind)
            cell.addElement(text.P(text=str(value)))
            line.addElement(cell)
        sheet.addElement(line)
    book.spreadsheet.addElement(sheet)
    book.save(str(path))


@pytest.mark.parametrize("save", [as_xlsx, as_ods])
def test_a_workbook(tmp_path, save):
    save(tmp_path / "book", SHEET)
    out, err = run("match", tmp_path / "book", "--json")
    lines = [(each["id"], each["trump"], each["total"]["ew"]) for each in json.loads(out)["deals"]]
    assert lines == [("4", "H", 11), ("5", "H", 13)]
    assert "row 6, a total" in err


def test_a_workbook_that_is_ambiguous_or_huge_is_refused(tmp_path):
    path = tmp_path / "book"
    as_xlsx(path, SHEET, SHEET)
    assert "'Sheet1' and 'Sheet2' both have deals: give --sheet Sheet1" in refusal("match", path)
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "points", "x"
    book.save(path)
    assert "too large" in refusal("match", path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        bomb.writestr("xl/sharedStrings.xml", bytes(257 << 20))
    assert "unpacks to more than 256 MiB" in refusal("match", path, **CAPPED)


def test_the_tab_with_the_deals_is_found_and_a_hidden_one_must_be_asked_for(tmp_path):
    members, ranking = [["Naam", "Lidnr"], ["Jan", 12]], [["Naam", "Punten"], ["Jan", 48]]
    old, new = ([["Spel", "Wij", "Zij"], [1, each, 60 - each]] for each in (50, 44))
    as_xlsx(path := tmp_path / "book.xlsx", members, ranking, old, new)
    book = openpyxl.load_workbook(path)
    book["Sheet3"].sheet_state = "hidden"
    book.save(path)
    for words, total in (((), 14), (("--sheet", "sheet3"), 20)):
        assert json.loads(run("match", path, "--json", *words)[0])["total"]["ns"] == total
    assert "the sheets are 'Sheet1'" in refusal("match", path, "--sheet", "Blad")
    del book["Sheet4"]
    book.save(path)
    assert "only a hidden sheet, 'Sheet3', has deals" in refusal("match", path)


def test_a_merged_cell_of_an_ods_file_counts_in_each_row(tmp_path):
    as_ods(tmp_path / "book.ods", [["Punten", "Troef"], [44, "ZT"], [14], [37, "H"]])
    book = opendocument.load(tmp_path / "book.ods")
    book.getElementsByType(table.TableCell)[3].setAttribute("numberrowsspanned", 2)
    book.save(str(tmp_path / "book.ods"))
    assert answer("match", tmp_path / "book.ods", "--variant", "manillen")["total"] == {
        "ns": 35,
        "ew": 32,
    }


def test_input_past_a_limit_is_refused(file):
    assert "row 1 is longer than 1,048,576" in refusal("batch", "/dev/zero", **CAPPED)
    for content, fault in [
        (f'["{"x" * 5_000_000}"]', "longer than 1,048,576"),
        ("[" + " " * 5_000_000, "longer than 1,048,576"),
        (f'deal,id\n{DEAL},"{"x" * 200_000}"', "more than 131,072"),
    ]:
        assert fault in run("batch", file(content), "--trump", "H", status=1, **CAPPED)[0]
    words = ("hint", "--hand", "K.TJ87..AQJ", "--samples", 1024, "--json", "--threads")
    assert output(*words, 1024, **CAPPED) == output(*words, 1)


def test_a_json_array_may_be_longer_than_a_line(file):
    content = json.dumps([{"id": "x" * 997 + str(row), "deal": ENDING} for row in range(4000)])
    found = records(output("batch", file(content), "--trump", "S", "--detail", "value"))
    assert [each["id"][997:] for each in found] == [*map(str, range(4000))]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize("has_sums", [True, False])
def test_resume_notices_an_edited_output(tmp_path, file, name, has_sums):
    path = tmp_path / name
    words = ("batch", file(f"{DEAL}\n" * 4), "--trump", "H", "--output", path)
    output(*words)
    *before, one, two, three, _ = lines = path.read_bytes().splitlines(keepends=True)
    edits = [[one, three], [two, one], lines[-4:] + lines[-1:]]
    if has_sums:
        edits.append([one, two.replace(b"33", b"34")])
    else:
        (tmp_path / f"{name}.sums").unlink()
    for edit in edits:
        path.write_bytes(b"".join(before + edit))
        assert "output has been changed" in refusal(*words, "--resume")
        assert path.read_bytes() == b"".join(before + edit)
    for _ in range(2):
        path.write_bytes(b"".join(lines)[: -len(three) - 9])
        output(*words, "--resume")
        assert path.read_bytes() == b"".join(lines)


def test_a_workbook_is_read_as_cells(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["id", "trump", "points"],
        ['"Home', "H", 19],
        ['a, "b"', None, 28],
        ["c", "S", 30],
    ):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "book")
    lines = [(each["id"], each["trump"]) for each in answer("match", tmp_path / "book")["deals"]]
    assert lines == [('"Home', "H"), ('a, "b"', "H"), ("c", "S")]


def test_an_error_cell_is_named_and_a_heading_may_have_two_rows(tmp_path):
    rows = [["Spel", "Punten", None], [None, "Wij\n(thuis)", "Zij"], [1, 44, 16], [2, 14, 46]]
    as_xlsx(tmp_path / "book", rows)
    assert answer("match", tmp_path / "book")["total"] == {"ns": 14, "ew": 16}
    as_xlsx(tmp_path / "book", [*rows, [3, "#DIV/0!", None]])
    assert "the cell B5 has the error '#DIV/0!'" in refusal("match", tmp_path / "book")


def test_the_person_can_say_what_a_column_is(file):
    sheet = file("Spel;Troef;Gehaald;Betaald;Pof\n1;H;44;nee;ja\n2;S;14;ja;nee\n")
    words = ("match", sheet, "--variant", "manillen")
    assert "'Gehaald', 'Betaald', 'Pof' can be read in more than one way" in refusal(*words)
    words += ("--column", "Betaald=none", "--column", "pof=doubles")
    out = output(*words, "--column", "Gehaald=points")
    assert "Spel = id, Troef = trump, Gehaald = points" in out and "N/S 28, E/W 16" in out
    assert "N/S 16, E/W 28" in output(*words, "--column", "column 3=points_ew")
    assert "the headings are 'Spel', 'Troef'" in refusal(*words, "--column", "Paf=doubles")
    said = refusal("match", file("Spel;Tafel;Bier\n1;4;pils\n2;4;wit\n3;2;pils\n"))
    assert "'Spel', 'Tafel', 'Bier'" in said and "--column HEADING=points" in said
