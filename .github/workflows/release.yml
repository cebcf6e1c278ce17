name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  binary:
    strategy:
      matrix:
        include:
          # The container's glibc, 2.31, is the oldest that the program will run on.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "rust:1.95-bullseye" }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "rust:1.95-bullseye" }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      # So that the binary needs no Visual C++ runtime, and no macOS as new as the builder's.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      MACOSX_DEPLOYMENT_TARGET: "11.0"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target "$TARGET" --no-self-update
      - run: cargo +1.95 build --locked --release --package uihub --target "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/${{ matrix.target }}/release/uihub${{ matrix.suffix }}
          if-no-files-found: error

  audit:
    uses: ./.github/workflows/audit.yml

  draft:
    needs: [binary, audit]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          path: build/binaries
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: npm ci
      - run: node scripts/pack-release.mjs --repository "$GITHUB_REPOSITORY" --tag "$GITHUB_REF_NAME" build/binaries/*/uihub*
      - name: See that it installs and starts
        run: sh build/release/install.sh --to build/installed
      # A person publishes the draft. Nothing goes to npm or the MCP Registry.
      - run: gh release create "$GITHUB_REF_NAME" build/release/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
