name: Site

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions: {}

concurrency:
  group: site

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 240
    permissions:
      contents: read
      issues: write
    env:
      GH_TOKEN: ${{ github.token }}
    outputs:
      built: ${{ steps.publish.outcome == 'success' }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # a test opens what an earlier release stored
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/cache/restore@v6
        with:
          path: data/cache
          key: counts-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: counts-

      - name: Compare every district's counts with the accepted ones
        run: python run.py refresh
      - name: Ask a maintainer to accept what has changed
        if: hashFiles('data/candidate/report.md') != ''
        env:
          TITLE: The census counts are not the accepted ones
        run: |
          {
            echo "The site was not published, because Nomis's counts differ from the accepted ones as set out below."
            echo "To publish them, in a clone: run \`python run.py refresh\`, then \`python run.py accept\`,"
            echo "commit the \`data\` folder and push."
            echo
            head -c 60000 data/candidate/report.md # the most that an issue holds
          } > issue.md
          number=$(gh issue list --search "in:title \"$TITLE\"" --json number --jq '.[0].number // empty')
          if [ -n "$number" ]; then
            gh issue edit "$number" --body-file issue.md
          else
            gh issue create --title "$TITLE" --body-file issue.md
          fi

      - name: Test, then make the site from the accepted counts
        id: publish
        if: github.event_name != 'schedule' && hashFiles('data/candidate/report.md') == ''
        run: |
          python run.py test --ignore tests/browser
          python run.py publish --all-places --zip site.zip
      # A push to gh-pages with this job's token would start no Pages build.
      - if: steps.publish.outcome == 'success'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _site

      - name: Keep downloads and results, even after a failure
        if: always()
        uses: actions/cache/save@v6
        with:
          path: data/cache
          key: counts-${{ github.run_id }}-${{ github.run_attempt }}

  deploy:
    needs: build
    if: needs.build.outputs.built == 'true'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
