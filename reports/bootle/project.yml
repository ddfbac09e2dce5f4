order: 2
title: Bootle
question: When does more data stop helping?
idea: Learning curves and overfitting
summary: Give a model a few examples, then many, and watch what happens to its mistakes.
picture: curve
survey_sentence: >-
  {% if row.was_run %}Learning from {{ row.largest_size }} of its {{ row.areas }} small areas, a straight line misses the
  share of households with no car by {{ row.linear_mae | n(1) }} points on average, a random forest by
  {{ row.forest_mae | n(1) }}, and a guess with no clues by {{ row.baseline_mae | n(1) }}.
  {% if row.line_levelled_off %}The line has levelled off by {{ row.line_plateau }} areas.{% else %}The line is still
  improving when the areas run out.{% endif %}{% else %}With only {{ row.areas }} small areas, there are too few for this
  experiment. Try one of the similar places.{% endif %}

conclusions:
  line_levelled_off: The line's test error comes within a tenth of a point of its best before the largest size.
  forest_still_improving: The forest's test error is not within a tenth of a point of its best until the largest size.
  forest_wins: At the largest size the forest beats the line in at least four repeats out of five.
  line_wins: At the largest size the line beats the forest in at least four repeats out of five.
  both_beat_baseline: At the largest size both models beat the baseline.
  line_overfits_few_areas: At the smallest size the line's test error is over one and a half times its training error.
  forest_gap_is_wider: At the largest size the forest's two errors are further apart than the line's.
  raw_density_is_better: The line does better with raw density than with its logarithm.

tables:
  summary: {about: The place's totals and the shape of the experiment., kind: both}
  curve: {about: "Mean absolute error by model and size, over the repeats."}
  repeats: {about: Mean absolute error in each repeat.}
  conclusions: {about: The statements that the pages make.}
  cards: {about: "Ages 8 to 11: the deck.", kind: shares}
  card_rules: {about: "Ages 8 to 11: the rule after each pile."}
  hand_areas: {about: "Ages 11 to 15: the areas used by hand.", kind: shares}
  hand_line: {about: "Ages 11 to 15: the rounded line and its errors."}
  script_runs: {about: "Ages 11 to 15: what the script finds at each size."}
  notebook_curve: {about: "Ages 15 and up: the curve over the notebook's fewer repeats."}
  script_findings: {about: "Ages 11 to 15: what the script's runs show."}
  notebook_findings: {about: "Ages 15 and up: what the notebook's run shows."}
  gains: {about: "Ages 15 and up: the line's first step, and each model's last."}
  places: {about: Every district's headline results.}
  learners_areas: {about: Learners' data.}

columns:
  areas: The number of output areas.
  households: All households in the cars table.
  no_car_households: Households with no car or van.
  test_areas: The number of areas held out in each repeat.
  repeats: The number of shuffles.
  smallest_size: The fewest training areas.
  largest_size: The most training areas.
  line_plateau: The first size after which the line gains less than negligible_gain.
  forest_plateau: The same for the forest.
  forest_ahead: The number of repeats in which the forest beats the line at the largest size.
  negligible_gain: A gain in error too small to count, in points.
  model: baseline (the training mean), linear, forest, or linear_raw_density (the line without the logarithm).
  size: The number of training areas.
  repeat: The seed of the shuffle.
  train_mae: Mean absolute error on the training areas, in percentage points.
  test_mae: Mean absolute error on the test areas, in percentage points.
  train_sd: The standard deviation of train_mae over the repeats.
  test_sd: The standard deviation of test_mae over the repeats.
  test_lowest: The lowest test error of any repeat.
  test_highest: The highest test error of any repeat.
  conclusion: A statement named in project.yml.
  holds: Whether the results support it.
  card: The letter that stands for the area.
  deck: learn or test.
  one_person: "One-person households: a count in the notebook's file, otherwise a percentage."
  no_car: "Households with no car or van: a count in the notebook's file, otherwise a percentage."
  is_yes: Whether no_car is above usual_no_car.
  pile: The pile in which the card is dealt; 0 for a test card.
  cards: The number of cards seen so far.
  threshold: The rule says yes from this number up.
  misses: The number of test cards that the rule gets wrong.
  accuracy: The percentage of all the district's areas that the rule gets right.
  usual_no_car: The median area's percentage of households with no car, rounded.
  predicted: The line's prediction.
  miss: The size of the line's error.
  baseline_miss: The size of the baseline's error.
  slope: The line's gradient.
  intercept: The line's value at zero.
  baseline: The training areas' mean, rounded.
  mean_miss: The line's mean error.
  baseline_mean_miss: The baseline's mean error.
  says_1: Whether rule 1 says yes.
  says_2: Whether rule 2 says yes.
  says_3: Whether rule 3 says yes.
  is_easy: Whether the card is on the support sheet.
  fools_rule: Whether rule 3 gets the card wrong.
  yes_clues: The clues on the yes cards seen so far.
  last_no: The largest clue on a no card.
  lowest: The smallest threshold that fits the cards.
  choices: The number of thresholds that fit the cards.
  helped: Whether the pile improved the rule.
  total_miss: The sum of the line's errors.
  verdict: better, worse or same.
  many_is_better: Whether the larger sample has the smaller test error.
  tiny_was_lucky: Whether the smallest sample does as well as the next.
  last_areas_help: Whether using every area still helps.
  errors_meet: Whether the line's two errors come together.
  winner: The model with the smaller test error, or neither.
  gain: The fall in test error over one step.
  helps: Whether that is more than negligible.
  is_slowing: Whether the line's first step gains more than its last.
  code: The ONS code of the area.
  name: The district's name.
  was_run: Whether there are enough areas for the experiment.
  baseline_mae: The baseline's test error at the largest size.
  linear_mae: The line's test error at the largest size.
  forest_mae: The forest's test error at the largest size.
  density: Residents per square kilometre.
  sized_households: All households in the household size table.
  homes: All households in the accommodation table.
  detached: Households in detached homes.
  flats: Households in purpose-built flats.
