name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag names this version
        run: test "v$(php php/bin/devmcp --version | cut -d' ' -f2)" = "$GITHUB_REF_NAME"
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /home/runner/.local/bin/micromamba
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-linux
          path: .build/release-libraries/*
          include-hidden-files: true

  macos:
    runs-on: macos-14
    steps:
      - uses: actions/checkout@v4
      - name: Build the libraries
        run: |
          mkdir libraries
          for processor in aarch64 x86_64; do
            rustup target add "$processor-apple-darwin"
            cargo rustc --lib --crate-type cdylib --profile dist --locked --target "$processor-apple-darwin"
            cp "target/$processor-apple-darwin/dist/libdevmcp.dylib" "libraries/devmcp-${GITHUB_REF_NAME#v}-darwin-$processor.dylib"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-macos
          path: libraries/*

  publish:
    needs: [tests, linux, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: libraries-*
          merge-multiple: true
          path: libraries
      - run: scripts/release archives libraries
      - name: Check that the TER zip is under 20 MB
        run: test "$(stat --format=%s archives/devmcp_*.zip)" -lt 20000000
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.DISTRIBUTION_REPOSITORY }}
          ssh-key: ${{ secrets.DISTRIBUTION_KEY }}
          path: distribution
      - name: Push the sources and libraries to the repository that Composer tracks
        working-directory: distribution
        env:
          DISTRIBUTION: ${{ vars.DISTRIBUTION_REPOSITORY }}
        run: |
          test -n "$DISTRIBUTION" && test "$DISTRIBUTION" != "$GITHUB_REPOSITORY" || exit 1
          git rm -r --quiet --ignore-unmatch .
          unzip -q ../archives/typo3-dev-mcp-*.zip
          git add --all
          git -c user.name='github-actions[bot]' -c user.email='github-actions[bot]@users.noreply.github.com' commit --message "Release $GITHUB_REF_NAME"
          git tag "$GITHUB_REF_NAME"
          git push origin HEAD "$GITHUB_REF_NAME"
      - name: Attach the archives to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes archives/*.zip
