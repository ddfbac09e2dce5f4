-- The one filter between a lesson and its writers. It numbers the questions, picks what an audience may see, and strips
-- the answers, so that no format can leak them. docs/writing-pages.md describes the classes.
local variants = {}

local HIDDEN = {
  pupil = { teacher = true, say = true },
  teacher = { pupil = true, words = true, ["next-side"] = true, ["cut-out"] = true, uncut = true },
  class = {},
}
-- A div of one of these classes is for the format of the same name.
local ONE_FORMAT = { web = true, slides = true }
-- Never a word, which would label the child who is given the sheet.
local SYMBOLS = { support = "◆", stretch = "✚" }

function variants.fail(message, ...)
  io.stderr:write("Error: " .. message:format(...) .. "\n")
  os.exit(1)
end

function variants.is(element, class)
  return element.classes ~= nil and element.classes:includes(class)
end
local is = variants.is

local function symbol_of(element)
  return SYMBOLS[element.classes:find_if(function(class)
    return SYMBOLS[class] ~= nil
  end)]
end

local function number_questions(sheet, first)
  local number, marks = first, 0
  sheet = sheet:walk({
    Div = function(div)
      if is(div, "question") then
        div.attributes.number = tostring(number)
        number, marks = number + 1, marks + tonumber(div.attributes.marks or 0)
        return div
      end
    end,
  })
  if marks ~= tonumber(sheet.attributes.marks or 0) then
    variants.fail("the questions of %s carry %d marks", sheet.attributes.title, marks)
  end
  return sheet, number
end

local function pages_of(sheet)
  local first = tonumber(sheet.attributes.page)
  local last = first + tonumber(sheet.attributes.sides) - 1
  return first == last and tostring(first) or (first .. " to " .. last)
end

local function print_list(sheets)
  local lines = { "| Pages | Pupil pack sheet | Print? | For a class of 30 |", "|---|-------|----|------------|" }
  for _, sheet in ipairs(sheets) do
    local need = is(sheet, "optional") and "Optional" or "**Essential**"
    table.insert(lines, ("| %s | %s | %s | %s |"):format(pages_of(sheet), sheet.attributes.title, need, sheet.attributes.copies))
  end
  return pandoc.Div(pandoc.read(table.concat(lines, "\n"), "markdown", { columns = 1 }).blocks, { class = "exhibit" })
end

-- "pages 1 to 2 (8 sets), 4 (30)": the copies up to their first stop or comma.
local function print_essentials(sheets)
  local parts = {}
  for _, sheet in ipairs(sheets) do
    if not is(sheet, "optional") then
      table.insert(parts, ("%s (%s)"):format(pages_of(sheet), sheet.attributes.copies:match("^[^.,:;]*")))
    end
  end
  return pandoc.Inlines("pages " .. table.concat(parts, ", "))
end

-- Gives each sheet an identifier, its first page, its objective and its symbol, and each question its number. Also returns the sheets.
function variants.numbered(doc)
  local sheets, question, page = {}, 1, 1
  local objective = pandoc.utils.stringify(doc.meta.objective or "")
  doc.blocks = doc.blocks:map(function(block)
    if is(block, "sheet") then
      block, question = number_questions(block, is(block, "continued") and question or 1)
      block.identifier = block.identifier ~= "" and block.identifier or "sheet-" .. #sheets + 1
      block.attributes.objective = block.attributes.objective or objective
      block.attributes.title = table.concat({ block.attributes.title, symbol_of(block) }, " ")
      block.attributes.page, page = tostring(page), page + tonumber(block.attributes.sides)
      table.insert(sheets, block)
    end
    return block
  end)
  return doc, sheets
end

-- For pupils an answer stays, emptied, because its attributes say how much room to leave.
function variants.seen_by(audience, blocks, format)
  local function kept(element)
    for _, class in ipairs(element.classes) do
      if HIDDEN[audience][class] or (ONE_FORMAT[class] and class ~= format) then
        return {}
      end
    end
    if audience == "pupil" and is(element, "answer") then
      element.content = {}
      return element
    end
    local symbol = element.t == "Span" and symbol_of(element)
    return symbol and pandoc.Str(symbol) or nil
  end
  return pandoc.Blocks(blocks):walk({ Div = kept, Span = kept })
end

function variants.selected(doc, variant)
  local blocks = doc.blocks:filter(function(block)
    return (variant.audience ~= "pupil" or is(block, "sheet")) and (variant.format == "slides" or not is(block, "slides"))
  end)
  return pandoc.Pandoc(variants.seen_by(variant.audience, blocks, variant.format), doc.meta)
end

-- The pupil page's address goes to each sheet that asks for it or lists the starter, or else to the first.
function variants.linked(doc, address)
  local sheets, any = doc.blocks:filter(function(block)
    return is(block, "sheet")
  end), false
  for _, sheet in ipairs(sheets) do
    local function look(element)
      if is(element, "pupil-link") or is(element, "starter") then
        sheet.attributes.address, any = address, true
      end
    end
    sheet:walk({ Div = look, CodeBlock = look })
  end
  if not any then
    sheets[1].attributes.address = address
  end
  return doc
end

function variants.framed(doc, frame, sheets)
  for key, value in pairs(frame.meta) do
    doc.meta[key] = value
  end
  local blocks = frame.blocks:walk({
    Span = function(span)
      return is(span, "print-essentials") and print_essentials(sheets) or nil
    end,
    Div = function(div)
      return is(div, "body") and doc.blocks or is(div, "print-list") and print_list(sheets) or nil
    end,
  })
  return pandoc.Pandoc(blocks, doc.meta)
end

return variants
