name: Dependencies

# A library's new release can break a fresh install while nothing changes here.
on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - versions: newest
            python: "3.13"
            # Also past our upper bounds, to learn whether they can be raised.
            command: .venv/bin/pip install --upgrade connectrpc starlette uvicorn && make test
          - versions: newest allowed
            python: "3.13"
            command: make test
          - versions: oldest
            python: "3.11"
            command: make floors FLOOR_TESTS=tests
    name: ${{ matrix.versions }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: make .venv/.has-dev
      - run: ${{ matrix.command }}
