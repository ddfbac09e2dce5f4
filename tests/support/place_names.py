"""A gazetteer over the real lists, and the table of cases that holds Python and the browser to the same rules."""

from datetime import date
from pathlib import Path

import pandas as pd
import yaml

from analysis.base.errors import NotAtHandError
from analysis.census.gazetteer import Gazetteer
from analysis.census.provenance import Source
from analysis.census.releases import find_release
from tests.support.machine import CENSUS, ROOT

CASES = yaml.safe_load(Path(__file__).with_name("place_names.yml").read_text(encoding="utf-8"))
DISTRICTS = dict(pd.read_csv(ROOT / "data/survey/halifax/places.csv", index_col="code")["name"])


class FilesIn:
    """Stands in for `Counts`, with only the files that are in some folders."""

    def __init__(self, release, folders, has_lookup):
        self.release, self.folders, self.has_lookup = find_release(release), folders, has_lookup

    def file(self, name):
        file = self.release.files[name]
        for path in (folder / file.addresses[0].rpartition("/")[2] for folder in self.folders):
            if path.is_file():
                about = {"table": "", "level": "", "release": self.release.name, "route": "saved file"}
                return path.read_bytes(), Source(
                    title=file.title, address=path.name, obtained=date(2026, 1, 1), sha256=file.sha256, **about
                )
        raise NotAtHandError(name)

    def output_area_lookup(self):
        if not self.has_lookup:
            raise NotAtHandError("lookup")
        lookup = pd.read_csv(CENSUS / "OA21_LSOA21_MSOA21_LAD22_EW_LU.csv", index_col=0)
        return lookup.rename(columns={"LAD22CD": "district"})


def gazetteer(*folders, has_lookup=False, districts=DISTRICTS):
    return Gazetteer.of(districts, lambda release: FilesIn(release, folders, has_lookup))
