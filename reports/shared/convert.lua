-- Parse each source in jobs.json once, and write each variant asked of it to a file named by its number.
package.path = pandoc.path.join({ pandoc.path.directory(arg[0]), "?.lua" })
local variants = require("variants")

-- Pandoc tries every kind of table at every paragraph, so those that we never write are turned off.
local MARKDOWN = "markdown-implicit_figures-simple_tables-multiline_tables-grid_tables-citations-raw_tex-latex_macros"

local function parsed(text)
  -- With one column, a table's widths always follow the dashes under its header.
  return pandoc.read(text, MARKDOWN, { columns = 1 })
end

local jobs = assert(io.open("jobs.json", "rb"))
local written = 0
for _, job in ipairs(pandoc.json.decode(jobs:read("a"), false)) do
  local source, sheets = variants.numbered(parsed(job.source))
  for _, request in ipairs(job.requests) do
    local doc = variants.selected(source, request.variant)
    if request.address ~= "" then
      doc = variants.linked(doc, request.address)
    end
    if request.frame ~= "" then
      doc = variants.framed(doc, parsed(request.frame), sheets)
    end
    written = written + 1
    local file = assert(io.open(tostring(written), "wb"))
    assert(file:write(require("formats." .. request.variant.format)(doc, request.variant)))
    assert(file:close())
  end
end
