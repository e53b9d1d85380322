name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: windows-11-arm, target: aarch64-pc-windows-msvc }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: stable
      TARGET: ${{ matrix.target }}
      # Users should need no runtime library beside the binary.
      RUSTFLAGS: ${{ contains(matrix.target, 'windows') && '-C target-feature=+crt-static' || '' }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --component llvm-tools --target "$TARGET"
      - run: sh .ci/build
      - name: Run the binary and package it
        run: |
          name="rokade-$GITHUB_REF_NAME-$TARGET"
          binary="target/$TARGET/release/rokade"
          if [[ $RUNNER_OS == Windows ]]; then binary+=.exe; fi
          mkdir "$name" out
          "$binary" bench | tail -n 1 | cut -d ' ' -f 1 > "out/$TARGET.bench"
          cp -r "$binary" engine.toml LICENSE README.md CHANGELOG.md docs "$name"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "out/$name.zip" "$name"
          else
            tar czf "out/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: out

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that all platforms search alike
        run: test "$(sort -u ./*.bench | wc -l)" -eq 1
      - run: gh release create "$GITHUB_REF_NAME" rokade-* --repo "$GITHUB_REPOSITORY" --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
