import importlib
import sys

import pandas as pd
import pytest

from analysis.base import cache

SOURCE = "calls = []\ndef total(frame, times):\n    calls.append(times)\n    return frame['x'].sum() * times\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def loaded(source):
        (tmp_path / "made_up_experiment.py").write_text(source)
        sys.modules.pop("made_up_experiment", None)
        importlib.invalidate_caches()
        cache.code_digest.cache_clear()
        return importlib.import_module("made_up_experiment")

    return loaded


def test_the_key_is_the_data_and_the_parameters(load):
    module = load(SOURCE)
    calls = [([1, 2], 1), ([1, 2], 1), ([1, 3], 1), ([1, 2], 2)]
    assert [cache.remembered(module.total, pd.DataFrame({"x": x}), times) for x, times in calls] == [3, 3, 4, 6]
    assert module.calls == [1, 1, 2]


def test_the_key_is_the_code_but_not_its_comments(load):
    frame = pd.DataFrame({"x": [1, 2]})
    cache.remembered(load(SOURCE).total, frame, 1)
    commented = load(f"# A remark.\n{SOURCE}")
    assert (cache.remembered(commented.total, frame, 1), commented.calls) == (3, [])
    assert cache.remembered(load(SOURCE.replace("sum", "max")).total, frame, 1) == 2
