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
compile -DMANILLE_PLAIN "$out"/manille/*/*[!3].pyx
wait $!
# Python itself is not instrumented, so the run-time has to be loaded before it.
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)"
export LD_PRELOAD PYTHONPATH="$out" ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1
python -c 'import manille._engine.searcher as s, sys; sys.exit("sanitized" not in s.__file__)'
# These ask for hundreds of hints to judge their quality, and reach no code that the others miss.
long="a_short_match or stop_doubling or a_card_for_the_match"
pytest --capture=sys --numprocesses=2 --dist=worksteal -k "not ($long)" tests/solver/engine \
    tests/solver/hints "$@"
MANILLE_PORTABLE=1 pytest --capture=sys --numprocesses=2 tests/solver/engine/test_exactness.py \
    tests/solver/engine/test_cases.py "$@"
