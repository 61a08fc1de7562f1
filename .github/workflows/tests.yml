# The README's test command on each system. .ci/run is the fuller check, on Debian.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  tests:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: Windows, system: windows-latest, python: "3.15", command: python run.py test}
          - {name: macOS, system: macos-latest, python: "3.15", command: python3 run.py test}
          - {name: Linux, system: ubuntu-latest, python: "3.15", command: python3 run.py test}
          - {name: Linux with Python 3.13, system: ubuntu-latest, python: "3.13", command: python3 run.py test}
          - name: Lowest versions
            system: ubuntu-latest
            python: "3.11"
            command: python3 scripts/check_lowest.py .venv-lowest -n auto
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # With CI set, a test fails where it would skip for want of a Debian package.
      - run: |
          unset CI
          ${{ matrix.command }}
