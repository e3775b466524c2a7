"""python -m tests.fuzz notation|files|requests [libFuzzer's flags]

Needs atheris. The corpus, and any input that fails, go to build/fuzz.
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["manille", "manille_service"]):
    from tests.fuzz.targets import TARGETS

if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(__doc__)
target, seeds = TARGETS[sys.argv[1]]
corpus = Path("build", "fuzz", sys.argv[1])
corpus.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(seeds()):
    (corpus / f"seed-{number}").write_bytes(seed)
flags = ["-max_total_time=600", "-timeout=5", "-max_len=8192", f"-artifact_prefix={corpus}-"]
atheris.Setup([sys.argv[0], str(corpus), *flags, *sys.argv[2:]], target)
atheris.Fuzz()
