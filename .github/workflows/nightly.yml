name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      hunt:
        description: Minutes to hunt afterwards. Only a private repository shows what a hunt finds.
        default: "0"

permissions:
  contents: read

# Two nights at once would each start from the same baseline.
concurrency: nightly

jobs:
  nightly:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    env:
      # A crash that upstream has not fixed must not be published. A public repository's logs, summaries and
      # artifacts are open to all, and any pull request can read its caches.
      PRIVATE: ${{ github.event.repository.private == true }}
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
      # The history has nothing of a crash but its id.
      - name: Fetch the history
        uses: actions/cache/restore@v5
        with:
          path: baseline-history.sqlite
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      # A new build is compared with the last, which its repository no longer has.
      - name: Fetch the images
        uses: actions/cache/restore@v5
        with:
          path: images.tar
          key: images-
          restore-keys: images-
      - name: Load the images
        run: '[ ! -e images.tar ] || { docker load --quiet --input images.tar && rm images.tar; }'

      - run: make install
      - name: Read upstream's notes
        continue-on-error: true
        run: for name in htcondor slurm; do .venv/bin/batchlab index --scheduler "$name"; done
      - name: Run the catalog on today's releases
        env:
          HUNT: ${{ inputs.hunt || '0' }}
          BATCHLAB_NOTIFY: ${{ secrets.BATCHLAB_NOTIFY }}
        run: |
          night=(.venv/bin/batchlab nightly --baseline baseline.json --hunt "$HUNT")
          [ ! -e accepted.yaml ] || night+=(--accepted accepted.yaml)
          if [ "$PRIVATE" = true ]; then
            exec "${night[@]}" --markdown "$GITHUB_STEP_SUMMARY"
          fi
          status=0
          "${night[@]}" >night.txt 2>night.log || status=$?
          grep -oE '^(PASSED|FAILED|INCONCLUSIVE): .*|\b(regression|failure|untested|crash|broken|lost|changed)-[0-9a-f]{8}\b' night.txt |
            tee -a "$GITHUB_STEP_SUMMARY"
          exit "$status"

      - name: Take the details of failures out of a public baseline
        id: baseline
        if: ${{ always() && hashFiles('baseline.json') != '' }}
        run: |
          [ "$PRIVATE" = true ] || sed -i '/^ *"detail": /d' baseline.json
      - name: Keep the baseline
        if: ${{ always() && steps.baseline.outcome == 'success' }}
        uses: actions/cache/save@v5
        with:
          path: baseline.json
          key: baseline-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Keep the history
        if: ${{ always() && hashFiles('baseline-history.sqlite') != '' }}
        uses: actions/cache/save@v5
        with:
          path: baseline-history.sqlite
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
      - name: Pack the images
        id: images
        if: ${{ always() }}
        run: |
          docker images --filter 'reference=batchlab/*' --filter reference=batchlab-kept \
            --format '{{.Repository}}:{{.Tag}} {{.ID}}' | sort > images.txt
          cut -d ' ' -f 1 images.txt | xargs docker save --output images.tar
      - name: Keep the images
        if: ${{ always() && steps.images.outcome == 'success' }}
        uses: actions/cache/save@v5
        with:
          path: images.tar
          key: images-${{ hashFiles('images.txt') }}

      # One file, since an artifact refuses some characters that the names of logs may have.
      - name: Pack the evidence
        if: ${{ always() && env.PRIVATE == 'true' }}
        run: mkdir -p runs && tar -czf evidence.tar.gz runs
      - uses: actions/upload-artifact@v6
        if: ${{ always() && env.PRIVATE == 'true' }}
        with:
          name: evidence-${{ github.run_attempt }}
          path: |
            evidence.tar.gz
            runs/*/report.html
            runs/*/junit.xml
          retention-days: 30
