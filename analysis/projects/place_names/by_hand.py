"""The examples that older pupils work by hand, each chosen so that it has no tie."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

import pandas as pd

from analysis.kit.project import Tables, UnsuitableError
from analysis.projects.place_names.model import END, START, Model, examples

HAND_NAMES, MARKS = 8, 8
RUN_USES = ("lesson", "homework", "exam", "unit_test")
# Sheets print this word for the end mark, so a run that spells it would confuse.
END_IN_PRINT = "end"
# These memories' choices are compared, once this many letters are written.
NARROWING, WRITTEN = (1, 2, 3, 5), 5


def first_tally(names: Sequence[str]) -> Tables:
    """The nearest eight short names in which one letter is followed eight times, in three to five ways."""
    short = [name for name in names if len(name) <= 9]
    for skipped in range(len(short)):
        for letter in "nrleoat":
            chosen = sorted([name for name in short[skipped:] if name.count(letter) == 1][:HAND_NAMES])
            counts = Counter(symbol for run, symbol in examples(chosen, 1) if run == letter)
            top, second, *_ = [*sorted(counts.values(), reverse=True), 0, 0]
            if counts.total() == MARKS and END in counts and 3 <= len(counts) <= 5 and second < top <= 4:
                follows = [(name + END)[name.index(letter) + 1] for name in chosen]
                return {
                    "hand_names": pd.DataFrame({"name": chosen, "run": letter, "symbol": follows}),
                    "hand_tally": _with_tickets(letter, dict(sorted(counts.items()))),
                }
    raise UnsuitableError("No eight names here give a tally with one clear favourite.")


def runs(model: Model, tallied: Sequence[int]) -> pd.DataFrame:
    """A run for each task. Each is followed by just three symbols, of which one is the commonest.

    No favourite has the same chance as another's, or as that of the counts that pupils `tallied`, so no answer repeats.
    """
    candidates = {
        run: list(counts.values())
        for run, counts in model.tally.items()
        if START not in run and run != END_IN_PRINT and len(counts) == 3
    }
    suitable, chances = [], {Fraction(max(tallied), sum(tallied))}
    for run, counts in sorted(candidates.items(), key=lambda pair: _awkwardness(pair[1])):
        if counts.count(max(counts)) == 1 and (chance := Fraction(max(counts), sum(counts))) not in chances:
            suitable.append(run)
            chances.add(chance)
    if len(suitable) < len(RUN_USES):
        raise UnsuitableError("Too few runs of letters here can be worked by hand.")
    tables = [
        _with_tickets(run, dict(Counter(model.tally[run]).most_common())).assign(use=use)
        for use, run in zip(RUN_USES, suitable, strict=False)
    ]
    table = pd.concat(tables, ignore_index=True).assign(squared=lambda rows: rows["count"] ** 2)
    total = table.groupby("use")["squared"].transform("sum")
    return table.assign(squared_total=total, cooled_percent=100 * table["squared"] / total)


def narrowing(names: Sequence[str], models: dict[int, Model]) -> pd.DataFrame:
    """The start of the nearest name after which each longer memory leaves fewer choices, and the longest only one."""
    for name in (name for name in names if len(name) > WRITTEN + 1):
        seen = [name[WRITTEN - memory : WRITTEN] for memory in NARROWING]
        choices = [len(models[len(run)].tally[run]) for run in seen]
        if choices[-1] == 1 and all(more > fewer for more, fewer in pairwise(choices)):
            columns = {"memory": NARROWING, "run": seen, "choices": choices}
            return pd.DataFrame(columns | {"name": name, "start": name[:WRITTEN]})
    raise UnsuitableError("No name here shows the choices narrowing as the memory grows.")


def _awkwardness(counts: list[int]) -> tuple[bool, bool, bool, int]:
    """Three different counts show most, and a modest, round total makes the sums easy."""
    return len(set(counts)) < len(counts), sum(counts) > 40, 100 % sum(counts) > 0, -sum(counts)


def _with_tickets(run: str, counts: dict[str, int]) -> pd.DataFrame:
    total, last = sum(counts.values()), list(accumulate(counts.values()))
    table = pd.DataFrame({"run": run, "symbol": list(counts), "count": list(counts.values()), "total": total})
    return table.assign(
        percent=100 * table["count"] / total,
        first_ticket=last - table["count"] + 1,
        last_ticket=last,
        is_guess=table["count"] == table["count"].max(),
    )
