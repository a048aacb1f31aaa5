# Publishes the page to GitHub Pages, and builds the downloads. A tag also gets them as a draft
# release. Nothing goes to a package registry.
#
# In the repository's settings, the source of Pages must be GitHub Actions, and the environment
# github-pages must allow the tags v*.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: grep --fixed-strings --line-regexp "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/build-web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - uses: actions/upload-artifact@v4
        with:
          name: download-npm
          path: target/npm/gridwit-*.tgz
          if-no-files-found: error

  pages:
    needs: web
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  binaries:
    strategy: &platforms
      fail-fast: false
      matrix:
        # A binary needs the glibc that it was built with, so Linux is not the latest.
        include:
          - { platform: linux-x86_64, runner: ubuntu-22.04 }
          - { platform: linux-arm64, runner: ubuntu-22.04-arm }
          - { platform: macos-x86_64, runner: macos-15-intel }
          - { platform: macos-arm64, runner: macos-15 }
          - { platform: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      # One at a time, because on Windows both write gridwit.pdb.
      - run: cargo +stable build --locked --release --package gridwit-cli
      - run: cargo +stable build --locked --release --package gridwit-c
      - name: Solve a board
        run: test "$(target/release/gridwit tiles solve --judge leetcode '[[4,1,2],[5,0,3]]')" = 5
      - name: Pack the command and the C library
        run: |
          case $RUNNER_OS in
          Linux) program=gridwit libraries=(libgridwit.so libgridwit.a) ;;
          macOS) program=gridwit libraries=(libgridwit.dylib libgridwit.a) ;;
          Windows) program=gridwit.exe libraries=(gridwit.dll gridwit.dll.lib gridwit.lib) ;;
          esac
          mkdir -p dist "gridwit-$PLATFORM" "libgridwit-$PLATFORM"
          cp "target/release/$program" README.md LICENSE-* "gridwit-$PLATFORM"
          cp "${libraries[@]/#/target/release/}" crates/gridwit-c/include/gridwit.h docs/c.md \
            LICENSE-* "libgridwit-$PLATFORM"
          for folder in {gridwit,libgridwit}-"$PLATFORM"; do
            if [[ $RUNNER_OS == Windows ]]; then
              7z a "dist/$folder.zip" "$folder"
            else
              tar -czf "dist/$folder.tar.gz" "$folder"
            fi
          done
      - uses: actions/upload-artifact@v4
        with:
          name: download-binaries-${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  wheels:
    strategy: *platforms
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The wheel is abi3, so it serves every Python from 3.10.
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out dist
          manylinux: auto
      - name: Install the wheel and solve a board
        run: |
          python -m pip install dist/*.whl
          python -c 'from gridwit import tiles; assert tiles.solve("412/503").length == 5'
      - uses: actions/upload-artifact@v4
        with:
          name: download-wheel-${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [web, binaries, wheels]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sums=$(sha256sum -- *)
          echo "$sums" >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
