# Worded for the youngest pupils who meet each word.
accuracy: the share of guesses that are right.
adjusted Rand index: a score for how well two groupings agree. The same groups score 1, and chance about 0.
AI: artificial intelligence. Computer programs that do jobs such as recognising speech or pictures. Most are made by machine learning.
algorithm: a list of exact steps for doing a job.
baseline: a very simple guess, with no clues, that a model has to beat.
bias: when a model’s guesses go wrong the same way again and again, often for one group.
census: a count that tries to include all the people and homes in the country.
centroid: the average point of a group. It is also called the centre.
classification: guessing which group something belongs to.
clip: to pull the most extreme values back to a limit, so that they do not swamp the rest. Also called winsorising.
clue: a fact that a model uses to make its guess. Also called a feature.
cluster: a group of places that a computer puts together because their numbers are close.
confusion matrix: a table that counts each true answer against each guess.
cross-validation: splitting the data into parts, and testing on each part in turn after learning from the others.
data: facts that have been collected, such as counts.
decision tree: yes-or-no questions that branch until they reach an answer.
depth: the most questions that a tree may ask in a row.
district: an area that has its own council.
error: the gap between a guessed number and the real number.
example: one thing to learn from, with its clues and its real answer.
false alarm: the rule says YES, but the real answer is NO. Also called a false positive.
false negative: the model says no, but the real answer is yes.
false positive: the model says yes, but the real answer is no. It is a false alarm.
feature: a fact that a model uses to make its guess. We also call it a clue.
household: one person, or a group of people, living in one home.
k-means: a way to find clusters, by moving k centres until each is the mean of the points nearest to it.
label: the real answer that goes with an example. It is what a model tries to guess.
leaf: an end of a tree, where it gives its answer.
leave-one-out: testing on each example in turn, with a model built from all the others.
machine learning: getting a computer to find a rule from examples, instead of a person writing the rule.
mean absolute error: the average size of the errors, whether the guesses are too high or too low.
median: the middle value, when all the values are in order.
middle: the number in the middle when you put them all in order. Also called the median.
mistake: a wrong guess.
model: a rule, learnt from examples, that makes guesses.
model card: a short note that says what a model is for, what it learnt from, how well it does and where it fails.
nearest neighbour: the place whose numbers are closest. It may be far away on a map.
not found: the rule says NO, but the real answer is YES. Also called a false negative.
output area: the smallest area in the census, usually of 20 to 250 homes. It may be one street in a town, or a wide stretch of countryside.
overfitting: learning the training examples so closely that the model does worse on new ones.
precision: of the areas where the model says yes, the share that really are yes.
prediction: a model’s guess.
random forest: many decision trees, each grown on a random sample, whose guesses are averaged.
recall: of the areas that really are yes, the share that the model finds.
region: one of the nine large parts of England. Wales and Scotland are countries, not regions.
regression: guessing a number, instead of a group.
share: a count as a part of the total, usually out of 100.
silhouette: a score from −1 to 1 for how far apart clusters are. Near 0, they overlap.
standard deviation: a measure of how far values usually are from their mean.
standardise: to put clues on one scale, by measuring each in its own standard deviations.
supervised learning: machine learning from examples that have labels.
test data: examples that are kept hidden, to check the model fairly.
threshold: the number at which a rule changes from NO to YES.
training data: the examples that a model learns from.
unsupervised learning: machine learning that finds groups or patterns in examples with no labels.
z-score: how many standard deviations a value is above or below the mean.
