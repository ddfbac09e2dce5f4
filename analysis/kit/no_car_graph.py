"""The graph paper on which pupils plot households with no car against one-person households."""

from collections.abc import Mapping

import pandas as pd

from analysis.kit.colours import NAVY
from analysis.kit.graph_paper import Line, Scale
from analysis.kit.no_car import LABELS


def scales_for(points: pd.DataFrame) -> list[Scale]:
    """Across and up: in fives, from 0 to a ten that leaves room beyond the last point."""
    return [Scale.numbered(label, 0, 10 * ((points[name].max() + 4) // 10 + 1), 5) for name, label in LABELS.items()]


def line_across(line: Mapping[str, float], across: Scale) -> Line:
    return Line((0, line["intercept"]), (across.high, line["intercept"] + line["slope"] * across.high), NAVY)
