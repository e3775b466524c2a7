#!/bin/sh
# Writes the generated code, and a copy of the contract, under the folder given.
# Needs the project's virtual environment on PATH.
set -eu
out=$1
# Generated code refuses a runtime older than its compiler, so this is the oldest that we support.
compiler=build/grpcio-tools-1.70.0
[ -d $compiler ] || python -m pip install --quiet --disable-pip-version-check --no-deps \
    --target $compiler grpcio-tools==1.70.0
mkdir -p "$out/manille_service/v1"
PYTHONPATH=$compiler python -m grpc_tools.protoc -Imanille_service/v1=proto/manille/v1 \
    --python_out="$out" --grpc_python_out="$out" \
    --mypy_out=quiet:"$out" --mypy_grpc_out=quiet:"$out" \
    manille_service/v1/solver.proto
cp proto/manille/v1/solver.proto "$out/manille_service/v1/"
