-- A variant as Typst source, which calls the functions in paper.typ. Pandoc's writer is slow to start, so it runs once.
local stringify = pandoc.utils.stringify

local function quoted(text)
  return '"' .. text:gsub('[\\"]', "\\%0"):gsub("\n", "\\n") .. '"'
end

local function typst(text, ...)
  return pandoc.RawBlock("typst", text:format(...))
end

local function inline(text, ...)
  return pandoc.RawInline("typst", text:format(...))
end

local function called(call, blocks)
  return pandoc.Blocks({ typst("#%s[", call) }) .. pandoc.Blocks(blocks) .. { typst("]") }
end

-- A call whose last arguments are pieces of text. `#none;` stops a piece that opens with "- " from becoming a list.
local function called_with(opening, pieces)
  local line = pandoc.Inlines({ inline("#%s", opening) })
  for _, piece in ipairs(pieces) do
    line:insert(inline("[#none;"))
    line:extend(piece)
    line:insert(inline("], "))
  end
  line:insert(inline(");"))
  return line
end

local function image(source, alt)
  return ("image.with(%s, alt: %s)"):format(quoted("/" .. source), quoted(stringify(alt)))
end

local function is_room_to_write(inlines)
  return #inlines == 0 or #inlines == 1 and inlines[1].t == "RawInline" and inlines[1].text:match("^#blank")
end

local function longest_word(so_far, inlines)
  for word in stringify(inlines):gmatch("[^ -]+%-?") do
    so_far = utf8.len(word) > utf8.len(so_far) and word or so_far
  end
  return so_far
end

local function as_table(block)
  local longest, cells = {}, {}
  for _, row in ipairs(block.head.rows .. block.bodies[1].body) do
    for place, cell in ipairs(row.cells) do
      local inlines = pandoc.utils.blocks_to_inlines(cell.contents, { pandoc.LineBreak() })
      longest[place] = longest_word(longest[place] or "", inlines)
      table.insert(cells, is_room_to_write(inlines) and { inline("#empty-cell") } or inlines)
    end
  end
  local columns = block.colspecs:map(function(column, place)
    local side = ({ AlignRight = "right", AlignCenter = "center" })[column[1]] or "left"
    return ("(share: %s, side: %s, longest: %s),"):format(column[2] or 1 / #longest, side, quoted(longest[place]))
  end)
  return pandoc.Plain(called_with(("data-table((%s), %s, "):format(table.concat(columns), #block.head.rows > 0), cells))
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
  function divs.choices(div)
    return pandoc.Plain(called_with("choices(", div.content[1].content:map(function(item)
      return pandoc.utils.blocks_to_inlines(item)
    end)))
  end
  function divs.chart(div)
    return typst("#chart(%s)", image(div.attributes.stem .. ".svg", div.content))
  end
  function divs.cards(div)
    return called("cards", div.content)
  end
  function divs.card(div)
    local top = div.attributes
    return called(("card(%s, %s, %s)"):format(quoted(top.letter), quoted(top.title), quoted(top.corner)), div.content)
  end
  function divs.clue(div)
    local clue = div.attributes
    if not clue.shaded then
      return called(("portrait(%s)"):format(image(clue.picture, clue.alt)), div.content)
    end
    local words = pandoc.utils.blocks_to_inlines(div.content)
    local figure = { words:remove(1) }
    local opening = ("clue(%s, %s, %s, "):format(quoted("/" .. clue.icon), clue.shaded, quoted(clue.alt))
    return pandoc.Plain(called_with(opening, { figure, words }))
  end
  return divs
end

local function for_pupils(title)
  local divs = shared_divs()
  function divs.sheet(div)
    local about = div.attributes
    local content = div.content:walk({
      Header = function(header)
        header.level = math.max(2, header.level - 1)
        return header
      end,
    })
    local kind = div.classes:find("cut-out") or div.classes:find("uncut") or "written"
    local names = table.concat(pandoc.List({ about.title, title, about.objective, kind }):map(quoted), ", ")
    local code = about.address and image("figures/pupil-page.svg", "A QR code for the pupil page")
    local link = code and ("(address: %s, code: %s)"):format(quoted(about.address), code) or "none"
    return called(("sheet(%s, %s, %s, %s)"):format(names, link, about.sides, div.classes:includes("optional")), content)
  end
  function divs.answer(div)
    local lines, space = div.attributes.lines, div.attributes.space
    return lines and typst("#ruled(%s)", lines) or space and typst("#drawing-space(%smm)", space) or {}
  end
  divs["next-side"] = function()
    return typst("#next-side")
  end
  local function blank(span)
    return inline("#blank(%s);", span.attributes.width or "3")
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
    return called_with("filled(", { span.content })
  end
  return divs, filled
end

return function(doc, variant)
  local meta = doc.meta
  local divs, answer_span = (variant.audience == "pupil" and for_pupils or for_teachers)(stringify(meta.title))
  local blocks = doc.blocks:walk({
    Span = function(span)
      return span.classes:includes("answer") and answer_span(span) or span.content
    end,
    Image = function(picture)
      return inline("#picture(%s, %s, %s);", quoted("/" .. picture.src), quoted(stringify(picture.caption)), picture.attributes.width or "100%")
    end,
    Table = as_table,
    CodeBlock = function(block)
      return typst("#listing(%s, %s)", quoted(block.text), block.classes[1] == "python")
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
  local names = pandoc.List({ meta.title, meta.running, meta.mark, meta.credit }):map(stringify):map(quoted)
  blocks:insert(1, pandoc.Plain(called_with(("show: pack.with(%s, "):format(table.concat(names, ", ")), { meta.footnote })))
  return '#import "/paper.typ": *\n' .. pandoc.write(pandoc.Pandoc(blocks), "typst", { wrap_text = "none" })
end
