order: 6
core: [ages-8-to-11, ages-11-to-15, ages-15-and-up]
title: Inventing names
question: How does a chatbot write?
idea: Predicting what comes next
summary: Teach a model the names of your towns and villages, and it invents more. Give it too long a memory, and it only copies.
picture: signpost
plays_on_home_page: true
survey_sentence: >-
  A model of the names nearest to the district guesses the next letter best with a memory of {{ row.best_memory }} letters,
  when it is right {{ row.best_accuracy | n }}% of the time. With its longest memory, {{ row.longest_copied | n }}% of what it
  writes is a copy of a real name.

glossary:
  chatbot: an AI program that writes replies, by choosing one small piece of text after another.
  language model: a model that gives the chance of each letter or word that could come next.
  memory: how many of the last letters a model looks at. Also called its context.
  tally: a count of how often each thing happens.
  temperature: a setting for how a language model draws. Low favours the likeliest choice, and high evens out the chances.
  neural network: a model made of layers of simple sums, whose weights are adjusted bit by bit to fit the training data.

conclusions:
  longest_memory_loses: On held-out names, the longest memory is clearly behind the one that scores highest.
  longest_memory_copies: With the longest memory, more than half of what the model writes is a training name.
  away_loses: The model that was learnt far away is clearly behind on these names.
  network_beats_same_memory: The neural network is clearly ahead of the tally that has the same memory.
  network_beats_best_tally: The neural network is clearly ahead of the best tally.
  network_loses_to_best_tally: The neural network is clearly behind the best tally.

tables:
  summary: {about: "The names that are used, and the place that they are set against."}
  folds: {about: Each memory's guesses in each fold.}
  scores: {about: Each memory's scores.}
  unscreened: {about: "The same scores for the nearest names, with none left out."}
  network: {about: "The neural network against two tallies, on the first fold."}
  conclusions: {about: The statements that the pages make.}
  pieces: {about: "Ages 8 to 11: real names, each cut in three.", kind: both}
  samples: {about: A few names that each model wrote.}
  real_or_invented: {about: "Real names, mixed with invented ones.", kind: both}
  hand_names: {about: "Ages 11 to 15: the real names that are tallied by hand.", kind: both}
  hand_tally: {about: "Ages 11 to 15: their tally."}
  hand_runs: {about: "From 11 up: one run's tally for each task."}
  narrowing: {about: "From 11 up: the choices after the start of one real name.", kind: both}
  script_runs: {about: "Ages 11 to 15: what the program prints for each memory."}
  script_names: {about: "From 11 up: the first names that the programs write."}
  temperatures: {about: "Ages 15 and up: the variety of the names at each temperature."}
  backing_off: {about: "Ages 15 and up: the open task's worked example, on the first fold."}
  places: {about: Every district's headline results.}
  learners_names: {about: Learners' data.}
  learners_written: {about: "What the program writes, for the spreadsheet."}
  learners_blocked: {about: What keeps rude words out.}

columns:
  names: The number of names that a model learns from.
  left_out: The number of nearer names that were left out because a listed word is inside them.
  symbols: A number of letters and end marks.
  best_memory: The memory with the highest accuracy on held-out names.
  away_memory: The memory at which home and away are compared.
  away_code: The code of the far-away district.
  away_name: The far-away district whose model does worse here.
  memory: How many of the last letters the tally looks at.
  fold: The part that is held out. The names are dealt into the parts in alphabetical order.
  correct: The number of held-out symbols guessed rightly.
  no_guess: The number of held-out symbols whose run the model has never seen.
  train_accuracy: The percentage of symbols guessed rightly in the names that the model learnt from.
  test_accuracy: The percentage of held-out symbols guessed rightly.
  is_highest: Whether no memory has a higher test_accuracy, to one decimal place.
  test_sd: The standard deviation of test_accuracy over the folds.
  unseen_runs: no_guess, as a percentage of the symbols.
  copied: The exact chance, as a percentage, that the model of all the names writes one of them.
  away_accuracy: The percentage of symbols guessed rightly by the far-away district's model.
  network_memory: How many of the last letters the network looks at.
  weights: The number of weights in the network.
  network_accuracy: The percentage of held-out symbols that the network guesses rightly.
  rival: The tally with the same memory as the network, or the best one.
  p: From a two-sided paired t-test over the held-out names.
  verdict: Whether the network is ahead, behind or too close.
  conclusion: A statement named in project.yml.
  holds: Whether the results support it.
  use: The list or task that the row is for.
  roll: The face of the die that picks it.
  name: A place's name, real or invented.
  start: The first letters of the name.
  middle: The piece that the names in its list share.
  ending: The last piece of the name.
  count: How many times that symbol or ending follows.
  learnt: here for the names nearest to the district, and away for those of a far-away one.
  is_real: Whether it is a real name. If not, no locality in the whole list has it.
  run: The letters that the model looks at.
  symbol: The letter that comes next, or a full stop for the end of the name.
  total: How many times the run is followed by anything.
  percent: count, as a percentage of total.
  first_ticket: The first of the numbered tickets that give this symbol.
  last_ticket: The last of them.
  is_guess: Whether it is the commonest symbol after the run.
  squared: count squared, which is its weight at a temperature of 0.5.
  squared_total: The sum of the run's squared counts.
  cooled_percent: squared, as a percentage of squared_total.
  choices: The number of different symbols that follow the run.
  copies: How many of 100 written names are training names.
  is_copy: Whether it is a training name.
  temperature: Each count is raised to the power of 1 over this before the draw.
  different: How many of 100 written names are different from each other.
  fingerprint: The CRC-32 of a word that no name may contain.
  code: The code of the district.
  was_run: Whether the district's names give what the lessons need.
  best_accuracy: test_accuracy with the best memory.
  longest_accuracy: test_accuracy with the longest memory.
  longest_copied: copied, with the longest memory.
  away_loss: The home model's test_accuracy less away_accuracy, in points.
