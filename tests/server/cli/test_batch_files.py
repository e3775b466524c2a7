"""What `batch` reads and writes."""

import csv
import io
import json
import pickle
from pathlib import Path

import pytest

import manille
from tests.examples import DEAL, ENDING
from tests.processes import output, records, refusal, run

CLEAN = [
    {"id": "café", "deal": DEAL, "trump": "H", "leader": "N", "play": "CA CT"},
    {"id": "b, c", "deal": ENDING, "trump": "S", "leader": "W", "play": ""},
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in CLEAN)
EXPECTED = list(manille.run_batch(CLEAN))


def table(delimiter=",", header=None, rows=None, **options):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n", **options)
    writer.writerows([header or CLEAN[0], *(rows or map(dict.values, CLEAN))])
    return text.getvalue()


IN_COLUMNS = [[row["id"], *row["deal"][2:].split(), *list(row.values())[2:]] for row in CLEAN]
SAVED = {
    "json lines": LINES.encode(),
    "json lines, BOM and CRLF": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "json lines, UTF-16": LINES.encode("utf-16"),
    "array on a line": json.dumps(CLEAN).encode(),
    "indented array": json.dumps(CLEAN, indent=2).encode(),
    "indented objects": "\n".join(json.dumps(row, indent=2) for row in CLEAN).encode(),
    "csv": table().encode(),
    "csv, no last newline": table().strip().encode(),
    "csv, BOM": table().encode("utf-8-sig"),
    "csv, all quoted": table(quoting=csv.QUOTE_ALL).encode(),
    "csv, old Mac": table().replace("\n", "\r").encode(),
    "semicolons, Windows-1252": table(";").replace("\n", "\r\n").encode("cp1252"),
    "tabs, UTF-16": table("\t").encode("utf-16"),
    "tabs, UTF-16 without a mark": table("\t").encode("utf-16-be"),
    "separator line": f"sep=;\n{table(';')}".encode(),
    "header in any case": table(header=["ID", " Deal ", "TRUMP", "Leader", "Play"]).encode(),
    "title and blank rows": ("Club night,,,,\n\n" + table().replace("\n", "\n,,,,\n")).encode(),
    "hands in four columns": table(
        ";", ["id", "North", "East", "South", "West", "trump", "leader", "play"], IN_COLUMNS
    ).encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "misleading.xlsx"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(saved, form):
    assert records(output("batch", saved(SAVED[form]))) == EXPECTED


def test_a_deal_a_line_with_options_for_the_rest():
    results = records(output("batch", "-", "--trump", "H", stdin=f"# ours\n{DEAL}\n\n{DEAL}\n"))
    assert [(each["id"], each["points"]["ns"]) for each in results] == [("2", 33), ("4", 33)]


@pytest.mark.parametrize("job", ["solve", "trump", "review", "hint"])
def test_deal_feeds_every_job_in_both_formats(job):
    deals = output("deal", "--count", 5, "--variant", "manillen", "--set", "trick_points=1")
    words = ("batch", "-", "--job", job, "--trump", "H", "--samples", 2)
    results = records(output(*words, stdin=deals))
    defaults = {"trump": "H", "samples": 2}
    assert results == list(manille.run_batch(records(deals), job, defaults=defaults))
    rows = list(csv.DictReader(io.StringIO(output(*words, "--format", "csv", stdin=deals))))
    key = {"solve": "cards", "trump": "table", "review": "winners", "hint": "cards"}[job]
    assert [json.loads(row[key] or "[]") for row in rows] == [each[key] for each in results]
    assert [row["id"] for row in rows] == list("12345")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (f"deal,trump,Trump\n{DEAL},H,S\n", "two columns for trump"),
        (f"a,{DEAL},H\n", "no header"),
        (b"PK\x03\x04 and so on", "save it as CSV"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(saved, content, named):
    assert named in refusal("batch", saved(content))


def test_an_output_whose_name_promises_another_format_is_refused(saved, tmp_path):
    for name in ("a.parquet", "a.XLSX"):
        assert "JSON Lines or CSV" in refusal("batch", saved(LINES), "--output", tmp_path / name)
        assert not (tmp_path / name).exists()


def test_a_missing_file_and_a_bad_option_are_refused(tmp_path):
    assert "cannot open" in refusal("batch", tmp_path / "none")
    assert "did you mean" in refusal("batch", "-", "--variant", "manile", stdin=LINES)


@pytest.mark.parametrize(
    ("content", "bad_rows"),
    [
        (f'{{"deal": "{DEAL}"}}\n{{"deal": \n[1]\n{{"deal": 5}}\n{{"deal": "{DEAL}"}}', [2, 3, 4]),
        (f'id,deal\na,{DEAL}\nb,"{DEAL}\nc,{DEAL},extra\nd,\ne,{DEAL}', [3, 4, 5]),
        (f"{DEAL}\nrubbish\n{DEAL}", [2]),
    ],
)
def test_a_bad_record_gives_an_error_with_its_row_and_the_rest_go_on(content, bad_rows):
    out, err = run("batch", "-", "--trump", "H", stdin=content, status=1)
    first, *bad, last = records(out)
    assert [each["row"] for each in bad] == bad_rows
    assert all(set(each["error"]) == {"code", "field", "message"} for each in bad)
    assert first["points"] == last["points"] == {"ns": 33, "ew": 27}
    assert f"{len(bad)} of {len(bad) + 2} records had errors" in err


def test_an_array_that_is_cut_short_says_so():
    out, _ = run("batch", "-", stdin=json.dumps(CLEAN)[:-1], status=1)
    assert records(out)[:2] == EXPECTED
    assert "cut short" in records(out)[2]["error"]["message"]


def test_unknown_keys_get_one_warning():
    content = "".join(json.dumps(record | {"table": 4}) + "\n" for record in CLEAN)
    out, err = run("batch", "-", stdin=content)
    assert records(out) == EXPECTED
    assert err == "Warning: passing over unknown keys: 'table'\n"


@pytest.mark.parametrize("content", ["", "id,deal\n"])
def test_a_file_without_records_gets_a_warning(content):
    assert run("batch", "-", stdin=content) == ("", "Warning: the file has no records\n")


def test_a_formula_stays_text_in_csv(tmp_path):
    ids = ["=1+1", "+x", "-x", "@x", "\t=x", "plain"]
    content = json.dumps([CLEAN[1] | {"id": name} for name in ids])
    output("batch", "-", "--output", tmp_path / "out.csv", stdin=content)
    with (tmp_path / "out.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["id"] for row in rows] == [f"'{name}" for name in ids[:-1]] + ["plain"]
    assert {row["points_ns"] for row in rows} == {str(EXPECTED[1]["points"]["ns"])}


@pytest.mark.parametrize("first", ["{", '[{"id": 1', f'"deal": "{DEAL}"}}', 'd": 1, "deal", "x"}'])
def test_a_damaged_first_line_is_one_error_record(first):
    bad, *rest = records(run("batch", "-", stdin=f"{first}\n{LINES}", status=1)[0])
    assert (bad["row"], rest) == (1, EXPECTED)


def test_a_deep_record_is_one_error_record_that_can_be_sent_to_a_cluster():
    content = f'{{"deal": {"[" * 600}{"]" * 600}}}\n{LINES}'.encode()
    bad, *rest = pickle.loads(pickle.dumps([*manille.read_records(io.BytesIO(content))]))
    assert (bad.error.message.id, [*manille.run_batch(rest)]) == ("record_too_deep", EXPECTED)


def test_nothing_is_emptied_until_the_run_can_start(saved, tmp_path):
    (path := tmp_path / "out.jsonl").write_text("kept")
    (tmp_path / "out.jsonl.sums").mkdir()  # which not even root can write
    run("batch", saved(LINES), "--output", path, "--overwrite", status=2)
    assert path.read_text() == "kept"


def test_a_stream_that_leads_to_a_file_needs_no_side_files(saved, tmp_path):
    with (tmp_path / "out").open("w") as file:
        run("batch", saved(LINES), "--output", "/dev/stdout", stdout=file)
    assert records((tmp_path / "out").read_text()) == EXPECTED
    assert not [*Path("/dev").glob("stdout.*")]


def test_resuming_warns_of_other_hints_and_of_missing_sums(saved, tmp_path):
    path, note = tmp_path / "out.jsonl", tmp_path / "out.jsonl.resume"
    words = ("batch", saved(f"{DEAL}\n" * 2), "--job", "hint", "--level", "quick", "--output", path)
    output(*words)
    assert run(*words, "--resume")[1] == ""
    (tmp_path / "out.jsonl.sums").unlink()
    assert "out.jsonl.sums is missing" in run(*words, "--resume")[1]
    stored = json.loads(note.read_text())
    del stored["hint_method"]  # as both releases wrote it
    note.write_text(json.dumps(stored))
    assert "an earlier release began this run" in run(*words, "--resume")[1]


def test_csv_says_how_to_keep_the_calls_of_one_fair_record():
    words, line = ("batch", "-", "--job", "review", "--format", "csv"), {"deal": DEAL, "trump": "H"}
    content = json.dumps(line | {"fair": True, "samples": 2})
    assert "only if --fair is given" in run(*words, stdin=content)[1]
    assert run(*words, "--fair", stdin=content)[1] == ""


@pytest.mark.parametrize("lang", ["nl", "fr"])
def test_a_files_letters_are_its_own_and_the_options_are_the_persons(lang):
    ours = {"deal": DEAL, "variant": "manille", "trump": "C", "leader": "E"}
    plain = output("batch", "-", stdin=json.dumps(ours))
    assert output("batch", "-", "--lang", lang, stdin=json.dumps(ours)) == plain
    clubs = ("--trump", "K", "--leader", "O") if lang == "nl" else ("--trump", "T", "--leader", "E")
    english = json.dumps({"deal": DEAL, "lang": "en"})
    assert output("batch", "-", "--lang", lang, *clubs, stdin=english) == plain
