-- A variant as Typst source, which calls the functions in paper.typ.
local stringify = pandoc.utils.stringify

local function quoted(text)
  return '"' .. text:gsub('[\\"]', "\\%0") .. '"'
end

local function typst(text, ...)
  return pandoc.RawBlock("typst", text:format(...))
end

local function called(call, blocks)
  return pandoc.Blocks({ typst("#%s[", call) }) .. pandoc.Blocks(blocks) .. { typst("]") }
end

local function markup(content)
  local blocks = pandoc.utils.type(content) == "Blocks" and content or pandoc.Blocks({ pandoc.Plain(content) })
  return "[" .. pandoc.write(pandoc.Pandoc(blocks), "typst", { wrap_text = "none" }):gsub("%s+$", "") .. "]"
end

local function image(source, alt)
  return ("%s, %s"):format(("read(%s, encoding: none)"):format(quoted(source)), quoted(stringify(alt)))
end

local function as_table(block)
  local widths, aligns, cells = {}, {}, {}
  for _, column in ipairs(block.colspecs) do
    table.insert(widths, (column[2] or 1) .. "fr")
    table.insert(aligns, ({ AlignRight = "right", AlignCenter = "center" })[column[1]] or "left")
  end
  for _, row in ipairs(block.head.rows .. block.bodies[1].body) do
    for _, cell in ipairs(row.cells) do
      table.insert(cells, (markup(cell.contents):gsub("^%[#blank%(%d+%);%]$", "empty-cell")))
    end
  end
  return typst("#data-table((%s,), (%s,), %s)", table.concat(widths, ", "), table.concat(aligns, ", "), table.concat(cells, ", "))
end

local function shared_divs()
  local divs = {}
  for _, name in ipairs({ "exhibit", "caption", "source", "words", "say", "note", "facts", "card-foot" }) do
    divs[name] = function(div)
      return called(name, div.content)
    end
  end
  function divs.question(div)
    return called(("question(%s, %s)"):format(div.attributes.number, div.attributes.marks or "none"), div.content)
  end
  function divs.chart(div)
    return typst("#chart(%s)", image(div.attributes.stem .. ".svg", div.content))
  end
  function divs.card(div)
    local top = div.attributes
    return called(("card(%s, %s, %s)"):format(quoted(top.letter), quoted(top.title), quoted(top.corner)), div.content)
  end
  function divs.clue(div)
    return called(("%s(%s)"):format(div.classes[2] or "clue", image(div.attributes.picture, div.attributes.alt)), div.content)
  end
  return divs
end

local function for_pupils()
  local divs = shared_divs()
  function divs.sheet(div)
    local content = div.content:walk({
      Header = function(header)
        header.level = header.level - 1
        return header
      end,
    })
    local named = not div.classes:includes("cut-out")
    return called(("sheet(%s, %s, %s)"):format(quoted(div.attributes.title), div.attributes.sides, named), content)
  end
  function divs.answer(div)
    local lines, space = div.attributes.lines, div.attributes.space
    return lines and typst("#ruled(%s)", lines) or space and typst("#drawing-space(%smm)", space) or {}
  end
  function divs.cards(div)
    return called("cards", div.content)
  end
  divs["next-side"] = function()
    return typst("#pagebreak()")
  end
  local function blank(span)
    return pandoc.RawInline("typst", ("#blank(%s);"):format(span.attributes.width or "3"))
  end
  return divs, blank
end

local function for_teachers()
  local divs = shared_divs()
  function divs.sheet(div)
    local prefix = div.attributes.marks and "Mark scheme: " or "Key: "
    local blocks = pandoc.Blocks({ pandoc.Header(2, prefix .. div.attributes.title) })
    for _, block in ipairs(div.content) do
      blocks:extend(block.t == "Para" and called("lead-in", { block }) or { block })
    end
    return blocks
  end
  function divs.answer(div)
    return called("answer", div.content)
  end
  local function filled(span)
    return pandoc.RawInline("typst", "#filled" .. markup(span.content) .. ";")
  end
  return divs, filled
end

return function(doc, variant)
  local divs, answer_span = (variant.audience == "pupil" and for_pupils or for_teachers)()
  local blocks = doc.blocks:walk({
    Span = function(span)
      if span.classes:includes("answer") then
        return answer_span(span)
      end
    end,
    Table = as_table,
    CodeBlock = function(block)
      return typst("#listing(%s, %s)", quoted(block.text):gsub("\n", "\\n"), block.classes[1] == "python")
    end,
    Header = function(header)
      header.identifier = ""
      return header
    end,
    Div = function(div)
      local handler = divs[div.classes[1]]
      return handler and handler(div) or div.content
    end,
  })
  local meta = doc.meta
  local opening = ('#import "/paper.typ": *\n#show: pack.with(%s, %s, %s, %s, %s, %s)\n'):format(
    quoted(variant.audience),
    quoted(stringify(meta.title)),
    quoted(stringify(meta.running)),
    quoted(stringify(meta.mark)),
    markup(meta.footnote),
    meta["large-print"] == true
  )
  return opening .. pandoc.write(pandoc.Pandoc(blocks), "typst", { wrap_text = "none" })
end
