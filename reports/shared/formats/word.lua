-- Pandoc's own tree, from which analysis/render/formats/word.py makes the document.
return function(doc)
  return pandoc.write(doc, "json")
end
