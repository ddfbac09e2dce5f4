"""A sketch of the regions, with the place marked. It is drawn by eye, and uses no boundary data."""

import textwrap
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from analysis.kit.chart import Chart, is_narrow
from analysis.kit.colours import GREY, INK
from analysis.kit.result import Result
from analysis.kit.tables import row_of

SHADE = "#F9AE88"  # Names can be read on it, even in grey.
# Each region has a point for its name, and then its outline and any islands. Down is south.
REGIONS = {
    "North East": ((251, 103), "246,10 291,90 323,133 227,143 202,75 234,45"),
    "North West": (
        (189, 135),
        "202,75 227,143 224,180 256,238 246,270 200,292 176,255 173,210 182,180 163,180 142,140 176,90",
    ),
    "Yorkshire and The Humber": ((298, 200), "227,143 323,133 368,180 381,235 336,245 291,258 256,238 224,180"),
    "East Midlands": (
        (320, 298),
        "256,238 291,258 336,245 381,235 397,275 387,310 349,330 334,372 289,373 298,350 272,320 246,270",
    ),
    "West Midlands": ((230, 345), "246,270 272,320 298,350 289,373 269,390 205,407 179,380 173,310 200,292"),
    "East of England": (
        (410, 360),
        "387,310 410,293 458,295 486,330 464,392 426,438 394,445 396,432 368,420 342,428 334,372 349,330",
    ),
    "South East": (
        (349, 490),
        "289,373 334,372 342,428 346,452 374,462 394,445 465,454 461,480 390,517 266,517 272,460 269,390"
        "|276,528 292,521 308,528 292,538",
    ),
    "South West": (
        (186, 500),
        "205,407 269,390 272,460 266,517 218,533 157,530 138,570 99,555 42,593 10,583 83,510 106,470 182,468 205,428"
        "|-22,600 -14,592 -6,600 -14,608",
    ),
    "London": ((505, 412), "342,428 368,420 396,432 394,445 374,462 346,452"),
    "Wales": (
        (137, 385),
        "176,255 200,292 173,310 179,380 205,407 205,428 163,452 106,425 54,428 35,400 102,360 106,305 70,310 80,250",
    ),
    # It is drawn small, to leave room for the names in England.
    "Scotland": (
        (152, -5),
        "246,10 234,45 202,75 176,90 100,100 105,50 60,20 75,-35 100,-80 180,-82 150,-50 235,-50 215,-5"
        "|62,-78 38,-62 24,-20 48,-45|170,-92 196,-92 198,-110 174,-108|222,-102 238,-106 242,-136 220,-126",
    ),
}
COUNTRIES = ("Wales", "Scotland")


@cache
def pins() -> dict[str, tuple[int, int]]:
    """Roughly where each district lies on the sketch, by its name."""
    table = pd.read_csv(Path(__file__).with_name("pins.csv"))
    return {name: (x, y) for name, x, y in table.to_numpy()}


def corners_of(region: str) -> list[np.ndarray]:
    outlines = REGIONS[region][1].split("|")
    return [np.array([corner.split(",") for corner in outline.split()], dtype=int) for outline in outlines]


def sketch_map(result: Result, is_named: bool) -> Chart:
    """A slide has no room for the regions' names. The place's own is in the key, where the pin cannot cover it."""
    own, name = row_of(result.table("distances"), is_own=True)["region"], result.place.name
    shown = [region for region in REGIONS if region != "Scotland" or region == own]
    top, pin = -140 if "Scotland" in shown else 0, pins().get(name)
    # London is too small to hold its name. The line to it must keep out of the region that has the pin.
    london = (505, 495) if own == "East of England" else REGIONS["London"][0]

    def words(region: str, width: int) -> str:
        return f"{region}\n(a country)" if region in COUNTRIES else textwrap.fill(region, width)

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for region in shown:
            for number, corners in enumerate(corners_of(region)):
                label = words(own, 14) if (region, number) == (own, 0) else None
                axes.fill(*corners.T, color=SHADE if region == own else "white", ec=GREY, label=label)
            if is_named and region != own:
                size = 11 if is_narrow(figure) else 12
                point = london if region == "London" else REGIONS[region][0]
                axes.text(*point, words(region, 9), ha="center", va="center", size=size)
            elif region == "Wales" != own:  # It would otherwise look like a tenth region.
                axes.text(45, 345, region, ha="center", va="center", size=12)
        if is_named and own != "London":
            axes.plot([380, london[0] - 35], [440, london[1]], color=GREY, lw=1)
        if pin:
            axes.plot(*pin, "*", color=INK, mec="white", mew=0.7, ms=15, clip_on=False, label=textwrap.fill(name, 14))
        axes.legend(loc="upper right", prop={"size": 12, "weight": "bold"}, handleheight=1.6, borderaxespad=0)
        axes.set(aspect="equal", xlim=(-25, 575 if is_named else 760), ylim=(610, top))
        axes.axis("off")

    countries = "with Wales and Scotland, which are countries" if top else "and Wales, which is a country"
    alt = f"A sketch map of England’s regions, {countries}. {name} is in the shaded part: {own}."
    alt += " A star shows roughly where." if pin else ""
    height = 4.4 * (1 - top / 600) if is_named else 4.4
    return Chart(alt, result.table("card_groups")[["region"]], draw, 6, height, kind="blank")
