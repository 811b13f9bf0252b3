# A short hunt for each pull request, and a long one in shards each night. docs/ci.md says how to
# turn it on your own compiler.
name: fuzz

on:
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: fuzz-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  MISFOLD: ./run
  TARGET: rewrite
  # Case files and findings to replay. The causes of those that fail turn no job red.
  KNOWN: corpus/seeds

jobs:
  pull-request:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - name: Restore the corpus
        uses: actions/cache/restore@v6
        with:
          path: fuzz-corpus
          key: fuzz-corpus-${{ github.run_id }}
          restore-keys: fuzz-corpus-
      - name: Replay the known cases
        run: |
          "$MISFOLD" regress "$KNOWN" --target "$TARGET" --junit regress.xml
      - name: Hunt
        run: |
          mkdir -p fuzz-corpus
          "$MISFOLD" fuzz --target "$TARGET" --corpus fuzz-corpus --known "$KNOWN" --out findings \
            --seed "$GITHUB_RUN_ID" --time 120 --deadline 300 --case-timeout 20 --min-conclusive 0.5
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: findings
          path: |
            findings
            regress.xml

  shard:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v7
      - name: Restore the corpus
        uses: actions/cache/restore@v6
        with:
          path: fuzz-corpus
          key: fuzz-corpus-${{ github.run_id }}
          restore-keys: fuzz-corpus-
      # A shard is red only if it could not do its share. The merge answers for the findings.
      - name: Hunt
        run: |
          mkdir -p fuzz-corpus
          "$MISFOLD" fuzz --target "$TARGET" --corpus fuzz-corpus --known "$KNOWN" --out findings \
            --seed "$GITHUB_RUN_ID" --shard "$SHARD/$SHARDS" --time 2400 --deadline 3000 \
            --min-conclusive 0.5 --fail-on none
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: |
            findings
            fuzz-corpus
          overwrite: true
          retention-days: 3

  merge:
    needs: shard
    if: ${{ !cancelled() && needs.shard.result != 'skipped' }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Join the corpora
        run: |
          mkdir -p fuzz-corpus
          cp -R shards/*/fuzz-corpus/. fuzz-corpus
          "$MISFOLD" corpus minimize fuzz-corpus --target "$TARGET"
      - name: Save the corpus
        uses: actions/cache/save@v6
        with:
          path: fuzz-corpus
          key: fuzz-corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Join the findings
        if: ${{ !cancelled() }}
        run: |
          "$MISFOLD" merge shards/*/findings --out findings --fail-on miscompile,crash,timeout
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: findings
          path: findings
          overwrite: true
