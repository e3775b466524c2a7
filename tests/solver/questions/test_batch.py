import io
import json
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from multiprocessing import get_context
from threading import Event

import psutil
import pytest

import manille
from manille import Position, View, run_batch, to_record
from tests.examples import DEAL, ENDING, ENDLESS, HAND

DEALS = [str(deal) for deal in islice(manille.random_deals(), 300)]


def test_results_keep_their_order_on_threads_and_on_processes():
    records = [{"deal": deal, "trump": "S"} for deal in DEALS]
    expected = [
        {"id": str(row), **to_record(manille.solve(Position.parse(deal, trump="S")))}
        for row, deal in enumerate(DEALS, 1)
    ]
    assert list(run_batch(records, threads=4)) == expected
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert list(run_batch(records, executor=pool)) == expected


def test_every_job_gives_what_its_call_does():
    position = Position.parse(DEAL, trump="H", play="CA")
    record = {"id": 7, "deal": DEAL, "trump": "H", "play": "CA", "samples": 3}
    view = View.parse(position.hand("E"), trump="H", play="CA")
    for job, result in {
        "solve": manille.solve(position),
        "trump": manille.choose_trump(position.deal),
        "review": manille.review(position),
        "hint": manille.suggest_card(view, samples=3),
    }.items():
        assert list(run_batch([record], job)) == [{"id": "7", **to_record(result)}]
    (named,) = run_batch([{"hand": HAND, "samples": 2}], "hint")
    assert (
        named["trumps"] == to_record(manille.suggest_trump(View.parse(HAND), samples=2))["trumps"]
    )


def test_a_record_overrules_the_defaults():
    defaults = {"trump": "H", "leader": "N", "detail": "value"}
    records = [{"deal": DEAL}, {"deal": DEAL, "dealer": "N"}]
    assert [each["points"]["ns"] for each in run_batch(records, defaults=defaults)] == [33, 23]


def test_bad_and_slow_records_give_errors_and_the_rest_go_on(ticking_clock):
    two_suiters = "N:AR7543...9A8754 ..ARS732.RCS632 .9C8654.9C8654. 9CS862.ARS732.."
    slow = {"deal": two_suiters, "variant": "botifarra", "trump": "NT"}
    records = [slow, {"deal": "x"}, 5, {"id": "last", "deal": ENDING}]
    *errors, last = run_batch(records, defaults={"trump": "S"}, threads=1, timeout=0.5)
    assert [(each["row"], each["error"]["code"]) for each in errors] == [
        (1, "timed_out"),
        (2, "malformed"),
        (3, "malformed"),
    ]
    assert 0 < errors[0]["error"]["ns_at_least"] < errors[0]["error"]["ns_at_most"] <= 72
    assert (last["id"], sum(last["points"].values())) == ("last", 7)


def test_endless_input_is_read_only_a_little_ahead():
    taken = count()
    results = run_batch(({"deal": ENDING, "trump": "S"} for _ in taken), threads=2)
    assert len(list(islice(results, 2000))) == 2000
    results.close()
    assert next(taken) < 4000


def test_input_that_breaks_off_loses_no_result():
    def records():
        yield {"deal": ENDING, "trump": "S"}
        raise OSError("the disk has gone")

    results = run_batch(records())
    assert next(results)["id"] == "1"
    with pytest.raises(OSError, match="has gone"):
        next(results)


def test_cancelling_stops_the_work_in_hand():
    cancel = Event()
    slow = {"deal": str(ENDLESS.deal), "variant": ENDLESS.rules, "trump": "O"}
    results = run_batch([{"deal": ENDING, "trump": "S"}, slow], cancel=cancel)
    next(results)
    cancel.set()
    with pytest.raises(manille.CancelledError):
        next(results)


@pytest.mark.parametrize("options", [{"job": "x"}, {"defaults": {"trunp": "S"}}, {"threads": 0}])
def test_a_bad_option_is_refused_at_the_start(options):
    with pytest.raises(manille.OptionError):
        run_batch([], **options)


def test_a_file_in_text_mode_is_refused_with_the_cure():
    with pytest.raises(manille.OptionError, match="binary mode"):
        next(manille.read_records(io.StringIO(DEAL)))


def test_positions_and_views_are_taken_as_they_are():
    position = Position.parse(DEAL, variant="manillen", trump="H", leader="W", play="ST", ties=1)
    others = {"variant": "botifarra", "trump": "O", "doubles": 1, "play": "O9", "samples": 3}
    for job, subject, result in (
        ("solve", position, manille.solve(position)),
        ("solve", position.ending(), manille.solve(position)),
        ("reach", position, manille.reach(position)),
        ("trump", position, manille.choose_trump(position.deal, "W")),
        ("review", position, manille.review(position)),
        ("hint", position, manille.suggest(position.view(), samples=3)),
        ("hint", position.view(), manille.suggest(position.view(), samples=3)),
    ):
        assert [*run_batch([subject], job, defaults=others)] == [{"id": "1", **to_record(result)}]
    assert (
        next(run_batch([position], "estimate"))["ns"]["mean"] == manille.solve(position).points.ns
    )
    assert next(run_batch([position.view()]))["error"]["field"] == "deal"


@pytest.mark.parametrize(
    ("call", "record", "meant"),
    [
        (run_batch, {"deal": DEAL, "trump": "H", "leeder": "E"}, "leader"),
        (run_batch, {"deal": ENDING, "trump": "S", "takn": "30-23"}, "taken"),
        (
            manille.score_match,
            {"variant": "manillen", "trump": "H", "points": 40, "dubbles": 1},
            "doubles",
        ),
    ],
)
def test_an_unknown_key_that_could_matter_is_a_question(call, record, meant):
    def result(records):
        found = call(records)
        return found if call is manille.score_match else [*found]

    *rest, (key, value) = record.items()
    with pytest.raises(manille.AmbiguousError, match=f"'{key}' is unknown.*name it {meant}"):
        result([record])
    text = json.dumps(record).encode()
    with pytest.raises(manille.AmbiguousError, match=f"`columns={key}={meant}`"):
        result(manille.read_records(io.BytesIO(text)))
    for use, pairs in ((meant, [*rest, (meant, value)]), ("none", rest)):
        told = manille.read_records(io.BytesIO(text), columns={key: use})
        assert result(told) == result([dict(pairs)])


def test_a_harmless_key_of_a_match_gets_a_warning():
    (warning,) = manille.score_match([{"points": 40, "weather": "fine, with some rain"}]).warnings
    assert "'weather'" in warning


def test_a_long_run_starts_no_process():
    before = psutil.Process().children()
    for count_so_far, _ in enumerate(run_batch([{"deal": DEAL, "trump": "H"}] * 2000, threads=2)):
        assert count_so_far % 500 or psutil.Process().children() == before
