# `quarto render` and `quarto preview` run `build`, which checks the results and writes _site. docs/design.md says why.
project:
  type: website
  # Quarto empties this folder before the checks can run, so it holds a copy of _site and never the only one.
  output-dir: _site-preview
  pre-render: reports/shared/quarto/hooks.py build
  post-render: reports/shared/quarto/hooks.py copy
  render:
    - index.qmd
    - reports/**/*.qmd
  # So that the preview follows styles, macros and learners' code as well as pages.
  resources:
    - reports/

website:
  # Set this to the published address, and sheets print a short link and a QR code.
  site-url: ""
  search: false

engine: markdown
format:
  html:
    minimal: true
    theme: none
    filters:
      - at: pre-ast
        path: reports/shared/quarto/blank.lua
