"""One typeface for pages, charts and paper."""

import io
from pathlib import Path

import font_source_sans_pro

FAMILY = "Source Sans Pro"
# The licence reserves the name "Source" for the unchanged font, and a subset is a changed one.
WEB_FAMILY = "Classroom Sans"
FOLDER = Path(font_source_sans_pro.__file__).parent / "files"
FACES = {style: FOLDER / f"SourceSansPro-{style}.ttf" for style in ("Regular", "It", "Bold")}
LICENCE = FOLDER / "LICENSE.txt"
# In a font's table of names: the copyright, the trademark and the licence, which must stay as they are.
NOTICES = {0, 7, 13, 14}


def web_font(path: Path) -> bytes:
    """Latin letters and common signs only: a tenth of the size."""
    from fontTools import subset, ttLib  # slow to import, and most runs render nothing

    font = ttLib.TTFont(path, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(name_IDs=["*"], layout_features=["kern", "tnum"], hinting=False))
    subsetter.populate(unicodes=[*range(0x20, 0x180), *range(0x2010, 0x2027), *map(ord, "−√→≈")])
    subsetter.subset(font)
    for record in font["name"].names:
        if record.nameID not in NOTICES:
            name = record.toUnicode().replace(FAMILY, WEB_FAMILY)
            record.string = name.replace(FAMILY.replace(" ", ""), WEB_FAMILY.replace(" ", ""))
    font.flavor = "woff"
    font.save(out := io.BytesIO())
    return out.getvalue()
