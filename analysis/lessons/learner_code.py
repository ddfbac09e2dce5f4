"""Learners' scripts and notebooks. The solution is written once, and the starter is derived from it.

Two comments in a solution act on the statement below them:

    # starter: total = 0      the starter has this line instead
    # value: place.name       both assign this template value instead of the placeholder

A notebook is a script in cells that begin with `# %%`, or `# %% [markdown]` for text. It carries its data.
A cell whose first line ends with `if` and a template value is left out where that value is false.
"""

import ast
import base64
import gzip
import json
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from analysis.base.csv_files import to_csv
from analysis.base.errors import ClassroomError
from analysis.base.text_files import read_text, short_name
from analysis.census import nomis
from analysis.census.releases import find_release
from analysis.kit.project import Tables
from analysis.kit.wording import Markdown, present, sentence_list
from analysis.lessons.harness.checking import lines_of
from analysis.templates.filling import fill_text
from analysis.templates.words import data_dictionary

_MARKER = re.compile(r"( *)# (starter|value): (.*)")
_CELL = re.compile(r"^# %%( \[markdown\])?(?: if (.+))?\n", flags=re.M)


@dataclass(frozen=True)
class Program:
    """A lesson's code files, and the listings that its sheets may print."""

    files: dict[str, bytes] = field(default_factory=dict)
    listings: dict[str, Any] = field(default_factory=dict)


def program_of(solution: Path, context: Mapping[str, Any], data: Mapping[str, bytes]) -> Program:
    if not solution.is_file():
        return Program()
    about = context["about"]
    context = {**context, "downloads": nomis.addresses(find_release(about.release), about.place)}
    scripts = {version: derived(solution, context, starter=version == "starter") for version in ("starter", "solution")}
    if scripts["starter"].startswith("# %%"):
        unpacking = unpacker(data)
        files = {f"{name}.ipynb": notebook(script, unpacking, context, solution) for name, script in scripts.items()}
    else:
        files = {f"{version}.py": script.encode() for version, script in scripts.items()}
        if (helpers := solution.with_name("helpers.py")).is_file():
            files[helpers.name] = derived(helpers, context, starter=False).encode()
    output = solution.with_suffix(".txt")
    expected = fill_text(read_text(output), context, output, as_markdown=False)
    listings = {
        "starter": fenced(scripts["starter"], ".python .starter"),
        "solution": fenced(scripts["solution"], ".python"),
        "missing_lines": fenced(missing_lines(solution), ".code"),
        "expected_output": fenced(expected, ".expected-output"),
        "key_lines": lines_of(expected),
    }
    return Program(files, listings)


def data_files(slug: str, tables: Tables) -> dict[str, bytes]:
    if not tables:
        return {}
    dictionary = data_dictionary(slug, {f"learners_{name}": table for name, table in tables.items()})
    named = tables | {"dictionary": dictionary[["column", "meaning"]].drop_duplicates()}
    return {f"{name}.csv": to_csv(table) for name, table in named.items()}


def derived(path: Path, context: Mapping[str, Any], *, starter: bool) -> str:
    lines = read_text(path).splitlines()
    for span, marker in reversed(list(_marked(path, lines))):
        indent, kind, text = marker.groups()
        statement = lines[span][1:]
        if kind == "value":
            where = f"{short_name(path)}, line {span.start + 1}"
            lines[span] = [f"{statement[0].partition('=')[0]}= {_literal(text, context, where)}"]
        else:
            lines[span] = [indent + text] if starter else statement
    return "\n".join(lines) + "\n"


def missing_lines(path: Path) -> str:
    """The statements that a learner has to write, in order, for the teacher's pack."""
    lines = read_text(path).splitlines()
    marked = [lines[span][1:] for span, marker in _marked(path, lines) if marker[2] == "starter"]
    return "\n".join(textwrap.dedent("\n".join(statement)) for statement in marked)


def unpacker(data: Mapping[str, bytes]) -> str:
    """Code that writes these files, so that a notebook is the only thing to upload to a hosted service."""
    packed = {name: base64.b64encode(gzip.compress(content, 6, mtime=0)).decode() for name, content in data.items()}
    lines = [
        f"# @title Run this cell first. It saves {sentence_list(data)} beside the notebook.",
        "import base64, gzip, pathlib",
        f"for name, packed in {json.dumps(packed)}.items():",
        "    pathlib.Path(name).write_bytes(gzip.decompress(base64.b64decode(packed)))",
    ]
    return "\n".join(lines) if data else ""


def notebook(script: str, unpacking: str, context: Mapping[str, Any], origin: Path) -> bytes:
    _, *parts = _CELL.split(script)
    cells = []
    for number, (is_text, condition, source) in enumerate(zip(parts[::3], parts[1::3], parts[2::3], strict=True)):
        if condition and not evaluated(condition, context):
            continue
        if is_text:
            text = fill_text(re.sub(r"^# ?", "", source, flags=re.M), context, origin, as_markdown=False)
            cells.append(_cell("markdown", f"cell-{number}", text.replace("<", "&lt;")))
        else:
            cells.append(_cell("code", f"cell-{number}", source.strip()))
    if unpacking:
        # These settings fold the cell away, in JupyterLab and in Colab.
        cells.insert(1, _cell("code", "data", unpacking, jupyter={"source_hidden": True}, cellView="form"))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False).encode()


def _cell(kind: str, identifier: str, source: str, **metadata: object) -> dict[str, object]:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "id": identifier, "metadata": metadata, "source": source.splitlines(True), **unrun}


def fenced(text: str, kind: str) -> Markdown:
    """A fence longer than any run of backticks inside."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Markdown(f"{fence}{{{kind}}}\n{text.rstrip()}\n{fence}")


def _marked(path: Path, lines: list[str]) -> Iterator[tuple[slice, re.Match[str]]]:
    """Each marker, with the lines that it and its statement take up."""
    try:
        ends = _last_lines("\n".join(lines))
    except SyntaxError as error:
        raise ClassroomError(f"{short_name(path)}, line {error.lineno}: {error.msg}.") from error
    for number, line in enumerate(lines):
        if marker := _MARKER.fullmatch(line):
            if number + 2 not in ends:
                raise ClassroomError(f"{short_name(path)}, line {number + 1}: a statement must follow the marker.")
            yield slice(number, ends[number + 2]), marker


@cache
def _last_lines(source: str) -> dict[int, int | None]:
    """Of each statement, by its first."""
    return {node.lineno: node.end_lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)}


def evaluated(expression: str, context: Mapping[str, Any]) -> Any:
    return present(_compiled(expression)(**context))


@cache
def _compiled(expression: str) -> Callable[..., Any]:
    return jinja2.Environment(undefined=jinja2.StrictUndefined).compile_expression(expression, undefined_to_none=False)


def _literal(expression: str, context: Mapping[str, Any], where: str) -> str:
    """JSON's strings, numbers and lists are also Python's, so a name with quotes in it stays a name."""
    try:
        return json.dumps(evaluated(expression, context), ensure_ascii=False)
    except (jinja2.TemplateError, ValueError, TypeError) as error:
        raise ClassroomError(f"Could not fill {where}: {error}") from error
