# Pages are Jinja templates. `census-classroom build` fills them from the result tables, then runs Quarto on the copies.
project:
  type: website
  output-dir: _site
  render:
    - index.qmd
    - reports/**/*.qmd
    - "!reports/shared/"

website:
  search: false

lang: en-GB
engine: markdown
from: markdown-implicit_figures

format:
  html:
    # Quarto's themes and scripts call other hosts, or fail in a site opened from a folder.
    minimal: true
    theme: none
    template: reports/shared/web/page.html
    html-math-method: plain
    syntax-highlighting: none
    code-copy: false
    tbl-colwidths: false
    section-divs: false
    filters:
      - at: pre-ast
        path: reports/shared/web/web.lua
