"""Runs `build` for `preview`, again and again. It stays running, because starting up is a third of a small build."""

import json
import sys
from importlib import import_module

from analysis.commands import main, settle

SLOW_TO_IMPORT = ("analysis.jobs.assemble", "analysis.render.formats.word.document", "analysis.render.formats.workbook")


def _status(arguments: list[str]) -> object:
    try:
        main(arguments)
    except SystemExit as stop:
        return stop.code
    return 0


def _serve() -> None:
    settle()
    from analysis.jobs.catalogue import all_projects

    parts = [f"{project.package}.{name}" for project in all_projects().values() for name in ("lessons", "charts")]
    for name in [*SLOW_TO_IMPORT, "nbformat", "matplotlib.backends.backend_svg", *parts]:
        import_module(name)
    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        print(json.dumps({"answer": _status(json.loads(line))}), file=replies, flush=True)


if __name__ == "__main__":
    _serve()
