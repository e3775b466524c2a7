#!/bin/sh
# Usage: tests/floors.sh [TESTS…]. Runs tests with each dependency at its lower bound.
# Needs the project's virtual environment on PATH.
set -eu
out=$PWD/build/floors
if ! python -c 'import sys; sys.exit(sys.version_info >= (3, 12))'; then
    echo "Skipped: those releases have wheels only for Python 3.11."
    exit
fi
pins=$(python -c '
import re, tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
extras = project["optional-dependencies"]
for each in project["dependencies"] + extras["web"] + extras["cluster"]:
    print("{}=={}".format(*re.match(r"([\w-]+)[>=]=([\d.]+)", each).groups()))')
if [ "$pins" != "$(cat "$out/pins" 2>/dev/null)" ]; then
    rm -rf "$out"
    # shellcheck disable=SC2086
    python -m pip install --quiet --disable-pip-version-check --no-warn-conflicts --no-compile \
        --target "$out" $pins
    echo "$pins" >"$out/pins"
fi
export PYTHONPATH="$out"
unset PYTHONDONTWRITEBYTECODE
python -c 'import grpc, sys; sys.exit("floors" not in grpc.__file__)'
pytest --numprocesses=2 --dist=worksteal "$@"
