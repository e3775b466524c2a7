"""Deals and score sheets as people write them."""

import json
import resource
import shlex
import zipfile

import openpyxl
import pytest
from odf import opendocument, table, text

from tests.examples import DEAL, ENDING, cases
from tests.processes import answer, output, records, refusal, run

WRITTEN, CLUB = cases("written"), cases("club")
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


@pytest.mark.parametrize("case", WRITTEN, ids=[case["id"] for case in WRITTEN])
def test_the_written_cases(case, file):
    words = [file(case["file"]) if word == "FILE" else word for word in case["args"]]
    if "expect" not in case:
        assert case["refuse"] in refusal(*words, "--json")
        return
    found = records(output(*words, "--json"))
    assert [has(*pair) for pair in zip(found, case["expect"], strict=True)] == [True] * len(found)


@pytest.mark.parametrize("case", CLUB, ids=[case["id"] for case in CLUB])
def test_the_club_cases(case, file):
    words = [file(case["file"]) if word == "FILE" else word for word in case["args"]]
    out, err = run(*words, "--json", status=0 if "expect" in case else 2)
    assert has(records(out), case.get("expect", []))
    assert case.get("says", "") in err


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


def test_all_the_points_without_a_word_on_the_tricks_gets_a_warning():
    words = ("match", "-", "--variant", "manillen")
    assert "score is double" in run(*words, stdin="trump,points\nH,60")[1]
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
    assert "'Sheet1' and 'Sheet2' both" in refusal("match", path)
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "points", "x"
    book.save(path)
    assert "too large" in refusal("match", path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        bomb.writestr("xl/sharedStrings.xml", bytes(257 << 20))
    assert "unpacks to more than 256 MiB" in refusal("match", path, **CAPPED)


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
    out, err = run(*words)
    assert "Spel = id, Troef = trump, Gehaald = points" in out and "N/S 14, E/W 16" in out
    assert "'Betaald', 'Pof'" in err and "--column HEADING=doubles" in err
    assert "N/S 28, E/W 16" in output(*words, "--column", "pof=doubles")
    assert "N/S 16, E/W 14" in output(*words, "--column", "column 3=points_ew")
    assert "the headings are 'Spel', 'Troef'" in refusal(*words, "--column", "Paf=doubles")
    said = refusal("match", file("Spel;Tafel;Bier\n1;4;2\n2;4;1\n3;2;2\n"))
    assert "'Spel', 'Tafel', 'Bier'" in said and "--column HEADING=points" in said
