"""Any bytes must give a result or the product's own error. Each target has seeds to mutate."""

import io
import json
from contextlib import suppress

import manille
from manille import Deal, InputError, Position, TimedOutError, View
from manille.batch.formats import Csv, JsonLines
from manille.batch.jobs import JOBS, Job
from manille.deals.values.reader import Reader
from manille.files.defaults import Defaults
from manille.limits import Limits
from manille_service.core.faults import Fault
from manille_service.rpc.failures import as_item
from manille_service.rpc.messages import METHODS, decode, read_question, write_answer
from manille_service.rpc.positions import write_position, write_view
from manille_service.rpc.statuses import as_status
from manille_service.v1 import solver_pb2 as pb
from tests.examples import DEAL, ENDING, HAND, ROOT, VARIANTS, cases, view_of

SECONDS = 0.003  # the search is not what is fuzzed here
_FIELDS = "deal trump play leader set taken tricks led turned known doubled_by".split()


def notation(data):
    """A byte for the variant and language, then the fields with NUL between."""
    choice, texts = sum(data[:1]), data[1:].decode("utf-8", "surrogateescape").split("\0")
    game = {"variant": VARIANTS[choice % 9], "lang": ("en", "nl", "fr")[choice // 9 % 3]}
    given = {key: text for key, text in zip(_FIELDS, texts, strict=False) if text}
    with suppress(InputError):
        deal = Position.read(Reader(game | given)).deal
        assert Deal.parse(str(deal), variant=deal.rules).hands == deal.hands
    with suppress(InputError, TimedOutError):
        seen = {key: given[key] for key in ("trump", "play", "turned", "known") if key in given}
        view = View.parse(texts[0], **game, **seen)
        manille.suggest_card(view, samples=1, threads=1, timeout=SECONDS)


def _notation_seeds():
    written = [case["args"][1:] for case in cases("written") if "file" not in case]
    for text, *rest in [case["args"] for case in cases("input")] + written:
        options = dict(zip(rest[::2], rest[1::2], strict=False))
        variant, lang = options.get("--variant"), options.get("--lang", "en")
        choice = VARIANTS.index(variant) if variant in VARIANTS else 0
        choice += 9 * ("en", "nl", "fr").index(lang)
        fields = [text, *(options.get(f"--{name}", "") for name in _FIELDS[1:])]
        yield bytes([choice]) + "\0".join(fields).encode()
    yield f"\0{HAND}\0H\0CA CT C7\0\0\0\0\0\0\0W: HK".encode()
    yield f"\2{ENDING}\0S\0D9\0W\0card_points=5,4,3,2,1 target=9\x0030-23\x003-3\0SH".encode()


def files(data):
    """A byte for the job, then the file. It goes to `batch`, and to `match`."""
    job, records = list(JOBS)[sum(data[:1]) % len(JOBS)], []
    with suppress(InputError):
        records = list(manille.read_records(io.BytesIO(data[1:])))
    work = Job(job, Defaults({"trump": "H", "samples": 1}), SECONDS)
    for result in work.answer_all(records[:4], None).written:
        for form in (JsonLines(), Csv(job)):
            line = form.line(result).encode(errors="backslashreplace")
            assert form.is_whole(line)
            assert form.line(result).startswith(form.start_of(result["id"]))
            assert form.is_error(line) == ("error" in result)
    with suppress(InputError, TimedOutError):
        json.dumps(manille.to_record(manille.score_match(records, threads=1, timeout=SECONDS)))


def _file_seeds():
    record = {"id": "é\U0001f0a1", "deal": ENDING, "variant": "manillen", "play": ["SK"]}
    record |= {"set": {"card_points": [5, 4, 3, 2, 1], "chooser": "leader"}, "taken": [30, 23]}
    hint = {"hand": HAND, "known": {"W": "HK"}, "seat": "E", "ask": "double", "seed": 1}
    texts = [
        f"{json.dumps(record)}\n{json.dumps(hint)}\n",
        json.dumps([record, {"points": 60, "all_tricks": True, "doubles": 1}], indent=1),
        f'Club\r\nid;deal;trump;leader;lang\r\n"a;b";{ENDING};cœur;O;fr\r\n',
        "north,east,south,west,detail\nK...7,9.A..,.98..,8..9.,line\n",
        "variant\tturned\tpoints\tdealer\tafter_tie\nmalilla\tO12\t36\tN\tno\n",
        "Spel;Deler;Troef;x;Punten;;Stand;\n;;;;Wij;Zij;Wij;Zij\n1;An;H;x2;44;16;28;0\n2;Bo;R;;14;46;28;16\n",
        "Match;Won by;Score\n1;A;14\n1;B;16\n2;A;7\n",
        f"# ours\n{ENDING}\n{DEAL}\n",
    ]
    written = cases("written") + cases("club")
    yield from (b"\0" + case["file"].encode() for case in written if "file" in case)
    for job in range(len(JOBS)):
        yield from (bytes([job]) + text.encode() for text in texts)
    yield b"\0" + texts[2].encode("utf-16")


def requests(data):
    """A byte for the method, then its request."""
    method, request = list(METHODS)[sum(data[:1]) % len(METHODS)], None
    try:
        request = decode(f"{method}Request", data[1:])
        question = read_question(request)
        write_answer(question, question.answer(Limits(SECONDS)))
    except (InputError, TimedOutError) as error:
        fault = Fault.of(error)
        assert len(as_item(fault, request).SerializeToString()) < 2000
        assert as_status(fault, request).details.isprintable()


def _request_seeds():
    rules = manille.Rules.of("manillen", trick_points=1, max_multiplier=8, seven_rule=True)
    ending = Position.parse(
        ENDING, variant=rules, trump="S", play="SK", taken="33-26", tricks="3-3", led="S"
    )
    typed = pb.Position(**write_position(ending))
    text = pb.Position(deal=pb.Deal(text=ENDING, lang="en"), trump=1, leader=1, play_text="SK")
    whole = Position.parse(DEAL, trump="H")
    view = write_view(view_of(whole.play("CA")))
    named = pb.View(hand_text=HAND, leader=1, known=[pb.KnownCard(seat=4, card=typed.play[0])])
    seeds = {
        "Solve": [pb.SolveRequest(position=each, detail=3) for each in (typed, text)],
        "ChooseTrump": [pb.ChooseTrumpRequest(deal=typed.deal, leader=1)],
        "ReviewPlay": [
            pb.ReviewPlayRequest(position=typed),
            pb.ReviewPlayRequest(position=write_position(whole), fair=True, samples=1),
        ],
        "Reach": [pb.ReachRequest(position=typed, points=34)],
        "DescribePosition": [
            pb.DescribePositionRequest(position=text),
            pb.DescribePositionRequest(view=view),
        ],
        "DealCards": [pb.DealCardsRequest(count=2, cards=3, where="NS: H=1-2 points>3 E: SA !ST")],
        "ScoreMatch": [
            pb.ScoreMatchRequest(leader=1, deals=[{"points": 30}, {"trump": 1, "play": typed.play}])
        ],
        "PlayGame": [
            pb.PlayGameRequest(leader=1, seed=1, actions=["PASS", "H"], computers=[2], level=2),
            pb.PlayGameRequest(
                state=(ROOT / "tests/stored/format-5/seeded.state").read_bytes(),
                seat=1,
                actions=["DECLINE"],
            ),
        ],
        "SuggestCard": [pb.SuggestCardRequest(view=view, samples=1, seed=1)],
        "SuggestTrump": [pb.SuggestTrumpRequest(view=named, samples=1)],
        "SuggestDouble": [
            pb.SuggestDoubleRequest(view=write_view(view_of(whole)), samples=1),
            pb.SuggestDoubleRequest(view=pb.View(hand_text=HAND, trump=2, leader=1, seat=2)),
        ],
    }
    for method, messages in seeds.items():
        yield from (bytes([list(METHODS).index(method)]) + m.SerializeToString() for m in messages)


TARGETS = {
    "notation": (notation, _notation_seeds),
    "files": (files, _file_seeds),
    "requests": (requests, _request_seeds),
}
