"""Run independent jobs on every core. Each job carries its own seed, so the number of workers changes no figure."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from joblib import Parallel, delayed

from analysis.console import track

Job = TypeVar("Job")
Answer = TypeVar("Answer")


def each(function: Callable[[Job], Answer], jobs: Sequence[Job], description: str) -> list[Answer]:
    """Answers in the order of the jobs. The caller's `joblib.parallel_config` sets the number of workers."""
    answers = Parallel(return_as="generator")(delayed(function)(job) for job in jobs)
    return list(track(answers, description, len(jobs)))
