order: 99
core: [ages-8-to-11, ages-11-to-15, ages-15-and-up]
title: Your own question
question: What can you predict about where you live?
idea: Baselines, leaks and a sealed test
summary: Choose what to predict and from which clues, open a sealed test once, and say honestly how it went.
picture: magnifier
survey_sentence: >-
  Pupils can choose among {{ row.fair_designs }} designs with no leak. On the sealed test, {{ row.designs_ahead }} of them
  clearly beat the baseline.

glossary:
  leak: a feature that gives away the label, and that you would not have when you needed a prediction.
  practice data: examples kept out of training, and used to choose between designs. Also called validation data.
  validation data: examples kept out of training, and used to choose between designs.
  sealed test: examples that stay hidden until you have made your choice. You use them once.

conclusions:
  every_label_can_be_predicted: For every label, the design with the lowest practice error clearly beats the baseline on the sealed test.
  one_model_always_leads: The same kind of model has the lowest practice error for every label.

tables:
  summary: {about: "How the areas are split, and the models' settings."}
  columns: {about: The columns that pupils may choose from.}
  designs: {about: "Every design that a pupil may choose, with its errors and the baseline's."}
  chosen: {about: "For each label, the design with no leak that has the lowest practice error."}
  conclusions: {about: The statements that the pages make.}
  examples: {about: "From 11 up: the designs that the lessons work through."}
  plotted: {about: "From 11 up: the worked example's predictions for a few practice areas.", kind: both}
  leak_area: {about: "From 11 up: a training area that shows the leak.", kind: shares}
  card_numbers: {about: "Ages 8 to 11: where each of the cards' numbers turns from LOW to HIGH.", kind: both}
  cards: {about: "Ages 8 to 11: the deck of districts.", kind: shares}
  card_questions: {about: "Ages 8 to 11: how each question turns out with each clue."}
  card_homework: {about: "Ages 8 to 11: more districts, for homework.", kind: shares}
  places: {about: Every district's headline results.}
  learners_training: {about: The areas to learn from.}
  learners_practice: {about: The areas for choosing between designs.}
  learners_sealed: {about: The areas of the sealed test.}
  learners_columns: {about: The columns to choose from.}

columns:
  areas: The number of output areas in the district.
  training_areas: The number of areas that models learn from.
  practice_areas: The number of areas for choosing between designs.
  sealed_areas: The number of areas in the sealed test.
  fair_designs: The number of designs with no leak.
  designs_ahead: The number of those that clearly beat the baseline on the sealed test, each judged by itself.
  depth: The most questions that a tree asks in a row.
  smallest_leaf: The fewest training areas in a leaf.
  neighbours: The number of nearest areas whose labels are averaged, before ties.
  column: The name of a column of the data.
  meaning: What the column holds.
  census_table: The census table that the column comes from.
  can_be_label: Whether it is offered as something to predict.
  label: The column that is predicted.
  features: The columns that it is predicted from.
  model: line, tree or neighbours.
  is_leak: Whether a feature comes from the label's own census table.
  practice_baseline: The mean absolute error of the training areas' median, on the practice areas, in points.
  practice_error: The model's mean absolute error on the practice areas, in points.
  test_baseline: The mean absolute error of the training areas' median, on the sealed test, in points.
  test_error: The model's mean absolute error on the sealed test, in points.
  verdict: Ahead of the baseline, behind it or too close, by a paired t-test on the sealed areas.
  conclusion: A statement named in project.yml.
  holds: Whether the results support it.
  example: The design's part in the lessons.
  is_chosen: Whether it has the lowest practice error of the notebook's three designs.
  real: The area's whole percentage of households with no car.
  predicted: The tree's prediction of that.
  baseline: The training areas' median.
  detached: The whole percentage of households in detached homes.
  flats: The whole percentage of households in purpose-built blocks of flats or tenements.
  one_person: The whole percentage of households with one person.
  no_car: The whole percentage of households with no car or van.
  one_car: The whole percentage of households with one car or van.
  two_cars: The whole percentage of households with two or more cars or vans.
  aged_65: The whole percentage of residents aged 65 or over. A small area has its LSOA's if the lesson's source note says so.
  density: Residents per hectare, to the nearest whole number.
  high_above: A number is HIGH if it is more than this, which is close to the middle district's.
  card: The card's letter.
  deck: learn or test.
  code: The district's code.
  name: The district's name.
  aged_65_is_high: Whether aged_65 is HIGH.
  detached_is_high: Whether detached is HIGH.
  one_person_is_high: Whether one_person is HIGH.
  target: The number that is guessed to be HIGH or LOW.
  clue: The number that it is guessed from.
  high_high: Learning cards with a HIGH clue and a HIGH answer.
  high_low: Learning cards with a HIGH clue and a LOW answer.
  low_high: Learning cards with a LOW clue and a HIGH answer.
  low_low: Learning cards with a LOW clue and a LOW answer.
  high_if_high: Whether the rule guesses HIGH when the clue is HIGH.
  high_if_low: Whether the rule guesses HIGH when the clue is LOW.
  learning_right: The learning cards that the rule gets right.
  test_right: The test cards that the rule gets right.
  districts_right: The districts that the rule gets right, of them all.
  districts: The number of districts.
  baseline_is_high: Whether HIGH is the commoner answer on the learning cards.
  baseline_right: The test cards that always giving that answer gets right.
  districts_baseline_right: The districts that have the commoner answer, of them all.
  is_better: Whether this clue gets more learning cards right than the other.
  was_run: Whether the district has enough areas.
  detached_verdict: The verdict on the chosen design for detached.
  flats_verdict: The verdict on the chosen design for flats.
  one_person_verdict: The verdict on the chosen design for one_person.
  no_car_verdict: The verdict on the chosen design for no_car.
