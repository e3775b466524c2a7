"""The hardest deals: this solver, the last release and DDS, in turns, in CPU time."""

from random import Random

import manille
from manille import Call, Position, Rules

from . import peers
from .hunt import position_of, two_suiters
from .measuring import Row, argument_parser, hard_deals, report, timed
from .released import Worker

TWO_SUITERS = 30
LARGE_TABLE = 280_000_000


def compare(name: str, chosen: list[Position], ours: Worker, released: Worker) -> Row:
    pairs = [
        [worker.ask(manille.solve, position, detail="value") for worker in (ours, released)]
        for position in chosen
    ]
    assert all(now.record == then.record for now, then in pairs)
    now, then = (sum(reply.seconds for reply in replies) for replies in zip(*pairs, strict=True))
    return {
        "deal": name,
        "ms": 1000 * now / len(chosen),
        "nodes": sum(reply.nodes for reply, _ in pairs) // len(chosen),
        "released / ours": then / now,
        "DDS ms": 1000 * sum(timed(peers.dds_solve(each)) for each in chosen) / len(chosen),
    }


def main() -> None:
    options = argument_parser(__doc__).parse_args()
    random, rules = Random(options.seed), Rules.of("botifarra")
    count = max(int(TWO_SUITERS * options.scale), 1)
    drawn = [position_of(two_suiters(12, random), rules, Call.NO_TRUMP) for _ in range(count)]
    hard = {f"{each.rules.variant}, {family}, {each.trump}": each for family, each in hard_deals()}
    with Worker(is_released=False) as ours, Worker() as released:
        compare("to warm both up", drawn[:1], ours, released)
        rows = [compare(name, [each], ours, released) for name, each in hard.items()]
        hardest = max(rows, key=lambda row: row["nodes"])["deal"]
        large = ours.ask(manille.solve, hard[hardest], detail="value", table_bytes=LARGE_TABLE)
        rows.append(
            {"deal": f"{hardest}, with 280 MB", "ms": 1000 * large.seconds, "nodes": large.nodes}
        )
        rows.append(
            compare(f"botifarra, mean of {count} random two-suiters, NT", drawn, ours, released)
        )
    report({"Hard deals": rows}, options.json)


if __name__ == "__main__":
    main()
