"""Every example and answer in the lessons on inventing names, and what must hold for each to make its point."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice

import pandas as pd

from analysis.census.places import Place
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, Claims, Tables, UnsuitableError
from analysis.kit.tables import one_row, row_of
from analysis.projects.place_names import by_hand, pieces
from analysis.projects.place_names.experiment import MEMORIES, names_in, split
from analysis.projects.place_names.model import START, Model, examples, percent
from analysis.projects.place_names.screening import fingerprints

# This memory writes the most convincing new names.
WRITING_MEMORY = 3
SCRIPT_NAMES, SHOWN = 100, 5
TEMPERATURES = (0.2, 1, 2)
READABLE = range(6, 12)
# This says which of the six names in "real or invented?" are real.
IS_REAL = (False, True, True, False, False, True)
# These are not the seed of the program, whose names pupils should be the first to see.
SAMPLE_SEEDS = range(100, 300)


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    names, away = _here_and_away(frames, tables)
    models = {memory: Model(names, memory) for memory in MEMORIES}
    writer, foreigner = models[WRITING_MEMORY], Model(away, WRITING_MEMORY)
    game = pieces.piece_table([*pieces.game(names), *pieces.game(away)], ["a", "b", "homework", "unit_test"])
    printed = {**by_hand.first_tally(names), "narrowing": by_hand.narrowing(names, models), "pieces": game}
    real = set(frames["every_name"]["name"].tolist())
    invented = _invented(writer, real)
    already = {name for table in printed.values() if "name" in table for name in table["name"]}
    # The farthest names are the least likely to be known.
    unknown = (name for name in reversed(names) if len(name) in READABLE and name not in already)
    samples = {
        ("here", 1): list(islice(_invented(models[1], real), 3)),
        ("here", WRITING_MEMORY): list(islice(invented, 3)),
        ("here", MEMORIES[-1]): [name for name in models[MEMORIES[-1]].written(30, seed=2) if name in names][:3],
        ("away", WRITING_MEMORY): list(islice(_invented(foreigner, real), 3)),
    }
    return printed | {
        "samples": pd.DataFrame(
            [(*key, name) for key, found in samples.items() for name in found], columns=["learnt", "memory", "name"]
        ),
        "real_or_invented": pd.DataFrame(
            {"name": [next(unknown if is_real else invented) for is_real in IS_REAL], "is_real": IS_REAL}
        ),
        "hand_runs": by_hand.runs(writer, printed["hand_tally"]["count"].tolist()),
        "script_runs": pd.DataFrame(_script_run(models[memory]) for memory in MEMORIES[1:]),
        "script_names": pd.DataFrame(
            (learnt, name, name in model.names)
            for learnt, model in {"here": writer, "away": foreigner}.items()
            for name in model.written(SHOWN)
        ).set_axis(["learnt", "name", "is_copy"], axis="columns"),
        "temperatures": pd.DataFrame(
            {"temperature": each, "different": len(set(models[2].written(SCRIPT_NAMES, temperature=each)))}
            for each in TEMPERATURES
        ),
        "backing_off": one_row(test_accuracy=_backing_off(names)),
    }


def claims(tables: Tables) -> Claims:
    holds, scores = dict(tables["conclusions"].to_numpy().tolist()), tables["scores"]
    copies = tables["script_runs"].set_index("memory")["copies"]
    different = tables["temperatures"]["different"].tolist()
    endings = tables["pieces"].drop_duplicates(["use", "ending"]).groupby("use")["count"]
    return {
        YOUNGEST: {
            "each list has a likeliest ending": all(
                sorted(each, reverse=True) == [*pieces.SHARES] for _, each in endings
            ),
            "a model from far away fits these names less well": holds["away_loses"],
        },
        MIDDLE: {
            "the program copies more with a longer memory": copies[1] < copies[3] < copies[4] < copies[5],
            "it seldom copies with a memory of 1, and mostly does with 5": copies[1] < 10 and copies[5] > 50,
            "most of its names are new with a memory of 3": copies[WRITING_MEMORY] < SCRIPT_NAMES / 2,
            "the longest memory fits the training names best": scores["train_accuracy"].idxmax() == MEMORIES[-1],
            "the longest memory gives three copies to print": len(tables["samples"].query("memory == 5")) == 3,
        },
        OLDEST: {
            "the longest memory does clearly worse on held-out names": holds["longest_memory_loses"],
            "the longest memory mostly copies": holds["longest_memory_copies"],
            "no memory at all does worst": scores["test_accuracy"].idxmin() == 0,
            "a low temperature repeats itself": different[0] < min(different[1:]),
        },
    }


def learner_data(frames: Tables, tables: Tables) -> dict[str, Tables]:
    places = dict(zip(("here", "away"), map(sorted, _here_and_away(frames, tables)), strict=True))
    shared = {
        "names": pd.DataFrame([(key, name) for key in places for name in places[key]], columns=["learnt", "name"]),
        "blocked": pd.DataFrame({"fingerprint": fingerprints()}),
    }
    # A spreadsheet cannot screen what it writes, so it is given the program's names, which have been screened.
    written = [
        (learnt, memory, name)
        for learnt, names in places.items()
        for memory in MEMORIES[1:]
        for name in Model(names, memory).written(SCRIPT_NAMES)
    ]
    return {MIDDLE: shared | {"written": pd.DataFrame(written, columns=["learnt", "memory", "name"])}, OLDEST: shared}


def _here_and_away(frames: Tables, tables: Tables) -> tuple[list[str], list[str]]:
    return names_in(frames), names_in(frames, row_of(tables["summary"])["away_code"])


def _invented(model: Model, real: Container[str]) -> Iterator[str]:
    """Different names of a readable length, which no locality anywhere in the list has."""
    found = set()
    for seed in SAMPLE_SEEDS:
        for name in model.written(SHOWN, seed):
            if len(name) in READABLE and name not in real and name not in found:
                found.add(name)
                yield name
    raise UnsuitableError("The model invents too few new names here.")


def _script_run(model: Model) -> dict[str, object]:
    names = set(model.names)
    copies = sum(name in names for name in model.written(SCRIPT_NAMES))
    return {"memory": model.memory, "symbol": model.guesses[START * model.memory], "copies": copies}


def _backing_off(names: Sequence[str]) -> float:
    """The notebook's worked example: the guess of the longest memory that has met the run."""
    (training, test), longest = split(names, 0), MEMORIES[-1]
    models = [Model(training, memory) for memory in reversed(MEMORIES)]

    def guess(run: str) -> str:
        return next(filter(None, (model.guesses.get(run[longest - model.memory :]) for model in models)))

    return percent([guess(run) == symbol for run, symbol in examples(test, longest)])
