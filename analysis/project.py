"""What a project supplies. Its words are in reports/<slug>/; see docs/adding-a-project.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import pandas as pd

from analysis.places import Place
from analysis.provenance import Source
from analysis.sources.library import Library

Tables = dict[str, pd.DataFrame]

FEWEST_AREAS = 100


@dataclass(frozen=True)
class Inputs:
    """The counts that a project needs for one place. They are never committed."""

    frames: Tables
    sources: list[Source]


@dataclass(frozen=True)
class Project:
    slug: str
    home: Place
    gather: Callable[[Library, Place], Inputs]
    analyse: Callable[[Tables, Place], Tables]  # counts -> result tables, among them `conclusions`
    figures: Callable[[Tables], dict[str, float]]  # result tables -> headline figures
    faults: Callable[[Tables], Iterator[str]]  # what must hold for any place, and does not
    teach: Callable[[Tables, Tables, Place], Tables]  # counts and results -> the figures that lessons print
    learner_data: Callable[[Tables, Tables], dict[str, Tables]]  # counts and results -> tier -> CSV files
    charts: ModuleType  # each function takes a page's Subject and returns a Chart
    survey_row: Callable[[Tables], dict[str, object]]  # what the national survey keeps of one place
    page_data: Callable[[Tables | None, Tables], Any]  # counts, if at hand, and results -> what its JavaScript needs
    needs_small_areas: bool = False
    reference_place: str = ""  # where its headline figures are filed, when they hold for the whole country
