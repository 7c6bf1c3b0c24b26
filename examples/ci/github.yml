# Save as .github/workflows/mutation.yml. A pull request is judged by its own changes, and main as a whole.
name: Mutation tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # --since needs the merge base
      - uses: actions/setup-node@v5
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      # The hash keeps an older cache from overwriting snapshots that you commit.
      - uses: actions/cache/restore@v4
        with:
          path: |
            .allele/snapshots
            .allele/out/grounds
            .allele/out/report.json
          key: allele-${{ hashFiles('.allele/snapshots/**') }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: allele-${{ hashFiles('.allele/snapshots/**') }}-
      # A shard fails only if its tests do. The score is the gate's business.
      - run: >-
          npx allele --shard "$SHARD/$SHARDS" ${BASE:+--since "$BASE"} --threshold 0
          --format "text,json:.allele/out/shards/$SHARD.json"
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
          BASE: ${{ github.base_ref && format('origin/{0}', github.base_ref) }}
      - uses: actions/upload-artifact@v4
        with:
          name: allele-shard-${{ matrix.shard }}
          path: .allele/out/shards
          include-hidden-files: true
          overwrite: true

  # Make this job a required check.
  gate:
    needs: shard
    if: ${{ !cancelled() }} # a skipped check would count as passed
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: |
            .allele/snapshots
            .allele/out/grounds
            .allele/out/report.json
          key: allele-${{ hashFiles('.allele/snapshots/**') }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: allele-${{ hashFiles('.allele/snapshots/**') }}-
      - uses: actions/download-artifact@v5
        with:
          pattern: allele-shard-*
          path: .allele/out/shards
      - run: npx allele merge .allele/out/shards --threshold 80 --format "text,github,markdown:$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: |
            .allele/snapshots
            .allele/out/grounds
            .allele/out/report.json
          key: ${{ steps.cache.outputs.cache-primary-key }}
