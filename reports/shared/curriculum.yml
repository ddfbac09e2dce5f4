# Links to the national curriculum in England, in our own words. Lessons refer to these keys.
ks2-algorithms: {stage: KS2 computing, topic: simple algorithms and selection}
ks2-tables: {stage: KS2 maths, topic: reading tables}
ks2-per-cent: {stage: KS2 maths, topic: per cent as parts of a hundred}
ks2-mean: {stage: KS2 maths, topic: the mean (Year 6)}
ks2-coordinates: {stage: KS2 maths, topic: plotting points on a grid}
ks2-regions: {stage: KS2 geography, topic: places and regions of the UK}
ks3-language: {stage: KS3 computing, topic: programming in a text language}
ks3-modelling: {stage: KS3 computing, topic: modelling a real problem}
ks3-averages: {stage: KS3 maths, topic: percentages and averages}
ks3-scatter: {stage: KS3 maths, topic: scatter graphs}
ks3-pythagoras: {stage: KS3 maths, topic: Pythagoras’ theorem}
ks3-population: {stage: KS3 geography, topic: population}
ks4-sampling: {stage: KS4 maths, topic: samples and their limits}
ks4-best-fit: {stage: KS4 maths, topic: lines of best fit}
ks4-correlation: {stage: KS4 maths, topic: correlation and cause}
a-level-data: {stage: A level maths, topic: exploring a large real data set}
