# The same commands that a developer runs, on each kind of computer.
name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/run.py check

  build:
    name: ${{ matrix.job }} on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        job: [test, bundle]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # The launcher installs them only as root, or after asking.
      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        working-directory: packaging
        run: sudo python3 -B -c 'import qt_libraries as qt; qt.provide(qt.FOR_A_WINDOW)'
      - run: python packaging/run.py ${{ matrix.job }}
      - name: Try the bundle
        if: matrix.job == 'bundle'
        shell: bash
        run: dist/Overfiend/overfiend play sample_dungeons/8-the-hungry-abbot.dungeon --seed 1
      - uses: actions/upload-artifact@v4
        if: matrix.job == 'bundle'
        with:
          name: Overfiend-${{ runner.os }}-${{ runner.arch }}
          path: dist/Overfiend-*
          if-no-files-found: error
