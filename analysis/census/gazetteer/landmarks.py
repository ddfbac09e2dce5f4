"""The few names by which people know a district, and where each lies. docs/methods.md gives the rule."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.base.yaml_files import read_yaml
from analysis.census.gazetteer.local_names import PART_OF_A_TOWN, WARDS, as_spoken
from analysis.census.gazetteer.main_names import read_list
from analysis.census.gazetteer.outlines import Outline, encloses, flattened
from analysis.census.gazetteer.spelling import joined_names, key

MOST = 6  # The map has room for this many names.
ENOUGH = 4  # With this many well-known names, it needs no others.
# A seaside town can lie this many degrees outside a simplified outline.
SHORE = 0.015
# Two points that share a name, and are closer than this many degrees, are one place.
SAME_PLACE = 0.03
# Two dots are at least this share of the map apart.
APART = 0.06
# This is more than any number of wards can add up to.
TOWN_WEIGHT = 1000
# The list puts these a mile or more from the places that people mean by them.
MISPLACED = ("Lambeth", "Hammersmith and Fulham", "Wellswood")
POINT = ["longitude", "latitude"]


def located(
    district: str, towns: Sequence[str], wards: Sequence[str], outline: Outline, localities: bytes
) -> pd.DataFrame:
    """Names with their `longitude` and `latitude`. After `towns` come the localities that wards are named for."""
    corners, places = np.concatenate(outline), _localities(localities)
    points = places[POINT].to_numpy()
    near = places[((points >= corners.min(0) - SHORE) & (points <= corners.max(0) + SHORE)).all(axis=1)]
    keys, own_spelling = near["name"].map(key), {key(town): town for town in [district, *towns]}
    # A place that has a ward to itself is larger than one that shares a ward.
    parts = (part for ward in wards for part in joined_names(ward) or [ward, ward])
    mentions = Counter(key(PART_OF_A_TOWN.sub("", part)) for part in parts)
    near = near.assign(
        name=keys.map(own_spelling).fillna(near["name"]),
        weight=keys.map(mentions) + TOWN_WEIGHT * keys.isin(own_spelling),
        is_inside=encloses(outline, near[POINT].to_numpy()),
    )
    # A district may be named after a place that is outside it, as Broxtowe is.
    near = near[near["is_inside"] | (near["name"] != district)]
    # Nothing says which of two distant namesakes is the well-known one.
    apart = near.groupby("name")[POINT].transform("max") - near.groupby("name")[POINT].transform("min")
    near = near[apart.max(axis="columns") < SAME_PLACE]
    is_town = near["weight"] >= TOWN_WEIGHT
    needs_more = near["name"][is_town].nunique() < ENOUGH
    near = near[is_town | (needs_more & near["is_inside"] & (near["weight"] > 0))]
    near = near.sort_values("is_inside", ascending=False, kind="stable").drop_duplicates("name")
    return near.iloc[_spread_out(near, corners)][["name", *POINT]].reset_index(drop=True)


def best_known(district: str, towns: Sequence[str]) -> list[str]:
    """Its larger `towns`, and then names from our second table while there is room."""
    # The search has second names: Malvern beside Great Malvern, and Y Drenewydd beside Newtown.
    named_once = [town for town in towns if not (town.startswith("Y ") or f"Great {town}" in towns)]
    return [*named_once, *more_names().get(district, [])][: max(MOST, len(named_once))]


@cache
def more_names() -> dict[str, list[str]]:
    return dict(read_yaml(Path(__file__).with_name("landmarks.yml")))


def ward_names(parishes: bytes, code: str, successors: Mapping[str, str]) -> list[str]:
    wards = _wards(parishes)
    return wards["areanm"][wards["parentcd"].map(successors) == code].tolist()


def _spread_out(places: pd.DataFrame, corners: np.ndarray) -> list[int]:
    """The weightiest first. Among equals, the next is the one furthest from those already chosen."""
    latitude, weights = corners[:, 1].mean(), places["weight"].to_numpy()
    points, span = flattened(places[POINT].to_numpy(), latitude), np.ptp(flattened(corners, latitude), axis=0).max()
    room, chosen = np.ones(len(points)), list[int]()
    while len(chosen) < MOST and (room >= APART).any():
        chosen.append(int(np.where(room >= APART, weights + room / 2, -1).argmax()))
        room = np.minimum(room, np.linalg.norm(points - points[chosen[-1]], axis=1) / span)
    return chosen


@lru_cache(1)
def _localities(content: bytes) -> pd.DataFrame:
    table = read_list(content, "cp1252")
    table = table[~table["LOCd"].isin(MISPLACED)]
    points = {"longitude": table["x_lon"].astype(float), "latitude": table["y_lat"].astype(float)}
    return pd.DataFrame({"name": table["LOCd"].map(as_spoken)} | points)


@lru_cache(1)
def _wards(parishes: bytes) -> pd.DataFrame:
    table = read_list(parishes)
    return table[table["areacd"].str.startswith(WARDS)]
