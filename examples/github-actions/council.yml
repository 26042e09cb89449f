# Copy to .github/workflows/. docs/ci.md explains the variables, the secrets and the exit codes.
name: Council

on: pull_request

permissions:
  contents: read

concurrency:
  group: council-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      actions: read # The upload needs it in a private repository.
      contents: read
      pull-requests: write
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The diff starts at the merge base.
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Install councild
        env:
          COUNCILD_GIT_URL: ${{ vars.COUNCILD_GIT_URL }}
        run: pip install "git+${COUNCILD_GIT_URL:?Set this repository variable}"

      - name: Review the change
        id: review
        env:
          BASE: ${{ github.base_ref }}
          RUNTIMES: ${{ vars.COUNCILD_RUNTIMES }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          status=0
          councild review --diff "origin/$BASE" --fail-on concerns --max-cost 2 \
            --use "${RUNTIMES:?Set the repository variable COUNCILD_RUNTIMES}" \
            --json > "$RUNNER_TEMP/council.json" || status=$?
          test -s "$RUNNER_TEMP/council.json" || exit 2
          session=$(python -I -c 'import json, sys; print(json.load(sys.stdin)["review_id"])' \
            < "$RUNNER_TEMP/council.json")
          councild show "$session" --format markdown > "$RUNNER_TEMP/council.md"
          councild show "$session" --format sarif > "$RUNNER_TEMP/council.sarif"
          echo "status=$status" >> "$GITHUB_OUTPUT"
          exit "$status"

      # The job is not skipped for Dependabot, since a skipped check counts as passed.
      - name: Say where Dependabot's keys go
        if: ${{ failure() && github.actor == 'dependabot[bot]' && steps.review.outputs.status != '1' }}
        run: echo "::error::Dependabot gets no Actions secrets. Add the API keys as Dependabot secrets too."

      - name: Comment
        if: ${{ !cancelled() && steps.review.outputs.status != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          cat "$RUNNER_TEMP/council.md" >> "$GITHUB_STEP_SUMMARY"
          gh pr comment "$NUMBER" --body-file "$RUNNER_TEMP/council.md"

      # Only with a verdict: an empty upload would close the alerts of the push before.
      - name: Upload to code scanning
        if: ${{ !cancelled() && contains(fromJSON('["0", "1"]'), steps.review.outputs.status) }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/council.sarif
          category: councild
