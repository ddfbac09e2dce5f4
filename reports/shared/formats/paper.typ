// A4 packs, in black and white. paper.lua calls these functions.
#let rule = 0.6pt + luma(90)
#let small = 10pt

#let pack(audience, title, running, mark, footnote, large-print, body) = {
  let label = if audience == "pupil" { "Pupil pack" } else { "Teacher pack" }
  set document(title: title + " (" + lower(label) + ")", author: "Census Classroom", date: none)
  set text(font: "Source Sans Pro", size: if large-print and audience == "pupil" { 14pt } else { 12pt }, lang: "en", region: "gb")
  set par(leading: 0.65em, spacing: if audience == "pupil" { 1em } else { 0.85em })
  show table: set par(leading: 0.45em)
  set list(spacing: 0.7em)
  set enum(spacing: 0.7em)
  set raw(theme: none)
  show raw: set text(size: 1.1em)
  // The text face has no large dot to go with its square and triangle.
  show regex("[■▲●]"): set text(font: "DejaVu Sans Mono", size: 1.2em)
  show heading: set block(above: 1.1em, below: 0.6em)
  show heading.where(level: 1): set text(size: 21pt)
  set page(
    paper: "a4",
    margin: (x: 15mm, top: 20mm, bottom: 29mm),
    header: text(size: small, grid(columns: (1fr, auto), column-gutter: 4mm, running, strong(label))),
    footer-descent: 3mm,
    footer: context {
      set text(size: 8pt)
      set par(spacing: 0.6em, leading: 0.4em)
      // A tagged PDF may not have a link in its furniture.
      show link: it => it.body
      line(length: 100%, stroke: rule)
      footnote
      parbreak()
      text(size: small)[Census Classroom · #mark #h(1fr) Page #counter(page).display("1 of 1", both: true)]
    },
  )
  if audience == "teacher" { heading(level: 1, title) }
  body
}

// A sheet that spills would ruin the print list and double-sided copying, so it fails the build.
#let sheet(title, sides, named, body) = {
  pagebreak(weak: true)
  [#metadata(title) <sheet-start>]
  if named {
    grid(columns: (1fr, auto), align: bottom, column-gutter: 4mm, heading(level: 1, title), [Name: #box(width: 52mm, stroke: (bottom: rule))])
  } else {
    heading(level: 1, title)
  }
  body
  context {
    let used = here().page() - query(selector(<sheet-start>).before(here())).last().location().page() + 1
    assert(used == sides, message: title + " takes " + str(used) + " sides, not " + str(sides))
  }
}

#let question(number, marks, body) = block(breakable: false, above: 1.4em, grid(
  columns: (1.7em, 1fr),
  strong[#number.],
  {
    body
    if marks != none { block(above: 0.5em, width: 100%, align(right)[\[#marks #if marks == 1 [mark] else [marks]\]]) }
  },
))
#let ruled(count) = block(above: 0pt, stack(..range(count).map(_ => block(width: 100%, height: 2em, stroke: (bottom: rule)))))
#let drawing-space(height) = block(width: 100%, height: height, stroke: rule, radius: 4pt)
#let blank(width) = box(width: width * 1em, height: 0.8em, baseline: 0.15em, stroke: (bottom: rule))
#let empty-cell = box(height: 1.25em)
#let filled(body) = strong(underline(offset: 2pt, body))
#let answer(body) = block(width: 100%, stroke: (left: 2.5pt), inset: (left: 8pt, y: 3pt), body)

#let boxed(body, ..style) = block(width: 100%, stroke: rule, inset: 8pt, radius: 4pt, breakable: false, ..style, body)
#let words(body) = boxed({ set par(spacing: 0.65em); body })
#let note(body) = boxed(sticky: true, body)
#let facts = boxed.with(breakable: true)
#let lead-in(body) = block(sticky: true, body)
#let say(body) = block(width: 100%, stroke: (left: (thickness: 1.5pt, dash: "dotted")), inset: (left: 8pt, y: 3pt))[*Say:* #emph(body)]

#let exhibit(body) = block(breakable: false, width: 100%, body)
#let caption(body) = block(sticky: true, below: 0.5em, strong(body))
#let source(body) = block(above: 0.5em, text(size: 9pt, body))
#let chart(data, alt) = block(above: 0.4em, image(data, alt: alt, width: 100%))

#let data-table(widths, aligns, ..cells) = {
  let cells = cells.pos()
  table(
    columns: widths,
    align: aligns.map(side => side + horizon),
    stroke: rule,
    inset: (x: 4pt, y: 5pt),
    table.header(..cells.slice(0, widths.len()).map(strong)),
    ..cells.slice(widths.len()).map(cell => table.cell(breakable: false, cell)),
  )
}

#let listing(source, numbered) = {
  show raw: set text(size: 12pt)
  show raw.line: it => if numbered { box(width: 7mm, text(font: "Source Sans Pro", str(it.number))) + it.body } else { it }
  set par(leading: 0.42em)
  block(breakable: false, raw(source, block: true))
}

// Eight cards to a side, edge to edge, so that every cut is straight.
#let card-size = (width: 90mm, height: 57mm)
#let card-inset = 3mm
#let cards(body) = {
  let each = body.children.filter(child => child.func() == metadata).map(child => child.value)
  grid(columns: (card-size.width,) * 2, rows: card-size.height, inset: card-inset, stroke: (thickness: 0.7pt, dash: "dashed"), ..each)
}
#let card-top(letter, title, corner) = grid(
  columns: (auto, 1fr, auto),
  column-gutter: 2.5mm,
  align: horizon,
  box(width: 8mm, height: 8mm, radius: 4mm, stroke: 1.2pt, align(center + horizon, strong(letter))),
  strong(title),
  corner,
)
#let card(letter, title, corner, body) = metadata(context {
  let body = {
    set block(spacing: 1.5mm)
    set par(leading: 0.4em)
    card-top(letter, title, corner)
    body
  }
  let height = measure(body, width: card-size.width - 2 * card-inset).height
  assert(height <= card-size.height - 2 * card-inset, message: "a card is too full")
  body
})
#let beside(data, alt, height, body) = grid(columns: (auto, 1fr), column-gutter: 3mm, align: horizon, image(data, alt: alt, height: height), body)
#let only-clue(data, alt, body) = beside(data, alt, 20mm, { show strong: set text(size: 24pt); body })
#let clue(data, alt, body) = beside(data, alt, 12mm, { show strong: set text(size: 18pt); body })
#let portrait(data, alt, body) = beside(data, alt, 36mm, { set par(leading: 0.8em); body })
#let card-foot(body) = block(width: 100%, stroke: 1.2pt, radius: 3pt, inset: 2.2mm, body)
