import pandas as pd

from analysis.kit import chart

TABLE = pd.DataFrame({"area": ["A", "B"], "cars": [3, 5]})


def test_a_web_chart_is_drawn_again_only_when_something_in_it_changes(monkeypatch):
    def drawn(table=TABLE, unit="Cars", marked=(False, False)):
        return chart.bars(table, "area", "cars", unit, marked).svg("wide")

    first = drawn()
    assert len({first, drawn(TABLE.assign(cars=[3, 6])), drawn(unit="Vans"), drawn(marked=(True, False))}) == 4
    monkeypatch.delattr(chart, "_svg")
    assert drawn(TABLE.copy()) == first
