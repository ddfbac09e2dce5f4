"""The `census-classroom` command."""

import errno
import sys

import typer
from joblib import parallel_config

from analysis.commands import build, neighbours, releases
from analysis.base.console import say
from analysis.base.errors import ClassroomError

app = typer.Typer(
    help="Machine-learning lessons on real UK census counts, as a website and paper packs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    *(build.build, build.analyse, build.check, build.preview),
    *(releases.refresh, releases.accept, releases.publish),
    neighbours.neighbours,
):
    app.command()(command)


def main(arguments: list[str] | None = None) -> None:
    try:
        # LOKY_MAX_CPU_COUNT limits the number of workers.
        with parallel_config(n_jobs=-1):
            app(arguments, prog_name="census-classroom")
    except ClassroomError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        cause = "The disk is full" if error.errno == errno.ENOSPC else error.strerror or str(error)
        say(f"Error: {cause}{f': {error.filename}' if error.filename else ''}. What was there before is unchanged.")
        sys.exit(1)
