name: slow

on:
  schedule:
    - cron: "41 4 * * 0"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  slow:
    name: make ${{ matrix.arguments }}
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        arguments: [coverage, test MARKERS=slow]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      # .ci/run installs none, since the package starts one on every address. This machine is thrown away.
      - name: Install an ssh server, for the tests of a distant engine
        run: sudo apt-get update -qq && sudo apt-get install -qq openssh-server

      - run: .ci/run ${{ matrix.arguments }}
