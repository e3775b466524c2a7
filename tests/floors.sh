#!/bin/sh
# Runs the tests of the service with the oldest gRPC and protobuf that we support.
# Needs the project's virtual environment on PATH.
set -eu
out=$PWD/build/floors
[ -d "$out" ] || python -m pip install --quiet --disable-pip-version-check --no-warn-conflicts \
    --target "$out" protobuf==5.29.1 grpcio==1.70.0 grpcio-health-checking==1.70.0 \
    grpcio-reflection==1.70.0 grpcio-status==1.70.0
export PYTHONPATH="$out"
python -c 'import grpc, google.protobuf as pb
assert (grpc.__version__, pb.__version__) == ("1.70.0", "5.29.1")'
pytest --numprocesses=2 tests/server/service "$@"
