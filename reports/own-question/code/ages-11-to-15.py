from helpers import Model, open_sealed_test, practise

# starter: LABEL = "no_car"  # Task 1
LABEL = "no_car"
# starter: FEATURES = ["aged_65"]  # Task 2
FEATURES = ["flats", "one_person"]
# starter: MODEL = "line"  # Task 2
MODEL = "tree"
# starter: OPEN_THE_TEST = False  # Task 3
OPEN_THE_TEST = True
# starter: GOOD_FOR = "?"  # Task 4
GOOD_FOR = "exploring which facts go together here"
# starter: NOT_FOR = "?"  # Task 4
NOT_FOR = "any one home, or any other district"

model = Model(LABEL, FEATURES, MODEL)
practise(model)
if OPEN_THE_TEST:
    open_sealed_test(model, GOOD_FOR, NOT_FOR)
