"""Reading the names, keeping the tally and drawing from it. Leave this as it is."""

import csv
import random
import zlib

with open("blocked.csv", encoding="utf-8") as blocked_file:
    BLOCKED = set(blocked_file.read().split())


def load_names(place):
    """The real names from "here", or from "away"."""
    if place not in ("here", "away"):
        raise ValueError('PLACE must be "here" or "away".')
    names = []
    with open("names.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["learnt"] == place:
                names.append(row["name"])
    return names


def add_mark(tally, run, after):
    """Count one more time that `after` followed `run`."""
    counts = tally.setdefault(run, {})
    counts[after] = counts.get(after, 0) + 1


def invent(tally, seed):
    """Write 100 names. The same seed gives the same draws. A rude name is drawn again."""
    dice = random.Random(seed)
    written = []
    for _ in range(1000):
        name = write_one(tally, dice)
        if is_allowed(name):
            written.append(name)
        if len(written) == 100:
            break
    return written


def write_one(tally, dice):
    run = first_run(tally)
    name = ""
    while run in tally and len(name) < 30:
        symbols = sorted(tally[run])
        symbol = dice.choices(
            symbols, list(map(tally[run].get, symbols))
        )[0]
        if symbol == ".":
            break
        name = name + symbol
        run = (run + symbol)[1:]
    return name


def first_run(tally):
    """The start marks, which were tallied first."""
    return next(iter(tally))


def is_allowed(name):
    """Each blocked word is kept as a number, so every part of the name is turned into one."""
    for start in range(len(name)):
        for end in range(start + 1, len(name) + 1):
            if (
                str(zlib.crc32(name[start:end].lower().encode()))
                in BLOCKED
            ):
                return False
    return True


def show(tally, written, copies):
    counts = tally[first_run(tally)]
    print(
        "Likeliest first letter:",
        max(sorted(counts), key=counts.get),
    )
    for number, name in enumerate(written[:5], start=1):
        print(f"Name {number}:", name)
    print("Copies:", copies, "out of", len(written))
