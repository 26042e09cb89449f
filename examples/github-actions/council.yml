# Copy to .github/workflows/. docs/ci.md explains the variables, the secrets and the exit codes.
name: Council

on:
  pull_request:
    # A label or an edit starts a run that takes in a maintainer's comment, and buys no answer.
    types: [opened, reopened, synchronize, edited, labeled, unlabeled]

permissions:
  contents: read

# Runs take turns, so that each follows the one before.
concurrency:
  group: council-${{ github.event.pull_request.number }}

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      actions: read # For the last run's artifact.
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

      # It reads the title and the body from the event's file, so no shell sees them.
      - name: Restore the last sitting
        id: prepare
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          follows=$(councild github prepare "$RUNNER_TEMP/question.md")
          echo "follows=$follows" >> "$GITHUB_OUTPUT"

      - name: Review the change
        id: review
        env:
          FOLLOWS: ${{ steps.prepare.outputs.follows }}
          BASE: ${{ github.base_ref }}
          RUNTIMES: ${{ vars.COUNCILD_RUNTIMES }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          status=0
          councild review --diff "origin/$BASE" --fail-on concerns --max-cost 2 \
            --use "${RUNTIMES:?Set the repository variable COUNCILD_RUNTIMES}" \
            --follows "$FOLLOWS" --question - < "$RUNNER_TEMP/question.md" \
            --json > "$RUNNER_TEMP/council.json" || status=$?
          test -s "$RUNNER_TEMP/council.json" || exit 2
          session=$(jq -r .review_id "$RUNNER_TEMP/council.json")
          councild show "$session" --format markdown >> "$GITHUB_STEP_SUMMARY"
          # Code scanning ignores `suppressions`, and would keep a dismissed finding open.
          councild show "$session" --format sarif \
            | jq '.runs[].results |= map(select(.suppressions | length == 0))' \
            > "$RUNNER_TEMP/council.sarif"
          {
            echo "session=$session"
            echo "status=$status"
            jq -r '"verdict=\(if .revision > 0 then .verdict // "" else "" end)"' "$RUNNER_TEMP/council.json"
          } >> "$GITHUB_OUTPUT"
          exit "$status"

      # Only with a verdict. Without one, the next run follows the sitting before this.
      - name: Keep the sitting
        if: ${{ !cancelled() && steps.review.outputs.verdict != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: council-${{ github.event.pull_request.number }}
          path: .council/${{ steps.review.outputs.session }}
          include-hidden-files: true
          if-no-files-found: error
          overwrite: true

      # The job is not skipped for Dependabot, since a skipped check counts as passed.
      - name: Say where Dependabot's keys go
        if: ${{ failure() && github.actor == 'dependabot[bot]' && steps.review.outputs.status != '1' }}
        run: echo "::error::Dependabot gets no Actions secrets. Add the API keys as Dependabot secrets too."

      - name: Comment
        if: ${{ !cancelled() && steps.review.outputs.status != '' }}
        env:
          GITHUB_TOKEN: ${{ github.token }}
          SESSION: ${{ steps.review.outputs.session }}
        run: councild github comment "$SESSION"

      # Only with a verdict: an empty upload would close the alerts of the push before.
      - name: Upload to code scanning
        if: ${{ !cancelled() && steps.review.outputs.verdict != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ runner.temp }}/council.sarif
          category: councild
