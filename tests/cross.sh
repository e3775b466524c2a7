#!/bin/sh
# Usage: tests/cross.sh arm|windows
# Cross-compiles the library with warnings as errors, and runs the tests of a wheel on it, under
# qemu or Wine, which wants a terminal or pipes.
# Needs micromamba, the project's virtual environment on PATH, and from Debian:
#   arm:      gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
#   windows:  gcc-mingw-w64-x86-64-win32 wine wine64
set -eu
out=$PWD/build/cross-$1
case $1 in
arm)
    platform=linux-aarch64 wheels="--platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64"
    compile="aarch64-linux-gnu-gcc -fPIC -I$out/python/include/python3.11" link= ending=so
    python="qemu-aarch64 -L /usr/aarch64-linux-gnu $out/python/bin/python3.11" more=
    ;;
windows)
    platform=win-64 wheels="--platform win_amd64"
    compile="x86_64-w64-mingw32-gcc -DMS_WIN64 -static-libgcc -I$out/python/include"
    link=$out/python/python311.dll ending=pyd
    python="wine $out/python/python.exe" more="tests/test_pickles.py tests/test_installed.py"
    export WINEPREFIX="$out/wine" WINEDEBUG=-all WINEPATH="$out/python;$out/python/Library/bin"
    ;;
esac
shift
if [ ! -d "$out/packages" ]; then
    micromamba create --quiet --yes -p "$out/python" --platform $platform --no-pyc \
        -c conda-forge python=3.11
    needed=$(python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]
everywhere = [each for each in project["dependencies"] if ";" not in each]
print(*everywhere, *project["optional-dependencies"]["web"])')
    python -m pip install --quiet --disable-pip-version-check --target "$out/packages" $wheels \
        --python-version 3.11 --only-binary :all: $needed colorama pip pytest
fi
rm -rf "$out/packages/manille" "$out/packages/manille_service"
cp -R solver/manille server/manille_service "$out/packages"
for module in "$out"/packages/manille/*/*.pyx; do
    rm -f "${module%.pyx}".*.so
    case $module in *_v[34].pyx) continue ;; esac
    cython "$module"
    $compile -shared -O2 -fwrapv -ffp-contract=off -Wall -Werror "${module%.pyx}.c" $link -o "${module%.pyx}.$ending"
done
if [ $ending = pyd ]; then  # the installed command is a launcher, which pip's own library makes
    PYTHONPATH=$out/packages $python -c 'import sysconfig; from pip._vendor.distlib import scripts
scripts.ScriptMaker(None, sysconfig.get_path("scripts")).make("manille = manille_service.cli:main")'
fi
PYTHONPATH=$out/packages $python -m pytest -p no:cacheprovider tests/solver/engine/test_cases.py \
    tests/solver/engine/test_node_count.py tests/solver/hints/test_hints.py $more "$@"
