#!/bin/sh
# Builds a copy of the library with the address and undefined-behaviour sanitizers and the engine's
# own checks, and runs the tests of the engine and the hints on it, in both builds.
# Needs gcc, and the project's virtual environment on PATH.
set -eu
out=$PWD/build/sanitized
rm -rf "$out"
mkdir -p "$out"
cp -R solver/manille "$out"
rm -f "$out"/manille/*/*.so "$out"/manille/*/*.c
headers=$(python -c 'import sysconfig; print(sysconfig.get_path("include"))')
compile() {
    flags=$1
    shift
    for module; do
        cython "$module"
        # shellcheck disable=SC2086
        gcc -shared -fPIC -O1 -g $flags -ffp-contract=off -DMANILLE_CHECKED \
            -fsanitize=address,undefined -fno-sanitize-recover=all -I"$headers" \
            "${module%.pyx}.c" -o "${module%.pyx}.so"
    done
}
if [ "$(uname -m)" = x86_64 ]; then
    compile "-mavx2 -mbmi -mbmi2 -mfma" "$out"/manille/*/*_v3.pyx
fi &
# No other test reaches the network without vectors.
compile -DMANILLE_PLAIN "$out"/manille/*/*[!34].pyx
wait $!
# Python itself is not instrumented, so the run-time has to be loaded before it.
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)"
export LD_PRELOAD PYTHONPATH="$out" ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1
python -c 'import manille._engine.searcher as s, sys; sys.exit("sanitized" not in s.__file__)'
# The other tests of these folders count nodes, compare with DDS, build a search of their own, or judge
# hints and their deals at length. None of them reaches compiled code that these miss.
engine=tests/solver/engine hints=tests/solver/hints
pytest --capture=sys --numprocesses=2 --dist=worksteal \
    -k "not (stop_doubling or a_card_for_the_match or a_duty_to_undertrump_without)" \
    $engine/test_exactness.py $engine/test_proofs.py $engine/test_cases.py $engine/test_limits.py \
    $hints/test_hints.py $hints/test_knowledge.py $hints/test_levels.py $hints/test_play_outs.py \
    $hints/test_for_the_match.py "$@"
MANILLE_PORTABLE=1 pytest --capture=sys --numprocesses=2 --dist=worksteal \
    $engine/test_exactness.py $engine/test_cases.py "$@"
