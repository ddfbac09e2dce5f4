"""Remember what a pure function returned, keyed on its data, its parameters and its code."""

import ast
import hashlib
import importlib.util
import pickle
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import ParamSpec, TypeVar

import pandas as pd

from analysis.paths import cache_folder
from analysis.storage import write_whole

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

COMPUTING_PACKAGES = ("analysis.projects", "analysis.sources")
LIBRARIES = ("numpy", "pandas", "scikit-learn")


def remembered(function: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
    """Call `function`, or return what the same call gave before."""
    key = digest([function.__qualname__, code_digest(function.__module__), list(args), kwargs])
    path = cache_folder() / "results" / f"{key}.pickle"
    if path.is_file():
        return pickle.loads(path.read_bytes())
    answer = function(*args, **kwargs)
    write_whole(path, pickle.dumps(answer))
    return answer


def digest(value: object) -> str:
    """A hash of the content alone. A pickle's bytes would also depend on memory layout."""
    if isinstance(value, pd.DataFrame | pd.Series):
        content = value.to_csv(lineterminator="\n").encode()
    elif isinstance(value, bytes):
        content = value
    elif isinstance(value, Mapping):
        content = digest([[key, value[key]] for key in sorted(value)]).encode()
    elif isinstance(value, list | tuple):
        content = " ".join(map(digest, value)).encode()
    else:
        content = repr(value).encode()
    return hashlib.sha256(content).hexdigest()


def folder_digest(folder: Path, pattern: str = "*") -> str:
    files = [path for path in sorted(folder.rglob(pattern)) if path.is_file() and "__pycache__" not in path.parts]
    return digest([(path.relative_to(folder).as_posix(), path.read_bytes()) for path in files])


@cache
def code_digest(module: str) -> str:
    """Covers the module, our modules that it imports, and the numerical libraries. Comments and layout do not count."""
    trees: dict[str, str] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        spec = importlib.util.find_spec(name)
        if name in trees or spec is None or spec.origin is None:
            continue
        tree = ast.parse(Path(spec.origin).read_bytes())
        trees[name] = ast.dump(tree)
        waiting += _our_imports(tree)
    return digest([trees, [version(library) for library in LIBRARIES]])


def _our_imports(tree: ast.Module) -> list[str]:
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith(COMPUTING_PACKAGES):
            spec = importlib.util.find_spec(node.module)
            if spec and spec.submodule_search_locations:
                modules += [f"{node.module}.{alias.name}" for alias in node.names]
            else:
                modules.append(node.module)
    return modules
