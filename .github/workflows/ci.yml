# Tests each push, and attaches the downloads to the release of a tag such as v0.2.0.
name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The cross builds take their libraries from Debian 12's sources.
    container: debian:12
    timeout-minutes: 120
    steps:
      - name: Install what the checkout and the set-up need
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Test, and build the downloads
        run: |
          git config --global --add safe.directory '*'
          .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          if-no-files-found: error
          path: |
            build/dist/SHA256SUMS
            build/dist/THIRD-PARTY-LICENSES.txt
            build/dist/unprefab-*-linux-x86_64
            build/dist/*manylinux*.whl
            build/dist/*.zip
            build/dist/*.deb

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - name: Attach the downloads
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload --clobber "$GITHUB_REF_NAME" ./*
