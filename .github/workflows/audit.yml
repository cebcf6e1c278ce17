name: Audit

on:
  push:
    branches: [main]
  pull_request:
  # Advisories appear while the code stands still.
  schedule:
    - cron: "17 5 * * 1"
  workflow_call:

permissions:
  contents: read

jobs:
  dependencies:
    name: Licences and advisories
    runs-on: ubuntu-latest
    timeout-minutes: 15
    defaults:
      run:
        # A login shell has micromamba's programs on its PATH.
        shell: bash -leo pipefail {0}
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: audit
          create-args: --channel conda-forge cargo-deny=0.19 nodejs=22
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: node scripts/check-licences.mjs
      - name: Crates
        if: ${{ !cancelled() }}
        run: cargo deny --locked check advisories sources
      - name: npm packages that ship
        if: ${{ !cancelled() }}
        run: npm audit --omit=dev
      - name: npm packages that build and test
        if: ${{ !cancelled() }}
        run: npm audit --audit-level=high

  fuzz:
    name: Fuzz the parsers
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: npm ci --no-audit --no-fund
      - run: scripts/fuzz
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: fuzz-finds
          path: |
            fuzz/target/runs/*/*
            !fuzz/target/runs/*/corpus
