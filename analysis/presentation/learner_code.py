"""Learners' scripts and notebooks. The solution is written once, and the starter is derived from it.

Two comments in a solution act on the statement below them:

    # starter: total = 0      the starter has this line instead
    # value: place.name       both assign this template value instead of the placeholder

A notebook is a script in cells that begin with `# %%`, or `# %% [markdown]` for text.
"""

import ast
import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import jinja2

from analysis.errors import ClassroomError
from analysis.presentation.templates import fill_text
from analysis.presentation.wording import present

_MARKER = re.compile(r"( *)# (starter|value): (.*)")
_CELL = re.compile(r"^# %%( \[markdown\])?\n", flags=re.M)


def derived(path: Path, context: Mapping[str, Any], *, starter: bool) -> str:
    lines = path.read_text(encoding="utf-8").splitlines()
    for span, marker in reversed(list(_marked(path, lines))):
        indent, kind, text = marker.groups()
        statement = lines[span][1:]
        if kind == "value":
            lines[span] = [f"{statement[0].partition('=')[0]}= {_literal(text, context)}"]
        else:
            lines[span] = [indent + text] if starter else statement
    return "\n".join(lines) + "\n"


def missing_lines(path: Path) -> str:
    """The statements that a learner has to write, in order, for the teacher's pack."""
    lines = path.read_text(encoding="utf-8").splitlines()
    marked = [lines[span][1:] for span, marker in _marked(path, lines) if marker[2] == "starter"]
    return "\n".join(textwrap.dedent("\n".join(statement)) for statement in marked)


def notebook(script: str, context: Mapping[str, Any], origin: Path) -> bytes:
    _, *parts = _CELL.split(script)
    cells: list[dict[str, object]] = []
    for number, (is_text, source) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
        cell: dict[str, object] = {"id": f"cell-{number}", "metadata": {}}
        if is_text:
            text = fill_text(re.sub(r"^# ?", "", source, flags=re.M), context, origin, as_markdown=False)
            cells.append(cell | {"cell_type": "markdown", "source": text.replace("<", "&lt;")})
        else:
            cells.append(cell | {"cell_type": "code", "source": source.strip(), "execution_count": None, "outputs": []})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}
    return json.dumps(document, indent=1).encode()


def _marked(path: Path, lines: list[str]) -> Iterator[tuple[slice, re.Match[str]]]:
    """Each marker, with the lines that it and its statement take up."""
    nodes = ast.walk(ast.parse("\n".join(lines)))
    ends = {node.lineno: node.end_lineno for node in nodes if isinstance(node, ast.stmt)}
    for number, line in enumerate(lines):
        if marker := _MARKER.fullmatch(line):
            if number + 2 not in ends:
                raise ClassroomError(f"{path.name}, line {number + 1}: a statement must follow the marker.")
            yield slice(number, ends[number + 2]), marker


def _literal(expression: str, context: Mapping[str, Any]) -> str:
    """JSON's strings, numbers and lists are also Python's, so a name with quotes in it stays a name."""
    evaluate = jinja2.Environment(undefined=jinja2.StrictUndefined).compile_expression(
        expression, undefined_to_none=False
    )
    return json.dumps(present(evaluate(**context)), ensure_ascii=False)
