name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  PYTHONUTF8: "1"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
        python: ["3.11", "3.12", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux' && matrix.python == '3.11'
        run: python run.py check
      - run: python run.py test
      - run: python run.py test tests/bundle/test_install.py -k ${{ matrix.python }}

  archive:
    strategy:
      fail-fast: false
      matrix:
        # The Linux archive runs only on systems as new as the one that built it.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python run.py bundle
      - run: python run.py test tests/bundle --ignore tests/bundle/test_install.py
      - uses: actions/upload-artifact@v4
        with:
          name: LogitLab-${{ runner.os }}
          path: dist/LogitLab-*
          compression-level: 0
          if-no-files-found: error
