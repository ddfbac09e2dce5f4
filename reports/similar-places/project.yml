order: 4
title: Similar places
question: Which places are most like ours?
idea: Nearest neighbours and clustering
summary: Find a place’s statistical twins, the way the Office for National Statistics does, and see why scale matters.
picture: hexagons
survey_sentence: >-
  Across all of ONS’s indicators, the three areas of the UK most like {{ row.name | the }} are
  {{ [row.neighbour_1 | the, row.neighbour_2 | the, row.neighbour_3 | the] | listed }}.
  Other clues can give other places: the lessons for under-15s use a few everyday ones, so their twins may differ.

glossary:
  density: the number of people in each square kilometre.
  twin: the place whose dot is nearest on the grid.

conclusions:
  clusters_match_ons: In every model the adjusted Rand index against ONS's clusters is at least 0.95.
  neighbours_match_ons: In every model at least 99.5% of ONS's listed neighbours are in our lists.
  clusters_are_weak: In every model the standardised silhouette at four clusters is below 0.25.
  unscaled_matches_ons: In every model the unscaled silhouette is within 0.01 of ONS's.
  four_clusters_best: Every model's silhouette is highest at four clusters.
  neighbours_share_clusters: In every model most of a typical area's neighbours are in its own cluster.

tables:
  areas: {about: The areas compared.}
  variables: {about: ONS's indicators., kind: both}
  correlations: {about: "Every pair of variables, the most strongly correlated first."}
  variation: {about: How much each variable varies.}
  components: {about: The variance that each principal component explains.}
  loadings: {about: Each variable's loading on the components that are needed.}
  silhouettes: {about: "The silhouette for each k, from 100 starts."}
  clusters: {about: Each area's cluster at the chosen k.}
  profiles: {about: Each cluster's mean z-scores.}
  neighbours: {about: "Each area's nearest neighbours, with reasons."}
  young_neighbours: {about: "Each area's nearest neighbours on everyday clues alone, for under-15s."}
  own_neighbours: {about: The same for the edition's place.}
  histogram: {about: The distances between all pairs of areas.}
  scores: {about: Each model at its chosen k.}
  agreement: {about: Each model against ONS's results., kind: both}
  cluster_agreement: {about: Our four clusters against ONS's., kind: both}
  conclusions: {about: The statements that the pages make.}
  cards: {about: "Ages 8 to 11: the deck.", kind: shares}
  card_grid: {about: "Ages 8 to 11: the edges of the grid."}
  hand_home: {about: "Ages 11 to 15: each example's place, and the size of a step.", kind: both}
  hand_places: {about: "Ages 11 to 15: each example's three candidates, with the working.", kind: both}
  script_runs: {about: "Ages 11 to 15: the nearest places that the script prints."}
  notebook_run: {about: "Ages 15 and up: the agreement with ONS from the notebook's fewer starts."}
  notebook_profiles: {about: "Ages 15 and up: the mean z-scores of the notebook's four clusters."}
  notebook_home: {about: "Ages 15 and up: the place's most unusual indicator."}
  card_gaps: {about: "Ages 8 to 11: the place's gaps to its twin and two rivals."}
  card_extras: {about: "Ages 8 to 11: the homework's places.", kind: both}
  card_choices: {about: "Ages 8 to 11: the places in multiple-choice questions.", kind: shares}
  script_home: {about: "Ages 11 to 15: the place whose neighbours are found."}
  few_clusters: {about: "The silhouette for each k below the range that ONS searches, from 100 starts."}
  z_scores: {about: "Ages 15 and up: z-scores to work by hand.", kind: both}
  k_means_steps: {about: "Ages 15 and up: rounds of k-means to work by hand."}
  matching: {about: "Ages 15 and up: our economic clusters against ONS's, with the matching cells.", kind: both}
  matching_score: {about: "Ages 15 and up: the districts in matching clusters."}
  strongest_loadings: {about: The three strongest loadings on the global model's first three components.}
  least_overlap: {about: The model whose lists agree least with ONS's.}
  card_twin: {about: "Ages 8 to 11: the place's twin, and its rank in the list for under-15s."}
  notebook_features: {about: "Ages 15 and up: each feature's spread and limits, and the place's z-score.", kind: both}
  places: {about: Every district's headline results.}
  learners_places: {about: Learners' data.}

columns:
  model: "global, economic or demographic. In variables: the smaller model that also uses it."
  code: The ONS code of the area.
  name: The area's name, or in a table of neighbours the neighbour's.
  is_county: Whether the area is a county.
  missing: The number of its indicators that are missing.
  suppressed: The number of its indicators that ONS suppressed.
  header: The indicator's name in ONS's workbook.
  variable: Our key for an indicator.
  label: Its short name.
  period: The period that it covers.
  other: The second variable of the pair.
  correlation: Pearson's correlation, after clipping.
  is_high: Whether its size is above 0.85.
  variation: The standard deviation as a percentage of the mean size.
  is_low: Whether that is below 5.
  component: The principal component's number.
  explained: The percentage of the variance that it explains.
  cumulative: The running total.
  is_needed: Whether it is needed to reach 85%.
  loading: About the correlation of the variable with the component.
  k: The number of clusters.
  silhouette: The mean silhouette on standardised data.
  is_chosen: Whether this k has the highest silhouette.
  cluster: Our cluster; 1 is the largest.
  mean_z: The cluster's mean, in standard deviations from the mean of all areas.
  areas: A number of areas.
  rank: 1 is the nearest.
  neighbour: The ONS code of the neighbour.
  distance: Euclidean distance, in standard deviations except in the script's first run.
  is_beyond_threshold: Whether the distance is above the most common distance between any two areas.
  filled: How many of the neighbour's values were gaps, filled with the median.
  is_young: Whether it is among the everyday clues used for under-15s.
  stays: How many of the runs that each drop one variable keep this neighbour in the list.
  alike_1: The variable on which the pair stand out together most.
  alike_2: The next.
  unlike_1: The variable with the widest gap between the pair.
  unlike_2: The next.
  is_higher_1: Whether the neighbour is the higher on unlike_1.
  is_higher_2: Whether the neighbour is the higher on unlike_2.
  pairs: The number of pairs of areas in the bin.
  is_threshold: Whether this is the fullest bin.
  variables: The number of variables.
  clustered: The number of areas clustered.
  threshold: The most common distance between two areas.
  beyond_threshold: The percentage of listed neighbours beyond it.
  same_cluster: The median percentage of an area's neighbours in its own cluster.
  manhattan_same_cluster: The same, with neighbours found by Manhattan distance.
  manhattan_overlap: The percentage of neighbours that Manhattan distance also lists.
  ari: The adjusted Rand index between our clusters and ONS's.
  top20_overlap: The percentage of ONS's listed neighbours that we list.
  unscaled_silhouette: The silhouette of k-means refitted on clipped but unscaled data.
  ons_silhouette: The silhouette that ONS published.
  loudest: The variable with the most variance before scaling.
  loudest_share: Its percentage of all the unscaled variance.
  ons_cluster: ONS's cluster.
  conclusion: A statement named in project.yml.
  holds: Whether the results support it.
  card: The letter on the card.
  deck: learn or test.
  making: Jobs in manufacturing, out of 100.
  building: Jobs in construction, out of 100.
  factories: The percentage of jobs in manufacturing.
  young_or_old: Residents under 16 or over 64, out of 100.
  broadband: Homes and businesses that can get gigabit broadband, out of 100.
  peers: The number of districts with between a third of the place's density and three times it.
  spread: The standard deviation, before clipping.
  highest: The largest value, before clipping.
  density: Residents per square kilometre.
  squares: The distance to the twin, in grid squares.
  twin: The letter of the nearest learning card.
  left: The lowest number across the grid.
  right: The highest number across the grid.
  bottom: The lowest number up the grid.
  top: The highest number up the grid.
  density_step: The standard deviation of density among districts about as crowded, to one significant figure.
  step: The standard deviation of the other clue among those districts, or in z_scores among all, rounded.
  density_gap: The gap in density.
  gap: The gap in the other clue; in z_scores, the value less the mean.
  density_steps: The density gap in steps.
  steps: The other clue's gap in steps.
  raw: The distance from the gaps.
  scaled: The distance from the steps.
  starts: The number of k-means starts.
  z: The place's z-score.
  stage: before or after standardising.
  two: The sum of the gaps on two clues.
  three: The sum of the gaps on three clues.
  is_new_twin: Whether this card is the nearest on three clues.
  is_raw_nearest: Whether this place is the nearest before scaling.
  is_scaled_nearest: Whether this place is the nearest after scaling.
  is_new: Whether the place is listed only after standardising.
  neighbours_nearest: The nearest neighbour of the place's own nearest neighbour, after standardising.
  newcomers: The number of such places.
  is_place: Whether this is the edition's place, and not one like it.
  purpose: The sheet or question that uses the row.
  role: new for the place in the question, twin, or the one clue on which a wrong choice is close.
  clue: The clue that is used beside density.
  value: The place's rounded percentage on that clue.
  exchange: The gap in density that counts for as much as a gap of 1 in the other clue.
  largest: The number of districts in the largest cluster.
  mean: The mean over the UK's districts, rounded.
  uncentred: The value divided by the step, with no mean taken off.
  numbers: The points to be clustered.
  low: The first centre's start; in notebook_features, the 1st percentile.
  high: The second centre's start; in notebook_features, the 99th percentile.
  low_group: The points nearer to the first centre.
  high_group: The points nearer to the second.
  low_mean: Where the first centre moves to.
  high_mean: Where the second centre moves to.
  is_match: Whether this is the largest cell of its row.
  matched: The number of districts in matching clusters.
  percentage: The same as a percentage.
  size: The z-score without its sign.
  was_run: Whether the experiment could be run there.
  neighbour_1: The nearest neighbour in the global model.
  neighbour_2: The second nearest.
  neighbour_3: The third nearest.
  dependency: Residents under 16 or over 64, for each one aged 16 to 64.
  change: The percentage change in population between censuses.
  white: The percentage of residents who identified as White.
  no_religion: The percentage of residents who reported no religion.
