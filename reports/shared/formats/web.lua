-- A page, or a variant of a lesson, as HTML in page.html.
local template = assert(io.open(pandoc.path.join({ pandoc.path.directory(arg[0]), "formats", "page.html" }), "rb"))
local options = { template = pandoc.template.compile(template:read("a")), wrap_text = "none" }

local function escaped(text)
  return (text:gsub('[&<>"]', { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }))
end

local function html(text, ...)
  return pandoc.RawBlock("html", text:format(...))
end

local function inside(tag, attributes, blocks)
  return pandoc.Blocks({ html("<%s %s>", tag, attributes) }) .. blocks .. { html("</%s>", tag) }
end

local divs = {}

function divs.sheet(div)
  local top = pandoc.Blocks({ pandoc.Header(2, div.attributes.title, { id = div.identifier }) })
  if div.classes:includes("optional") then
    top:insert(html('<p class="optional-sheet notes-only">Optional</p>'))
  end
  if div.attributes.objective ~= "" then
    top:insert(html('<p class="objective">%s</p>', escaped(div.attributes.objective)))
  end
  return inside("section", div.attributes.scrolls and 'class="sheet" tabindex="0" aria-label="Your tasks"' or 'class="sheet"', top .. div.content)
end

function divs.question(div)
  local marks = div.attributes.marks
  if marks then
    div.content:insert(html('<p class="marks">[%s mark%s]</p>', marks, marks == "1" and "" or "s"))
  end
  local number = html('<span class="number">%s</span>', div.attributes.number)
  return pandoc.Div({ number, pandoc.Div(div.content) }, { class = "question" })
end

function divs.answer(div)
  local room = html('<div class="lines" style="--lines: %s"></div>', div.attributes.lines or "0")
  if div.attributes.space then
    room = html('<div class="lines space" style="height: %smm"></div>', div.attributes.space)
  end
  return pandoc.Div({ room, pandoc.Div(div.content, { class = "answer" }) }, { class = "reveal" })
end

divs["pupil-link"] = function()
  return {}
end

function divs.chart(div)
  local stem = div.attributes.stem
  return html(
    '<picture><source media="(max-width: 560px)" srcset="%s-narrow.svg"><img class="chart" src="%s.svg" alt="%s"></picture>',
    stem,
    stem,
    escaped(pandoc.utils.stringify(div.content))
  )
end

function divs.card(div)
  local top = div.attributes
  local line = '<div class="card-top"><p><span class="letter">%s</span> <strong>%s</strong> <span class="corner">%s</span></p></div>'
  div.content:insert(1, html(line, escaped(top.letter), escaped(top.title), escaped(top.corner)))
  return pandoc.Div(div.content, { class = "card" })
end

function divs.clue(div)
  div.content:insert(1, html('<img src="%s" alt="%s">', div.attributes.picture, escaped(div.attributes.alt)))
  return pandoc.Div(div.content, pandoc.Attr("", div.classes))
end

-- A table or listing that is wider than a phone scrolls by itself, and so must be reachable by keyboard.
local function scrolling(block)
  return inside("div", 'class="scroll" tabindex="0"', pandoc.Blocks({ block }))
end

local filter = {
  Div = function(div)
    local handler = divs[div.classes[1]]
    return handler and handler(div)
  end,
  Span = function(span)
    if span.classes:includes("answer") then
      local style = ("--width: %sem"):format(span.attributes.width or 3)
      return pandoc.Span({ pandoc.Span(span.content, { class = "answer" }) }, { class = "blank", style = style })
    end
  end,
  Image = function(image)
    local alt = escaped(pandoc.utils.stringify(image.caption))
    -- Type on a screen is about half as large again as on the sheet that the width was chosen for.
    local width = image.attributes.width and (' style="width: calc(1.5 * %s)"'):format(image.attributes.width) or ""
    return pandoc.RawInline("html", ('<img src="%s" alt="%s"%s>'):format(image.src, alt, width))
  end,
  Table = function(block)
    block.colspecs = block.colspecs:map(function(column)
      return { column[1] }
    end)
    return scrolling(block)
  end,
  CodeBlock = function(block)
    return html('<pre class="%s" tabindex="0"><code>%s</code></pre>', block.classes[1] or "", escaped(block.text))
  end,
}

local function holds_starter(div)
  local found = false
  div:walk({
    CodeBlock = function(block)
      found = found or block.classes:includes("starter")
    end,
  })
  return found
end

-- Beside the editor go the questions of the sheet that prints the program. Quizzes and the rest stay with the teacher.
-- Pupils write on paper, so the room for answers goes, and so do charts to draw on and every link.
local function tasks_only(doc)
  local nothing, kept = {}, false
  local on_paper = pandoc.Emph("(See your sheet.)")
  local trimmed = {
    Div = function(div)
      if div.classes:includes("chart") then
        return pandoc.Para(on_paper)
      end
      return (div.classes:includes("answer") or div.classes:includes("source")) and nothing or nil
    end,
    CodeBlock = function(block)
      return block.classes:includes("starter") and nothing or nil
    end,
    Image = function()
      return on_paper
    end,
    Link = function(link)
      return link.content
    end,
  }
  return doc:walk({
    Div = function(div)
      if div.classes:includes("sheet") then
        if kept or not holds_starter(div) then
          return nothing
        end
        kept, div.attributes.objective, div.attributes.scrolls = true, "", "yes"
        div.content:insert(1, html('<p class="hint">Write your answers on your sheet.</p>'))
        return div:walk(trimmed)
      end
    end,
  })
end

return function(doc, variant)
  doc = variant.audience == "pupil" and tasks_only(doc) or doc
  doc.meta.pagetitle = pandoc.utils.stringify(doc.meta.title)
  return pandoc.write(doc:walk(filter), "html", options)
end
