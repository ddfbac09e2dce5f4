-- Quarto is given templates, not pages. `build` has written the real page, which hooks.py puts in this one's place.
function Pandoc(doc)
  return pandoc.Pandoc({}, doc.meta)
end
