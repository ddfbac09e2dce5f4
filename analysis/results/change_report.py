"""What a maintainer reads before accepting a candidate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from analysis.results.editions import ProjectEdition
from analysis.render.words import TIERS, project_words
from analysis.kit.wording import counted, markdown
from analysis.kit.project import Tables
from analysis.base.errors import listed
from analysis.study import Study

MOST_CELLS = 20


@dataclass(frozen=True)
class Change:
    study: Study
    old: ProjectEdition | None
    new: ProjectEdition
    old_frames: Tables | None

    @property
    def slug(self) -> str:
        return self.study.result.about.project


def report(changes: Sequence[Change], unsurveyed: Sequence[str]) -> str:
    blocks = ["# Change report", *(block for change in changes for block in _project(change)), "## Next"]
    blocks.append("Run `census-classroom accept` to make this current, or `census-classroom refresh --discard`.")
    if unsurveyed:
        blocks.append(
            f"After accepting, run `analyse --all-places` to bring other districts up to date in {listed(unsurveyed)}."
        )
    return "\n\n".join(blocks) + "\n"


def _project(change: Change) -> Iterator[str]:
    words, old, new = project_words(change.slug), change.old, change.new
    yield f"## {words.title}: {old.release_name if old else 'new'} → {new.release_name}"
    yield "### Counts"
    if old is None:
        yield "These are this project's first."
    elif change.old_frames is None:
        yield "The accepted counts are not stored on this computer, so the changed cells cannot be listed."
    else:
        frames = change.study.frames or {}
        found = [
            block
            for name in frames
            if name in change.old_frames
            for block in _counts(name, change.old_frames[name], frames[name])
        ]
        yield from found or ["No count has changed, so the method has."]
    yield "### Headline figures"
    before = old.figures if old else {}
    yield _table(
        ["Figure", "Old", "New"],
        [
            (name, before.get(name), new.figures.get(name))
            for name in before | new.figures
            if _cell(before.get(name)) != _cell(new.figures.get(name))
        ],
    )
    yield "### Conclusions that flipped"
    flipped = [name for name, holds in new.conclusions.items() if old and old.conclusions.get(name) != holds]
    yield _table(
        ["Conclusion", "Now"],
        [(words.conclusions[name], "true" if new.conclusions[name] else "false") for name in flipped],
    )
    yield "### Packs to reprint"
    yield _table(
        ["Lesson", "Old mark", "New mark"],
        [(TIERS[tier], mark, new.marks.get(tier)) for tier, mark in new.superseded.items()],
    )


def _counts(name: str, old: pd.DataFrame, new: pd.DataFrame) -> Iterator[str]:
    for verb, areas in {"added": new.index.difference(old.index), "lost": old.index.difference(new.index)}.items():
        if len(areas):
            yield f"{counted(len(areas), 'area')} {verb} in `{name}`: {listed(areas, MOST_CELLS)}."
    old, new = old.align(new, join="inner")
    rows, columns = ((old != new) & (old.notna() | new.notna())).to_numpy().nonzero()
    if len(rows):
        shown = f" The first {MOST_CELLS} follow." if len(rows) > MOST_CELLS else ""
        yield f"{counted(len(rows), 'value')} changed in `{name}`, in {counted(len(set(rows)), 'area')}.{shown}"
        cells = list(zip(rows.tolist(), columns.tolist(), strict=True))[:MOST_CELLS]
        yield _table(
            ["Area", "Column", "Old", "New"],
            [
                (new.index[row], new.columns[column], old.iat[row, column], new.iat[row, column])
                for row, column in cells
            ],
        )


def _table(header: list[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *([_cell(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else "None."


def _cell(value: object) -> str:
    if value is None or value != value:
        return "–"
    if isinstance(value, float):
        return f"{value:.3f}".rstrip("0").rstrip(".")
    return str(markdown(str(value))).replace("\\_", "_")
