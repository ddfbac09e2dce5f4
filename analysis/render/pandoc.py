"""One run of Pandoc. It parses each source once, and writes every variant that is asked of it."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from analysis.base.storage import write_files
from analysis.render.quarto import quarto
from analysis.render.words import shared_folder

# Pandoc otherwise spends a third of a short run collecting garbage.
FEWER_COLLECTIONS = ("+RTS", "-O256m", "-RTS")


@dataclass(frozen=True)
class Variant:
    """A lesson's format, audience and type size. A class sees everything, with answers revealed in turn."""

    format: str  # names a writer in reports/shared/formats, and one in analysis/render/formats
    audience: Literal["pupil", "teacher", "class"]
    large: bool = False
    wrapped: bool = False  # in a zip, where room is short


@dataclass(frozen=True)
class Request:
    """`frame` is Markdown that goes round the source, in place of its `::: body`. Its metadata joins the source's."""

    variant: Variant
    frame: str = ""
    address: str = ""  # of the pupil page, for the sheets that need it


def converted(sources: Sequence[tuple[str, Sequence[Request]]], doing: str) -> list[bytes]:
    """One output for each request, in order."""
    jobs = [{"source": source, "requests": list(map(asdict, requests))} for source, requests in sources]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(folder, {"jobs.json": json.dumps(jobs, ensure_ascii=False).encode()})
        quarto().run("pandoc", [*FEWER_COLLECTIONS, "lua", shared_folder() / "convert.lua"], folder, doing)
        count = sum(len(requests) for _, requests in sources)
        return [(folder / str(number + 1)).read_bytes() for number in range(count)]
