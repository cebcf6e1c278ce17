name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    name: Every check, on Debian
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: rust:1.95-bookworm
      # The LAN tests make network namespaces.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: rustup component add clippy rustfmt
      - run: git config --global --add safe.directory "$PWD"
      - run: bash .ci/run
      - run: scripts/test-install --debug

  portable:
    name: The hub, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal --component clippy --no-self-update
      - run: rustup default 1.95
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo test --locked --workspace
      - run: cargo build --locked --workspace --all-targets
      - run: npm ci
      - name: The end-to-end tests that need only the hub and Node
        run: >-
          node --test --test-concurrency=2 --test-timeout=300000
          tests/e2e/{mcp,client-needs,config,bridge,tasks,link,view,guides,check,systems,upgrade}.test.mjs
