PYTHON ?= python3
VENV := .venv
export PATH := $(CURDIR)/$(VENV)/bin:$(PATH)

ENGINE := $(wildcard solver/manille/*/*.pyx solver/manille/*/*.px[di])
COMPILED := $(ENGINE) solver/manille/_network/vectors.h
SOURCES := pyproject.toml setup.py $(COMPILED) $(wildcard solver/manille/locale/*.po)
NODE := node_modules/.built
EMCC := build/emscripten/bin/emcc
WASM := build/wasm/.built
# These lean most on other libraries. `make floors FLOOR_TESTS=tests` runs them all.
FLOOR_TESTS ?= tests/test_installed.py tests/server/service tests/server/cli/test_cluster.py \
	tests/server/board/test_proxy.py -k "not python_example"
PIP := $(VENV)/bin/python -m pip install --quiet --disable-pip-version-check

.PHONY: run board package site test floors lint proto bench sanitize clean

run: $(VENV)/.has-product
	$(VENV)/bin/manille solve "N:K.TJ87..AQJ .Q9.KQ9.T98 Q987..TA.K7 TAJ.AK.J87." --trump H

board: $(VENV)/.has-web
	$(VENV)/bin/manille board

package site: $(VENV)/.has-dev $(WASM)
	$(VENV)/bin/python -m device $@

# With Emscripten already fetched, what runs on a device is built and tested too.
# The tests start the command hundreds of times, which is slow where Python may not write bytecode.
test: $(VENV)/.has-dev $(if $(wildcard $(EMCC)),package site) $(if $(shell command -v npm),$(NODE))
	$(VENV)/bin/python -m compileall -q solver server
	$(VENV)/bin/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

lint: $(VENV)/.has-dev $(NODE)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/cython-lint $(ENGINE) benchmarks/*.pyx training/*.pyx
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports --no-logo --no-cache
	$(VENV)/bin/ruff check --preview --select PLC2701 solver server
	npm run --silent lint
	$(VENV)/bin/buf lint proto
	$(VENV)/bin/buf breaking proto --against proto/released.binpb
	rm -rf build/generated && proto/generate.sh build/generated
	diff -r -x __init__.py -x __pycache__ build/generated/manille_service/v1 server/manille_service/v1

floors: $(VENV)/.has-dev
	tests/floors.sh $(FLOOR_TESTS)

proto: $(VENV)/.has-dev
	proto/generate.sh server

bench: $(VENV)/.has-bench
	$(VENV)/bin/python -m benchmarks.speed

sanitize: $(VENV)/.has-dev
	tests/sanitize.sh

clean:
	rm -rf $(VENV) node_modules js/generated build dist solver/manille/*/*.so solver/manille/*/*.c

$(NODE): package.json proto/manille/v1/solver.proto | $(VENV)/.has-dev
	npm install --silent --ignore-scripts --no-package-lock
	$(VENV)/bin/python -m device messages
	touch $@

# These are the versions that Pyodide was built with.
$(EMCC):
	micromamba create --quiet --yes -p $(CURDIR)/build/emscripten -c conda-forge emscripten=4.0.9 python=3.13

$(WASM): $(COMPILED) device/compiling.py | $(EMCC) $(NODE)
	$(VENV)/bin/python -m device modules
	touch $@

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-product: $(SOURCES) | $(VENV)/pyvenv.cfg
	$(PIP) --editable .
	touch $@

# `ALSO=,train` adds an extra, here the one without which the trainer's tests are skipped.
$(VENV)/.has-%: $(SOURCES) | $(VENV)/pyvenv.cfg
	$(PIP) --editable ".[$*$(ALSO)]"
	touch $@ $(VENV)/.has-product
