-- What a lesson's page and its PDFs have in common: question numbers, marks, and the list of what to print.
local sheets = {}

local function number_questions(sheet, first)
  local number, marks = first, 0
  sheet = sheet:walk({
    Div = function(div)
      if div.classes:includes("question") then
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

local function print_list(rows)
  local lines = { "| Pupil pack pages | Sheet | For a class of 30 |", "|----|-----|----------|" }
  for _, row in ipairs(rows) do
    table.insert(lines, "| " .. table.concat(row, " | ") .. " |")
  end
  return pandoc.read(table.concat(lines, "\n"), "markdown", { columns = 1 }).blocks
end

function sheets.prepare(doc)
  local rows, page, question = {}, 1, 1
  doc = doc:walk({
    Div = function(div)
      if div.classes:includes("sheet") then
        local last = page + tonumber(div.attributes.sides) - 1
        table.insert(rows, { page == last and page or (page .. " to " .. last), div.attributes.title, div.attributes.copies })
        page = last + 1
        div, question = number_questions(div, div.classes:includes("continued") and question or 1)
        return div
      end
    end,
  })
  return doc:walk({
    Div = function(div)
      if div.classes:includes("print-list") then
        return print_list(rows)
      end
    end,
  })
end

return sheets
