order: 3
core: [ages-8-to-11, ages-11-to-15, ages-15-and-up]
title: Decision trees
question: Does the tree you can read lose to the one you can’t?
idea: Cross-validation, recall and precision
summary: Sort with yes-or-no questions, and see whether asking more of them really helps.
picture: tree
survey_sentence: >-
  The tree must tell whether at least {{ row.least_percent }}% of an area’s homes are {{ row.kind }}, a question chosen
  because it has a simple rule here. The tree that we choose
  {% if row.one_question_suffices %}asks just one question{% elif row.depth == "unlimited" %}has no limit on its
  questions{% else %}asks up to {{ row.depth }} questions in a row{% endif %}. It is right for {{ row.test_accuracy | n(1) }}% of unseen
  areas. Always giving the commoner answer gets
  {{ row.baseline_accuracy | n(1) }}%{{ "" if row.beats_baseline else ", which is too close to call" }}.

conclusions:
  first_question_has_rule: “Are at least half of its homes detached?” has a rule to find, so no other question is needed.
  one_question_suffices: The one-question tree is within one standard deviation of the best.
  best_is_tied: More than one tree is within one standard deviation of the best.
  beats_baseline: The chosen tree is clearly ahead of the baseline.
  bigger_tree_wins: Some bigger tree is clearly ahead of the one-question tree.
  biggest_tree_loses: The unlimited tree is clearly behind the one-question tree.
  yes_is_commoner: Yes is the commoner answer.
  classes_uneven: One answer makes up more than 60% of the areas.

tables:
  summary: {about: The place's areas and the question asked of them., kind: both}
  trees: {about: "Each tree's scores, averaged over the repeats."}
  repeats: {about: Each tree's scores in each repeat.}
  leads: {about: "Each tree's lead over the baseline and over one question, and whether it is clear."}
  chosen_tree: {about: "The nodes of the chosen tree, grown on every area."}
  one_question: {about: "The nodes of the one-question tree, grown on every area."}
  conclusions: {about: The statements that the pages make.}
  rule: {about: "The lessons' rule about cars, learnt from half the areas and here scored on them all."}
  animals: {about: "Ages 8 to 11: the animal cards."}
  cards: {about: "Ages 8 to 11: the deck.", kind: shares}
  card_questions: {about: "Ages 8 to 11: two questions, scored on the learning cards."}
  card_test: {about: "Ages 8 to 11: the better question, scored on the test cards."}
  card_stretch: {about: "Ages 8 to 11: the rule that finds every YES learning card."}
  practice_areas: {about: "Under 15: the areas used by hand, for homework and in the unit's test.", kind: both}
  practice_scores: {about: "Under 15: the rule, scored on each task's areas."}
  unit_test: {about: "From 11 up: a threshold that no lesson uses, scored on a sample of areas for the unit's test."}
  rule_search: {about: "Ages 11 to 15: each threshold tried for the rule's clue, scored on the training areas."}
  rule_spread: {about: "Ages 11 to 15: the training areas, counted by the rule's clue.", kind: both}
  split_search: {about: "Ages 15 and up: how mixed the first question's threshold, and each whole one, leaves the answers."}
  split_spread: {about: "Ages 15 and up: all the areas, counted by the first question's clue.", kind: both}
  two_questions: {about: "Ages 15 and up: the nodes of the tree of depth 2, grown on every area."}
  costs: {about: "Ages 15 and up: what each kind of mistake costs in the open task."}
  open_designs: {about: "Ages 15 and up: the worked example's designs, with their cross-validated costs on the training areas."}
  open_test: {about: "Ages 15 and up: the costs of the cheapest design and of both baselines, on the open task's test areas."}
  script_runs: {about: "Ages 11 to 15: three thresholds, scored on the training areas."}
  script_test: {about: "The rule, scored on the test areas."}
  one_question_score: {about: "Ages 15 and up: the one-question tree, scored on the areas that grew it."}
  notebook_trees: {about: "Ages 15 and up: the trees over the notebook's fewer repeats."}
  notebook_choice: {about: "Ages 15 and up: the tree chosen from the figures as the notebook prints them."}
  homework_choice: {about: "Ages 15 and up: the tree chosen from the rounded figures of every repeat."}
  places: {about: Every district's headline results.}
  learners_areas: {about: Learners' data.}

columns:
  areas: A number of output areas.
  mostly_detached: The number of areas in which at least half of households are in detached homes.
  yes_areas: The number of areas whose real answer is yes.
  repeats: The number of times that cross-validation is repeated.
  folds: The number of parts in each cross-validation.
  repeat: The seed of the split.
  depth: The most questions that the tree may ask, or baseline for always giving the commoner answer.
  leaves: The number of leaves of the tree grown on every area.
  train_accuracy: The percentage of training areas answered rightly, averaged over folds.
  test_accuracy: The percentage of unseen areas answered rightly.
  test_sd: The standard deviation of test_accuracy over the repeats.
  found: Yes areas for which the model says yes (true positives).
  false_alarms: No areas for which it says yes (false positives).
  rightly_no: No areas for which it says no.
  correct: The number of areas answered rightly.
  recall: found, as a percentage of the yes areas.
  precision: found, as a percentage of found plus false_alarms. Blank if the model never says yes.
  is_best: Whether it has the highest unseen accuracy.
  is_tied: Whether it is within one standard deviation of the best.
  is_chosen: Whether it is the smallest such tree. In a choice, whether it is the one that the report chooses.
  node: The node's number.
  parent: The number of the node above; −1 for the first.
  branch: The answer to the parent's question that leads here.
  level: The number of questions asked before this node.
  is_leaf: Whether the node gives an answer instead of asking.
  says_yes: Whether the model says yes here.
  clue: The percentage that the question asks about. under_two_cars is households with one car or none.
  threshold: The question is whether the clue is above this.
  conclusion: A statement named in project.yml.
  holds: Whether the results support it.
  card: The letter or number that stands for the area.
  deck: learn or test.
  two_or_more_cars: Households with two or more cars or vans.
  aged_65_plus: Residents aged 65 or over.
  is_yes: The real answer.
  label: The real answer to the lesson's question about kinds of home, yes or no.
  households: All households in the cars table.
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
  code: The official code of the area.
  name: The district's name.
  was_run: Whether the district has enough areas, and a rule to find.
  baseline_accuracy: The percentage of areas with the commoner answer.
  homes: All households in the accommodation table.
  detached: Households in detached homes.
  no_car: Households with no car or van.
  residents: All residents. The age columns are those of the area's LSOA if the lesson's source note says so.
  under_15: Residents aged under 15.
  aged_20_to_39: Residents aged 20 to 39.
  kind: The kind of home that the question is about, detached or flats.
  least_percent: An area's real answer is yes when at least this percentage of its homes are of that kind.
  rival: What the tree is set against, the baseline or the tree of depth 1.
  lead: The tree's unseen accuracy less its rival's, in points.
  p: From a two-sided corrected resampled t-test over the folds.
  verdict: Ahead, behind or too close, against the rival or else the baseline.
  not_found: Yes areas for which the model says no.
  mistakes: The number of areas answered wrongly.
  district_correct: The number of all the district's areas that the question answers rightly.
  task: card_homework or card_unit_test for ages 8 to 11; by_hand or homework for ages 11 to 15.
  percent: The clue, rounded up to a whole percentage.
  cost: The total cost of the mistakes, in the open task's points.
  wasted: The points that a false positive costs.
  missed: The points that a false negative costs.
  is_weighted: Whether each label is weighted by what its mistakes cost.
  is_cheapest: Whether it is the first of the designs with the lowest cost.
  visit_all: The cost of predicting yes for every area.
  visit_none: The cost of predicting no for every area.
  impurity: The Gini impurity of the two branches, weighted by their sizes.
  usual_households: The median area's households, to the nearest ten.
  best_is_shared: Whether more than one tree has the highest accuracy, as printed.
  use: training for the areas that the rule was learnt from, and test for the rest.
  count: The households that the lesson's clue about cars counts.
  cars: count, as a whole percentage of households.
  older: The whole percentage of residents aged 65 or over.
  flats: Households in purpose-built blocks of flats or tenements.
