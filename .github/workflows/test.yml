name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - parts: rust c js web
            packages: valgrind
          - parts: api targets
            packages: qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
          - parts: python
          - parts: installs
          - parts: workflows
    steps:
      - uses: actions/checkout@v4
        with:
          # The release's command and Python extension are compiled from the history.
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: browser-actions/setup-firefox@v1
        if: contains(matrix.parts, 'web')
      - uses: mamba-org/setup-micromamba@v2
        if: contains(matrix.parts, 'web') || matrix.parts == 'workflows'
      - name: Install the system's packages
        if: matrix.packages
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends ${{ matrix.packages }}
      - name: Allow user namespaces, for the container tests and Dask's private network
        run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test ${{ matrix.parts }}
