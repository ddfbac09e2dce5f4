"""One run of Typst, with our fonts and no others, so that every machine sets the same pages."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from analysis.base.cache import remembered
from analysis.base.storage import write_files
from analysis.kit import fonts
from analysis.render.quarto import quarto


def typeset(source: bytes, files: Mapping[str, bytes], ending: str, options: Sequence[str], doing: str) -> bytes:
    """`files` are those that the source reads. `ending` chooses the format: pdf or png."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, {**_fonts(), **files, "source.typ": source})
        fixed = [
            "--root",
            os.curdir,
            "--font-path",
            "fonts",
            "--ignore-system-fonts",
            "--ignore-embedded-fonts",
            "--jobs",
            "1",
        ]
        quarto().run("typst", ["compile", *fixed, *options, "source.typ", f"set.{ending}"], folder, doing)
        return (folder / f"set.{ending}").read_bytes()


@cache
def _fonts() -> dict[str, bytes]:
    """The text face, in the form that embeds smallest, and Matplotlib's copy of the face for code and symbols."""
    import matplotlib as mpl  # slow to import

    code = Path(mpl.get_data_path(), "fonts", "ttf", "DejaVuSansMono.ttf")
    paths = [*(path.with_suffix(".otf") for path in fonts.FACES.values()), code]
    return {f"fonts/{path.name}": remembered(fonts.print_font, path.read_bytes()) for path in paths}
