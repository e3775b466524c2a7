#!/bin/sh
# Writes the generated code, and a copy of the contract, under the folder given.
# Needs the project's virtual environment on PATH.
set -eu
out=$1
mkdir -p "$out/manille_service/v1"
python -m grpc_tools.protoc -Imanille_service/v1=proto/manille/v1 \
    --python_out="$out" --grpc_python_out="$out" \
    --mypy_out=quiet:"$out" --mypy_grpc_out=quiet:"$out" \
    manille_service/v1/solver.proto
cp proto/manille/v1/solver.proto "$out/manille_service/v1/"
