-- Expands each slide into those that are shown, copying what it names from the sheets. analysis/render/formats/slides
-- draws them. A slide comes out with a `kind`: teaching, task or answer.
local variants = require("variants")
local is, stringify = variants.is, pandoc.utils.stringify
local QUESTIONS_TO_A_SLIDE = 2

local function divs_in(blocks, wanted)
  local found = pandoc.List()
  blocks:walk({
    traverse = "topdown",
    Div = function(div)
      if wanted(div) then
        found:insert(div)
        return div, false
      end
    end,
  })
  return found
end

local function of_class(class)
  return function(div)
    return is(div, class)
  end
end

-- Divs by identifier, and cards by letter.
local function catalogue(doc)
  local named, cards = {}, {}
  doc:walk({
    Div = function(div)
      named[div.identifier] = div
      if is(div, "card") then
        cards[div.attributes.letter] = cards[div.attributes.letter] or div
      end
    end,
  })
  return { card = cards, show = named, task = named, ask = named, quiz = named }
end

local function copies(slide, attribute, known)
  local found = pandoc.Blocks({})
  for name in (slide.attributes[attribute] or ""):gmatch("%S+") do
    found:insert(known[attribute][name] or variants.fail('the slide "%s" has %s="%s", which is not in the lesson', slide.attributes.title, attribute, name))
  end
  return found
end

local function has_answer(blocks)
  local found = false
  local function look(element)
    found = found or is(element, "answer")
  end
  blocks:walk({ Div = look, Span = look })
  return found
end

local function as_note(blocks)
  return pandoc.Div(blocks, { class = "say" })
end

-- The class sees which choice is right. What the wrong ones reveal is for the teacher.
local function with_choices_marked(blocks)
  for index, block in ipairs(blocks) do
    if is(block, "answer") and index > 1 and is(blocks[index - 1], "choices") then
      blocks[index - 1].attributes.right = stringify(block):match("%u")
      blocks[index] = as_note(block.content)
    end
  end
  return blocks
end

-- From the word "Accept" on, an answer is advice on marking.
local function without_marking(div)
  if not is(div, "answer") then
    return nil
  end
  for index, block in ipairs(div.content) do
    local _, at = (block.t == "Para" and block.content or pandoc.List()):find(pandoc.Str("Accept"))
    if at and (at > 1 or index > 1) then
      local shown = pandoc.Blocks({ table.unpack(div.content, 1, index - 1) })
      shown:insert(pandoc.Para({ table.unpack(block.content, 1, at - 1) }))
      local advice = { pandoc.Para({ table.unpack(block.content, at) }), table.unpack(div.content, index + 1) }
      return { pandoc.Div(shown, div.attr), as_note(advice) }
    end
  end
end

local function slide_of(kind, title, blocks)
  return pandoc.Div(blocks, { class = "slide", kind = kind, title = title })
end

local function asked(title, blocks, notes)
  return slide_of("task", title, variants.seen_by("pupil", blocks) .. notes)
end

local function answered(title, blocks)
  local seen = variants.seen_by("teacher", blocks):walk({ Blocks = with_choices_marked }):walk({ Div = without_marking })
  return slide_of("answer", title .. (title:match("%p$") and " Answers" or ": answers"), seen)
end

local function expanded(slide, known)
  local title, notes = slide.attributes.title, slide.content:filter(of_class("say"))
  local blocks = slide.content:filter(function(block)
    return not is(block, "say")
  end)
  for _, shown in ipairs(copies(slide, "show", known)) do
    blocks:extend((is(shown, "answer") or is(shown, "teacher")) and shown.content or { shown })
  end
  blocks = blocks .. copies(slide, "card", known) .. copies(slide, "task", known) .. copies(slide, "ask", known)
  if slide.attributes.quiz then
    local questions, slides = divs_in(copies(slide, "quiz", known), of_class("question")), pandoc.List()
    for first = 1, #questions, QUESTIONS_TO_A_SLIDE do
      local some = pandoc.Blocks({ table.unpack(questions, first, math.min(first + QUESTIONS_TO_A_SLIDE - 1, #questions)) })
      slides:extend({ asked(title, first == 1 and blocks .. some or some, first == 1 and notes or {}), answered(title, some) })
    end
    return slides
  elseif slide.attributes.task then
    return { asked(title, blocks, notes) }
  elseif has_answer(blocks) then
    return { asked(title, blocks, notes), answered(title, blocks) }
  end
  return { slide_of(slide.attributes.ask and "task" or "teaching", title, blocks .. notes) }
end

return function(doc)
  local known, decks = catalogue(doc), divs_in(doc.blocks, of_class("slides"))
  for _, deck in ipairs(decks) do
    local slides = pandoc.Blocks({})
    for _, slide in ipairs(deck.content:filter(of_class("slide"))) do
      slides:extend(expanded(slide, known))
    end
    deck.content = slides
    deck.attributes.title = deck.attributes.title or stringify(doc.meta.title)
    deck.attributes.objective = deck.attributes.objective or stringify(doc.meta.objective)
  end
  return pandoc.write(pandoc.Pandoc(decks, doc.meta), "json")
end
