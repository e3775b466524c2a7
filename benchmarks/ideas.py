"""What each idea of the search saves: the nodes of a copy of the engine that is built without it.

Needs gcc. Every copy must still give the same values.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import manille

from .measuring import argument_parser, report

SOLVES = {"manillen": 500, "malilla": 100}
_ROOT = Path(__file__).parent.parent
_COUNTING = """
import json, sys, manille
from benchmarks.measuring import positions
assert manille.__file__.startswith(sys.argv[1]), manille.__file__
solves, seed = json.loads(sys.argv[2])
found = {name: [manille.solve(each, "value") for each in positions(name, count, seed)]
         for name, count in solves.items()}
print(json.dumps({name: [(each.points.ns, each.nodes) for each in its]
                  for name, its in found.items()}))
"""


class Change(NamedTuple):
    file: str  # of the engine
    old: str
    new: str


WITHOUT = {
    "the first guess": [
        Change("driver.pxd", "total * (share - CAUTION) // WHOLE_SHARE", "total // 2")
    ],
    "the table": [Change("search.pxd", "        store(", "        if False: store(")],
    "proofs that name their ranks": [Change("table.pxd", ")) & entry.ranks:", ")) & trick.live:")],
    "proofs for poorer cards": [
        Change("table.pxd", "    return sure\n", "    return sure if sure == entry.sure else -1\n")
    ],
    "master trumps": [Change("search.pxd", "if rules.trumps and", "if False and")],
    "the leader's winners": [Change("search.pxd", "if rules.tries_cashing and", "if False and")],
    "neighbours": [Change("moves.pxd", "linked = legal & (legal >> 1)", "linked = 0")],
    "low cards": [Change("proof.pxd", "alike = when(not relied_on,", "alike = when(False,")],
    "the fitted order": [Change("ordering.pxd", "WEIGHT_SCALE = 8", "WEIGHT_SCALE = 0")],
    "what the order learns": [
        Change("ordering.pxd", f"{name} = {value}", f"{name} = 0")
        for name, value in (("HISTORY_LIMIT", 768), ("PLAN_LIMIT", 1200), ("MEMORY_LIMIT", 600))
    ],
}


def change_engine(engine: Path, changes: list[Change]) -> None:
    for file, old, new in changes:
        before, after = (engine / file).read_text().split(old)
        (engine / file).write_text(before + new + after)


def _compile(engine: Path) -> None:
    headers, source = sysconfig.get_path("include"), engine / "searcher.c"
    subprocess.run([sys.executable, "-m", "cython", engine / "searcher.pyx"], check=True)
    flags = ["-shared", "-fPIC", "-O1", "-w", f"-I{headers}"]
    subprocess.run(["gcc", *flags, source, "-o", engine / "searcher.so"], check=True)


def solved(
    solves: dict[str, int], seed: int, changes: list[Change]
) -> dict[str, list[tuple[int, int]]]:
    """By variant: the points and the nodes of each deal."""
    with TemporaryDirectory() as folder:
        left_out = shutil.ignore_patterns("searcher*.so", "*.c") if changes else None
        package = Path(manille.__file__).parent
        shutil.copytree(package, Path(folder, "manille"), ignore=left_out)
        if changes:
            change_engine(Path(folder, "manille", "_engine"), changes)
            _compile(Path(folder, "manille", "_engine"))
        program = [sys.executable, "-c", _COUNTING, folder, json.dumps([solves, seed])]
        env = os.environ | {"PYTHONPATH": folder, "MANILLE_PORTABLE": "1"}
        return json.loads(subprocess.check_output(program, cwd=_ROOT, env=env))


def main() -> None:
    options = argument_parser(__doc__).parse_args()
    solves = {name: max(int(count * options.scale), 1) for name, count in SOLVES.items()}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        whole, *lacking = pool.map(partial(solved, solves, options.seed), [[], *WITHOUT.values()])
    rows = []
    for idea, found in zip(WITHOUT, lacking, strict=True):
        rows.append({"without": idea})
        for name in solves:
            (points, nodes), (right, fewest) = (
                zip(*its[name], strict=True) for its in (found, whole)
            )
            assert points == right, f"other values without {idea}"
            rows[-1][f"{name}, times the nodes"] = sum(nodes) / sum(fewest)
    report({"Ideas of the search": rows}, options.json)


if __name__ == "__main__":
    main()
