"""The four card lessons, played from the pupil PDF alone. Each yields phrases that the teacher's key must hold."""

import math
import re
from statistics import median


def number_before(words, card):
    return int(re.search(rf"(\d+) {words}", card)[1])


def yes_no(answer):
    return "YES" if answer else "NO"


def halifax(learning, tests, sheets):
    groups = {shape: [number_before("older", card) for card in learning if shape in card] for shape in "■▲●"}
    middles = {shape: median(values) for shape, values in groups.items()}
    for shape, values in groups.items():
        assert len(values) == 5
        yield f"{', '.join(map(str, sorted(values)))} {middles[shape]}"
    for card in tests:
        older = number_before("older", card)
        (steps, shape), (runner_up, _), _ = sorted((abs(older - middle), shape) for shape, middle in middles.items())
        assert steps < runner_up
        yield f"{card[0]} {older} {middles[shape]} {shape}"


def bootle(learning, tests, sheets):
    rules = []
    for pile in (1, 2, 3):
        seen = [card for card in learning if int(re.search(r"Pile (\d)", card)[1]) <= pile]
        rules.append(min(number_before("homes", card) for card in seen if card.endswith("YES")))
        yield f"Rule {pile}: IF the clue is {rules[-1]} or more"
    for card in tests:
        clue = number_before("homes", card)
        assert clue not in rules
        yield f"{card[0]} {clue} {' '.join(yes_no(clue >= rule) for rule in rules)}"


def redditch(learning, tests, sheets):
    scores = []
    for name, words in (("cars", "home"), ("65 or over", "(?:people|person)")):
        threshold = int(re.search(rf"Is the {name} number more than (\d+)\?", sheets)[1])
        assert threshold not in [number_before(words, card) for card in learning + tests]
        piles = [(number_before(words, card) > threshold, card.endswith("YES")) for card in learning]
        yes, no = piles.count((True, True)), piles.count((False, False))
        scores.append((yes + no, threshold, words))
        yield f"more than {threshold}? {yes} {no} {yes + no}"
    assert scores[0][0] != scores[1][0]
    _, threshold, words = max(scores)
    for card in tests:
        yield f"{card[0]} {number_before(words, card)} {yes_no(number_before(words, card) > threshold)}"


def similar_places(learning, tests, sheets):
    def point(card):
        return number_before("factory", card), number_before("building", card)

    for card in tests:
        (squares, twin), (runner_up, _), *_ = sorted((math.dist(point(card), point(dot)), dot) for dot in learning)
        assert runner_up - squares > 0.5
        yield f"{card[0]} {re.match(r'[^0-9]+', twin)[0].strip()}"
        yield f"{card[0]} {squares:.1f}"


GAMES = {"halifax": halifax, "bootle": bootle, "redditch": redditch, "similar-places": similar_places}


def missing_from_key(slug, pupil, teacher):
    cards = pupil.cards()
    assert len(cards) == 24
    key = teacher.text.partition("Key: Worksheet")[2]
    return [phrase for phrase in GAMES[slug](cards[:16], cards[16:], pupil.text) if f" {phrase}" not in key]
