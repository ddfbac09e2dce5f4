# Worded for the youngest pupils who meet each word.
accuracy: the share of guesses that are right.
adjusted Rand index: a score for how well two groupings agree. The same groups score 1, and chance scores 0.
baseline: a very simple guess, with no clues, that a model has to beat.
census: a count of all the people and homes in the country.
centroid: the average point of a group. It is also called the centre.
clip: to pull the most extreme values back to a limit, so that they do not swamp the rest. Also called winsorising.
clue: a fact that helps us guess.
cluster: a group of places that a computer puts together because their numbers are close.
confusion matrix: a table that counts each true answer against each guess.
cross-validation: splitting the data into parts, and testing on each part in turn after learning from the others.
decision tree: yes-or-no questions that branch until they reach an answer.
depth: the most questions that a tree may ask in a row.
district: the area that one council looks after.
error: how far a guess is from the real answer.
false alarm: the rule says YES, but the real answer is NO.
household: one person, or a group of people, living in one home.
k-means: a way to find clusters, by moving k centres until each is the mean of the points nearest to it.
leaf: an end of a tree, where it gives its answer.
leave-one-out: testing on each example in turn, with a model built from all the others.
mean absolute error: the average size of the errors, whether the guesses are too high or too low.
middle: the number in the middle when you put them all in order.
model: a rule, learnt from examples, that makes guesses.
nearest neighbour: the place whose numbers are closest. It may be far away on a map.
output area: the smallest area in the census, usually a few streets.
overfitting: learning the training examples so closely that the model does worse on new ones.
precision: of the areas where the model says yes, the share that really are yes.
random forest: many decision trees, each grown on a random sample, whose guesses are averaged.
recall: of the areas that really are yes, the share that the model finds.
region: a large part of the country.
share: a count as a part of the total, usually out of 100.
silhouette: a score from −1 to 1 for how far apart clusters are. Near 0, they overlap.
standard deviation: a measure of how far values usually are from their mean.
standardise: to put clues on one scale, by measuring each in its own standard deviations.
test data: examples that are kept hidden, to check the model fairly.
threshold: the number at which a rule changes from NO to YES.
training data: the examples that a model learns from.
z-score: how many standard deviations a value is above or below the mean.
