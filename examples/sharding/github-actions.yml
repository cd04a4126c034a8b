# Runs uiproof in four shards and gates the whole. Copy it to .github/workflows/.
name: uiproof

on: pull_request

permissions:
  contents: read

env:
  # Pin a tag or a commit: merge refuses shards from different versions.
  UIPROOF_VERSION: main

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - run: go install "github.com/uiproof/uiproof/cmd/uiproof@$UIPROOF_VERSION"

      # Exit codes 1 and 2 are results, and the merge job decides what they come to.
      - run: uiproof run --shard "$SHARD" --out "$RUNNER_TEMP/shard" || [ $? -le 2 ]
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }} # only for a live generator or a judge

      - uses: actions/upload-artifact@v7
        with:
          name: uiproof-shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard
          overwrite: true
          retention-days: 1

  # Make this the required check. It runs even if a shard broke, since a skipped check counts as passed.
  merge:
    needs: shard
    if: ${{ always() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - run: go install "github.com/uiproof/uiproof/cmd/uiproof@$UIPROOF_VERSION"

      - uses: actions/download-artifact@v8
        with:
          pattern: uiproof-shard-*
          path: shards

      - run: uiproof merge shards/* --out results

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: uiproof-results
          path: results
          overwrite: true
