-- The one filter between a lesson and its writers. It numbers the questions, picks what an audience may see, and strips
-- the answers, so that no format can leak them. docs/writing-pages.md describes the classes.
local variants = {}

local HIDDEN = {
  pupil = { teacher = true, say = true },
  teacher = { pupil = true, words = true, ["next-side"] = true, ["cut-out"] = true },
  class = {},
}

local function is(element, class)
  return element.classes ~= nil and element.classes:includes(class)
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
    io.stderr:write(("Error: the questions of %s carry %d marks\n"):format(sheet.attributes.title, marks))
    os.exit(1)
  end
  return sheet, number
end

local function print_list(sheets)
  local lines, page = { "| Pupil pack pages | Sheet | For a class of 30 |", "|----|-----|----------|" }, 1
  for _, sheet in ipairs(sheets) do
    local last = page + tonumber(sheet.sides) - 1
    local pages = page == last and page or (page .. " to " .. last)
    table.insert(lines, ("| %s | %s | %s |"):format(pages, sheet.title, sheet.copies))
    page = last + 1
  end
  return pandoc.read(table.concat(lines, "\n"), "markdown", { columns = 1 }).blocks
end

-- Also returns each sheet's attributes.
function variants.numbered(doc)
  local sheets, question = {}, 1
  doc = doc:walk({
    Div = function(div)
      if is(div, "sheet") then
        table.insert(sheets, div.attributes)
        div, question = number_questions(div, is(div, "continued") and question or 1)
        return div
      end
    end,
  })
  return doc, sheets
end

-- For pupils an answer stays, emptied, because its attributes say how much room to leave.
function variants.selected(doc, variant)
  local function kept(element)
    for _, class in ipairs(element.classes) do
      if HIDDEN[variant.audience][class] or (class == "web" and variant.format ~= "web") then
        return {}
      end
    end
    if variant.audience == "pupil" and is(element, "answer") then
      element.content = {}
      return element
    end
  end
  local blocks = doc.blocks:filter(function(block)
    return variant.audience ~= "pupil" or is(block, "sheet")
  end)
  return pandoc.Pandoc(pandoc.Blocks(blocks):walk({ Div = kept, Span = kept }), doc.meta):clone()
end

function variants.framed(doc, frame, sheets)
  for key, value in pairs(frame.meta) do
    doc.meta[key] = value
  end
  local blocks = frame.blocks:walk({
    Div = function(div)
      return is(div, "body") and doc.blocks or is(div, "print-list") and print_list(sheets) or nil
    end,
  })
  return pandoc.Pandoc(blocks, doc.meta)
end

return variants
