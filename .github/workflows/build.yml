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
  # The Linux archive runs only on systems as new as the one that built it, so that is Debian 12.
  linux:
    runs-on: ubuntu-24.04
    container:
      image: python:3.11-bookworm
      options: --init --shm-size 1g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - run: git config --system --add safe.directory '*'
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: Linux
          path: dist/LogitLab-*-linux-*
          compression-level: 0
          if-no-files-found: error

  app:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python run.py bundle
      - uses: ./.github/actions/prepare  # after the build, which must not find these programs' libraries
      - run: python run.py test tests/bundle --ignore tests/bundle/test_install.py
      - name: Install, fit from PowerShell, and uninstall
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\LogitLab"
          Start-Process -Wait (Get-Item dist\LogitLab-Setup-*.exe).FullName /S
          $env:PATH = [Environment]::GetEnvironmentVariable("Path", "User")
          if ((logitlab fit iris --json | ConvertFrom-Json).rows -ne 150) { throw "The fit is wrong." }
          Start-Process -Wait "$folder\Uninstall-LogitLab.exe" /S
          if (Test-Path $folder) { throw "The folder is still there." }
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}
          path: dist/LogitLab-*
          compression-level: 0
          if-no-files-found: error

  source:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        python: ["3.11", "3.12", "3.13"]
        exclude:
          - { os: ubuntu-24.04, python: "3.11" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: ./.github/actions/prepare
      - run: python run.py test
      - run: python run.py test tests/bundle/test_install.py -k "${{ matrix.python }}"

  release:
    if: github.ref_type == 'tag'
    needs: [linux, app]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" LogitLab-* --clobber
