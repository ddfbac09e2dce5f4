order: 3
title: Redditch
question: Does the tree you can read lose to the one you can’t?
idea: Decision trees, recall and precision
summary: Sort with yes-or-no questions, and see whether asking more of them really helps.
picture: tree
survey_sentence: >-
  {% if row.was_run %}The tree must tell whether an area
  {% if row.question == "mostly_detached" %}is mostly detached homes{% else %}has more detached homes than the district’s
  middle area{% endif %}. The smallest tree that matches the best
  {% if row.one_question_suffices %}asks just one question{% elif row.depth == "unlimited" %}has no limit on its
  questions{% else %}asks up to {{ row.depth }} questions{% endif %}. It is right for {{ row.test_accuracy | n(1) }}% of unseen
  areas; always giving the commoner answer gets {{ row.baseline_accuracy | n(1) }}%.{% else %}With only {{ row.areas }} small
  areas, there are too few for this experiment. Try one of the similar places.{% endif %}

conclusions:
  one_question_suffices: The one-question tree is within one standard deviation of the best.
  best_is_tied: More than one tree is within one standard deviation of the best.
  beats_baseline: The chosen tree beats the baseline by more than its own standard deviation.
  biggest_tree_overfits: The unlimited tree is more than one standard deviation behind the best.
  yes_is_commoner: Yes is the commoner answer.
  classes_uneven: One answer makes up more than 60% of the areas.

tables:
  summary: {about: The place's areas and the question asked of them., kind: both}
  trees: {about: "Each tree's scores, averaged over the repeats."}
  repeats: {about: Each tree's scores in each repeat.}
  chosen_tree: {about: "The nodes of the chosen tree, grown on every area."}
  one_question: {about: "The one-question tree, scored on the areas that grew it."}
  conclusions: {about: The statements that the pages make.}
  cards: {about: "Ages 8 to 11: the deck.", kind: shares}
  card_questions: {about: "Ages 8 to 11: two questions, scored on the learning cards."}
  animals: {about: "Ages 8 to 11: the animal cards."}
  card_test: {about: "Ages 8 to 11: the better question, scored on the test cards."}
  card_stretch: {about: "Ages 8 to 11: the rule that finds every YES learning card."}
  hand_score: {about: "Ages 11 to 15: the rule, scored on the areas used by hand."}
  notebook_choice: {about: "Ages 15 and up: the tree chosen from the figures as the notebook prints them."}
  hand_areas: {about: "Ages 11 to 15: the areas used by hand.", kind: both}
  script_runs: {about: "Ages 11 to 15: what the script finds at three thresholds."}
  notebook_trees: {about: "Ages 15 and up: the trees over the notebook's fewer repeats."}
  places: {about: Every district's headline results.}
  learners_areas: {about: Learners' data.}

columns:
  areas: A number of output areas.
  mostly_detached: The number of areas in which at least half of households are in detached homes.
  question: mostly_detached, or above_middle where one answer to that is too rare.
  middle_share: The median area's percentage of detached homes.
  yes_areas: The number of areas whose real answer is yes.
  repeats: The number of times that cross-validation is repeated.
  folds: The number of parts in each cross-validation.
  repeat: The seed of the split.
  depth: The most questions that the tree may ask, or baseline for always giving the commoner answer.
  leaves: The number of leaves of the tree grown on every area.
  train_accuracy: The percentage of training areas answered rightly, averaged over folds.
  test_accuracy: The percentage of unseen areas answered rightly.
  test_sd: The standard deviation of test_accuracy over the repeats.
  found: Yes areas for which the model says yes.
  missed: Yes areas for which it says no.
  false_alarms: No areas for which it says yes.
  rightly_no: No areas for which it says no.
  correct: found plus rightly_no.
  recall: found, as a percentage of the yes areas.
  precision: found, as a percentage of found plus false_alarms. Blank if the model never says yes.
  is_best: Whether it has the highest unseen accuracy.
  is_tied: Whether it is within one standard deviation of the best.
  is_chosen: Whether it is the smallest such tree.
  node: The node's number.
  parent: The number of the node above; −1 for the first.
  branch: The answer to the parent's question that leads here.
  level: The number of questions asked before this node.
  is_leaf: Whether the node gives an answer instead of asking.
  says_yes: Whether the model says yes here.
  clue: The percentage that the question asks about.
  threshold: The question is whether the clue is above this.
  yes_above: Whether yes is commoner above the threshold than below it.
  conclusion: A statement named in project.yml.
  holds: Whether the results support it.
  card: The letter that stands for the area.
  deck: learn or test.
  two_or_more_cars: "Households with two or more cars or vans: a count in learners' files, otherwise a percentage."
  aged_65_plus: "Residents aged 65 or over: a count in learners' files, otherwise a percentage."
  is_yes: The real answer.
  answer: The real answer to the lesson's question about detached homes, yes or no.
  households: All households in the cars table.
  two_car_households: Households with two or more cars or vans.
  animal: The animal's name.
  group: Bird, mammal or fish.
  feathers: Whether it has feathers.
  fur: Whether it has fur.
  flies: Whether it can fly.
  rival_says_yes: Whether the weaker question says yes.
  cautious_says_yes: Whether the rule that finds every YES learning card says yes.
  on_support_sheet: Whether the support sheet uses this test card.
  said_yes: found plus false_alarms.
  no_areas: The number of areas whose real answer is no.
  accuracy: correct, as a percentage of the areas.
  baseline_correct: The number that always giving the commoner answer gets right.
  always_no_accuracy: no_areas, as a percentage of the areas.
  bar: The highest accuracy, less its standard deviation.
  splits: Whether the two branches give different answers.
  code: The ONS code of the area.
  name: The district's name.
  was_run: Whether there are enough areas for the experiment.
  baseline_accuracy: The percentage of areas with the commoner answer.
  homes: All households in the accommodation table.
  detached: Households in detached homes.
  no_car: Households with no car or van.
  residents: All residents. The age columns are those of the area's LSOA if the lesson's source note says so.
  under_15: Residents aged under 15.
  aged_20_to_39: Residents aged 20 to 39.
