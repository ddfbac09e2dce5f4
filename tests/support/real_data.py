"""The real counts, which are never committed. Tests that need them are skipped where they are absent."""

import shutil
import zipfile

import pandas as pd
import pytest

from tests.support.machine import CENSUS, HAS_REAL_DATA, SHARED


@pytest.fixture(scope="session")
def shared():
    if not HAS_REAL_DATA:
        pytest.skip("needs the real data: see docs/design.md")
    return SHARED


@pytest.fixture(scope="session")
def census(shared):
    return CENSUS


@pytest.fixture
def stocked(census, built, reused, tmp_path):
    """The test's own folder, as it is after `build --from`: counts stored and results written."""
    shutil.copytree(built / "data", tmp_path / "data")
    (tmp_path / "data/cache/results").symlink_to(reused / "results")  # for commands run in a process of their own
    return tmp_path


@pytest.fixture
def with_site(stocked, site):
    """The same, with the site, so that a build has only to make what a test changes."""
    shutil.copytree(site, "_site")


@pytest.fixture
def district_ages(census):
    """TS007A for the older districts, by code, for a test to alter."""
    with zipfile.ZipFile(census / "census2021-ts007a.zip") as archive:
        return pd.read_csv(archive.open("census2021-ts007a-ltla.csv"), index_col="geography code")
