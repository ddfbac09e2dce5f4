"""Every test runs in an empty folder, with its own store of counts, and can reach only this computer."""

import os
from functools import partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from analysis.base.console import say_once
from analysis.base.web import Web
from tests.support.machine import NOWHERE

pytest_plugins = [
    "tests.support.running",
    "tests.support.servers",
    "tests.support.real_data",
    "tests.support.browsing",
    "tests.support.toy",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")
    parser.addoption("--reuse", type=Path, help="Keep the built site and cached results in this folder between runs.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def common(tmp_path_factory):
    """A folder that all of this run's workers share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def reused(common, pytestconfig):
    return pytestconfig.getoption("--reuse") or common


@pytest.fixture(scope="session", autouse=True)
def _whole_run(reused):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NOMIS_URL", NOWHERE)
        patch.setenv("CENSUS_CLASSROOM_MIRROR", NOWHERE)
        patch.setenv("no_proxy", f"127.0.0.1,{os.environ.get('no_proxy', '')}")
        patch.setenv("LOKY_MAX_CPU_COUNT", "1")  # pytest's own workers already fill the cores
        # Cached results are keyed on their data, so sharing them saves minutes and hides nothing.
        patch.setattr("analysis.base.cache.cache_folder", lambda: reused)
        for module in ("analysis.jobs.sourcing", "analysis.jobs.refresh"):
            patch.setattr(f"{module}.Web", partial(Web, backoff=0))
        yield


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    say_once.cache_clear()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CENSUS_CLASSROOM_CACHE", str(tmp_path / "data" / "cache"))
