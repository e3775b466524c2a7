"""The npm package in Node, beside the library and a real server."""

import json
import re
import subprocess

import pytest
from google.protobuf.json_format import MessageToDict

import manille
from manille import Deal, Position
from manille.questions.solve import Solve
from manille.questions.trump_table import ChooseTrump
from manille_service.rpc.messages import METHODS, write_answer, write_question
from tests.examples import DEAL, ENDLESS, HALF, HAND, ROOT, cases, written
from tests.processes import PATIENCE

POSITION = {"deal": {"text": DEAL}, "trump": "TRUMP_HEARTS", "leader": "SEAT_NORTH"}
VIEW = {"handText": HAND, "leader": "SEAT_NORTH"}
CARD = VIEW | {"trump": "TRUMP_HEARTS"}
SEATS = ["SEAT_NORTH", "SEAT_EAST", "SEAT_SOUTH", "SEAT_WEST"]
REQUESTS = {
    "solve": {"position": POSITION, "detail": "DETAIL_LINE"},
    "chooseTrump": {"deal": {"text": DEAL}, "leader": "SEAT_EAST"},
    "reviewPlay": {
        "position": POSITION
        | {"playText": written(manille.solve(Position.parse(DEAL, trump="H"), "line").line)},
        "fair": True,
    },
    "suggest": {"view": VIEW, "level": "LEVEL_QUICK"},
    "suggestCard": {"view": CARD},
    "suggestTrump": {"view": VIEW, "level": "LEVEL_EXACT", "samples": 5},
    "suggestDouble": {"view": CARD | {"rules": {"variant": "manillen"}, "seat": "SEAT_NORTH"}},
    "reach": {"position": POSITION, "points": 33},
    "estimate": {"position": POSITION | {"deal": {"text": HALF}}, "samples": 20},
    "describePosition": {"view": CARD},
    "dealCards": {"seed": 7, "count": 2},
    "scoreMatch": {"leader": "SEAT_NORTH", "deals": [{"points": 44}]},
    "playGame": {"seed": 5, "leader": "SEAT_NORTH", "computers": SEATS, "level": "LEVEL_EASY"},
    "listVariants": {},
}


def node(app, *words, stdin=""):
    options = {"cwd": app, "input": stdin, "text": True, "timeout": 3 * PATIENCE}
    return subprocess.check_output(["node", *map(str, words)], **options)


def replies(app, calls, *words, flags=()):
    """Fractions are rounded, since each platform has its own `exp`."""
    text = node(app, *flags, "calls.mjs", *words, stdin=json.dumps(calls))
    return json.loads(text, parse_float=lambda number: pytest.approx(float(number), abs=1e-9))


def on_server(app, calls, server):
    return json.loads(node(app, "calls.mjs", server.url, stdin=json.dumps(calls)))


def test_every_call_is_answered_as_by_a_server(app, server):
    assert {name[0].upper() + name[1:] for name in REQUESTS} == METHODS.keys()
    calls = [*REQUESTS.items()]
    found = replies(app, calls)
    assert not any("error" in reply for reply in found)
    assert found == on_server(app, calls, server)


def test_errors_are_those_of_a_server(app, server):
    calls = [
        ("solve", {"position": POSITION | {"playText": "SA"}}),
        ("solve", {"position": POSITION | {"deal": {"text": "x" * 70_000}}}),
        ("suggestCard", {"view": CARD, "samples": 10**6}),
        ("solve", {}),
    ]
    found, served = replies(app, calls), on_server(app, calls, server)
    assert [each["status"] for each in found] == [each["status"] for each in served] == [3, 8, 3, 3]
    assert found[0]["error"].items() >= {"code": "illegal_play", "id": "illegal_card"}.items()
    assert found[:1] + found[2:] == served[:1] + served[2:]


def test_a_batch_gives_each_item_its_own_result(app, server):
    items = [{"id": "a", "solve": {}}, {"id": "b", "reach": REQUESTS["reach"]}, {"id": "c"}]
    (found,) = replies(app, calls := [("solveBatch", items)])
    assert [found] == on_server(app, calls, server)
    assert [[*item] for item in found] == [["id", "error"], ["id", "reach"], ["id", "error"]]


def test_a_chunk_is_answered_as_by_a_server(app, server):
    items = [{"id": "a", "solve": {}}, {"id": "b", "reach": REQUESTS["reach"]}]
    (found,) = replies(app, calls := [("solveBatch", [{"chunk": {"items": items}}])])
    assert [found] == on_server(app, calls, server)
    assert "reach" in json.dumps(found)


def test_a_token_goes_in_the_clear_only_if_that_is_asked_for(app):
    """Opening makes no call, so nothing is sent."""
    script = """
    import { errorOf, openSolver } from "manille-solver";
    for (const [url, insecure] of JSON.parse(process.argv[1])) {
      const opening = openSolver({ url, token: "t", insecure });
      console.log(await opening.then(() => "open", (error) => errorOf(error).id));
    }
    """
    cases = [("http://solver.invalid", False), ("http://solver.invalid", True)]
    cases += [("https://solver.invalid", False), ("http://127.0.0.1:1", False)]
    said = node(app, "--input-type=module", "--eval", script, json.dumps(cases)).split()
    assert said == ["token_in_the_clear", "open", "open", "open"]


def test_the_solved_cases_have_the_same_values_and_nodes(app):
    files = [each.stem for each in (ROOT / "tests" / "cases").glob("*.jsonl")]
    keys = ("variant", "trump", "leader", "play")
    questions = [
        Solve(Position.parse(case["deal"], **{key: case[key] for key in keys}))
        for name in sorted({*files} - {"input", "written", "club", "sheets", "accounted", "tables"})
        for case in cases(name)
    ]
    questions += [
        ChooseTrump(Deal.parse(case["deal"], variant=case["variant"]), manille.Seat.NORTH)
        for case in cases("tables")
    ]
    names = {Solve: "solve", ChooseTrump: "chooseTrump"}
    calls = [(names[type(each)], MessageToDict(write_question(each))) for each in questions]
    assert len(calls) > 2000
    for question, reply in zip(questions, replies(app, calls), strict=True):
        answer = question.answer(manille.limits.Limits())
        assert reply == MessageToDict(write_answer(question, answer))


def test_a_deadline_a_signal_and_closing_end_a_search_and_a_dead_worker_is_replaced(app):
    assert node(app, "stopping.mjs", ENDLESS.deal, DEAL).splitlines() == [
        "DeadlineExceeded timed_out",
        "33",
        "Canceled cancelled",
        "33",
        "workers: 1",
        "33",
        "Canceled cancelled",
        "Canceled cancelled",
    ]


def test_an_apps_mistakes_are_refused_with_their_field(app, server):
    view, position = (
        {"handText": HAND, "leader": 1},
        {"deal": {"text": DEAL}, "trump": 2, "leader": 1},
    )
    both = {"text": DEAL, "cards": {"case": "text", "value": DEAL}}
    mistakes = {
        "view.variant": ("suggestTrump", {"view": view | {"variant": "manillen"}}),
        "view.rules.undertrump_ban": (
            "suggestTrump",
            {"view": view | {"rules": {"undertrump_ban": True}}},
        ),
        "level": ("suggestTrump", {"view": view, "level": "quick"}),
        "view.leader": ("suggestTrump", {"view": view | {"leader": 7}}),
        "view.passed": ("suggestTrump", {"view": view | {"passed": "false"}}),
        "view.hand_text": ("suggestTrump", {"view": view | {"handText": ["SK"]}}),
        "view": ("suggestTrump", {"view": HAND}),
        "seed": ("dealCards", {"seed": 2**60}),
        "computers": ("playGame", {"computers": 1}),
        "actions[1]": ("playGame", {"actions": ["H", 3]}),
        "position.doubles": ("solve", {"position": position | {"doubles": 1.5}}),
        "position.deal.text": ("solve", {"position": position | {"deal": both}}),
        "position.deal.cards": ("solve", {"position": position | {"deal": {"cards": DEAL}}}),
    }
    calls = [*mistakes.values(), ("solve", {"position": position}), ("dealCards", {"seed": 7})]
    expected = [f"{field} malformed" for field in mistakes] + ["", ""]
    for words in ((), (server.url,)):
        alone, in_batch = json.loads(node(app, "mistakes.mjs", *words, stdin=json.dumps(calls)))
        assert in_batch == expected
        assert alone == [each and f"{each} InvalidArgument" for each in expected]


def test_too_little_memory_is_a_clear_error_and_the_next_call_works(app):
    large = MessageToDict(write_question(Solve(ENDLESS)))
    calls = [("solve", large), ("solve", REQUESTS["solve"])]
    refused, solved = replies(app, calls, flags=["--wasm-max-mem-pages=800"])
    assert (refused["status"], refused["error"]["id"]) == (8, "out_of_memory")
    assert solved["points"] == {"ns": 33, "ew": 27}


def test_the_manuals_example_runs_and_its_types_are_checked(app):
    manual = (ROOT / "docs" / "app-makers.md").read_text("utf-8")
    script = "".join(re.findall(r"(?s)```js\n(.*?)```", manual))
    (app / "manual.mjs").write_text(script, "utf-8")
    assert node(app, "manual.mjs").splitlines() == re.findall(r"console\.log.*// (.*)", script)
    (app / "typed.ts").write_text(f"{script}\n// @ts-expect-error\nsolver.solve({{ hand: 1 }});")
    flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"]
    node(app, ROOT / "node_modules" / "typescript" / "bin" / "tsc", *flags, "typed.ts")
