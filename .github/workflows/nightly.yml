name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      hunt:
        description: Minutes to hunt afterwards. Its findings go into the summary, so use this on private repositories only.
        default: "0"

permissions:
  contents: read

# Two nights at once would each start from the same baseline.
concurrency: nightly

jobs:
  nightly:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      # A cache entry cannot be changed, so each night saves a new one, and the newest is restored.
      - name: Fetch the baseline
        uses: actions/cache/restore@v5
        with:
          path: baseline.json
          key: baseline-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: baseline-

      - run: make install
      - name: Run the catalog on today's releases
        env:
          HUNT: ${{ inputs.hunt || '0' }}
        run: .venv/bin/batchlab nightly --baseline baseline.json --hunt "$HUNT" --markdown "$GITHUB_STEP_SUMMARY"

      - name: Keep the baseline
        if: ${{ !cancelled() && hashFiles('baseline.json') != '' }}
        uses: actions/cache/save@v5
        with:
          path: baseline.json
          key: baseline-${{ github.run_id }}-${{ github.run_attempt }}

      # One file, since an artifact refuses some characters that the names of logs may have.
      - name: Pack the evidence
        if: ${{ always() }}
        run: mkdir -p runs && tar -czf evidence.tar.gz runs
      - uses: actions/upload-artifact@v6
        if: ${{ always() }}
        with:
          name: evidence-${{ github.run_attempt }}
          path: |
            evidence.tar.gz
            runs/*/report.html
            runs/*/junit.xml
          retention-days: 30
