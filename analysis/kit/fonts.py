"""One typeface for pages, charts and paper."""

import io
from pathlib import Path

import font_source_sans_pro

FAMILY = "Source Sans Pro"
FACES = {
    style: Path(font_source_sans_pro.__file__).parent / "files" / f"SourceSansPro-{style}.ttf"
    for style in ("Regular", "It", "Bold")
}


def web_font(path: Path) -> bytes:
    """Latin letters and common signs only: a tenth of the size."""
    from fontTools import subset, ttLib  # slow to import, and most runs render nothing

    font = ttLib.TTFont(path, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(name_IDs=["*"], layout_features=["kern", "tnum"], hinting=False))
    subsetter.populate(unicodes=[*range(0x20, 0x180), *range(0x2010, 0x2027), *map(ord, "−√→≈")])
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(out := io.BytesIO())
    return out.getvalue()
