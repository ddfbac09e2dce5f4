"""One run of Typst, with our fonts and no others, so that every machine sets the same pages."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from analysis.base.storage import write_files
from analysis.kit import fonts
from analysis.render.quarto import quarto


def typeset(source: bytes, files: Mapping[str, bytes], ending: str, options: Sequence[str], doing: str) -> bytes:
    """`files` are those that the source reads. `ending` chooses the format: pdf or png."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, {f"fonts/{path.name}": path.read_bytes() for path in fonts.FACES.values()})
        write_files(folder, {**files, "source.typ": source})
        fixed = ["--root", os.curdir, "--font-path", "fonts", "--ignore-system-fonts", "--jobs", "1"]
        quarto().run("typst", ["compile", *fixed, *options, "source.typ", f"set.{ending}"], folder, doing)
        return (folder / f"set.{ending}").read_bytes()
