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

env:
  GH_TOKEN: ${{ github.token }}

jobs:
  publish:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 240
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Keep counts and results between runs
        uses: actions/cache@v4
        with:
          path: |
            data/cache/counts
            data/cache/results
          key: counts-${{ hashFiles('data/accepted/editions.json') }}
      - run: python run.py test
      - run: gh auth setup-git
      - run: python run.py publish --all-places

  look-for-revisions:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      issues: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python run.py refresh
      - name: Ask a maintainer to review any change
        if: hashFiles('data/candidate/report.md') != ''
        env:
          TITLE: The census counts have changed
        run: |
          if [ -z "$(gh issue list --search "in:title \"$TITLE\"" --json number --jq '.[].number')" ]; then
            gh issue create --title "$TITLE" --body-file data/candidate/report.md
          fi
