import csv

# value: results.script_runs[0].threshold
THRESHOLD = 0
with open("areas.csv", encoding="utf-8") as file:
    areas = list(csv.DictReader(file))


def car_share(area):
    cars = int(area["two_or_more_cars"])
    households = int(area["households"])
    # starter: return 0  # Task 1
    return 100 * cars / households


right = 0
found = 0
false_alarms = 0
for area in areas:
    if car_share(area) > THRESHOLD:
        guess = "yes"
    else:
        guess = "no"
    if guess == area["answer"]:
        right = right + 1
    if guess == "yes" and area["answer"] == "yes":
        found = found + 1
    # starter: is_false_alarm = False  # Task 2
    is_false_alarm = guess == "yes" and area["answer"] == "no"
    if is_false_alarm:
        false_alarms = false_alarms + 1

print("Right:", right, "out of", len(areas))
print("Found:", found)
print("False alarms:", false_alarms)
