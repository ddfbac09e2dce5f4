"""Pupils measure on these, so a mark must lie exactly on the lines that its numbers name."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from analysis.kit.graph_paper import GraphPaper, Line, Mark, Scale

SIZES = st.sampled_from([(504, 338), (288, 209)])


def drawn(paper, size):
    return etree.fromstring(paper.svg(*size, is_opaque=False))


def numbers(svg):
    """Where each number of the two scales stands: across, and up."""
    texts = [each for each in svg.iterfind("{*}text") if each.text.isdigit()]
    across = {int(each.text): float(each.get("x")) for each in texts if not each.get("text-anchor")}
    return across, {int(each.text): float(each.get("y")) - 4 for each in texts if each.get("text-anchor")}


def read_off(position, scale):
    (low, start), *_, (high, end) = sorted(scale.items())
    return low + (high - low) * (position - start) / (end - start)


@given(st.integers(0, 5), st.integers(10, 30), st.integers(10, 20), st.data(), SIZES)
def test_a_mark_reads_off_as_its_numbers_on_equal_scales(low, wide, tall, data, size):
    at = data.draw(st.integers(low, low + wide)), data.draw(st.integers(0, tall))
    across, up = Scale.numbered("Across", low, low + wide), Scale.numbered("Up", 0, tall)
    svg = drawn(GraphPaper(across, up, [Mark(at, label="A")], is_square=True), size)
    x, y = map(float, re.match(r"translate\((\S+) (\S+?)\)", svg.find("{*}g").get("transform")).groups())
    xs, ys = numbers(svg)
    assert (read_off(x, xs), read_off(y, ys)) == pytest.approx(at, abs=0.02)
    assert read_off(x + 50, xs) - at[0] == pytest.approx(read_off(y - 50, ys) - at[1], abs=0.03)
    assert min(b - a for a, b in zip(xs.values(), list(xs.values())[1:], strict=False)) > 12
    assert 0 < x < size[0] - 14 and 16 < y < size[1]


@given(st.floats(-30, 40), st.floats(0.5, 2), SIZES)
def test_a_line_keeps_its_slope_and_stays_on_the_grid(intercept, slope, size):
    line = Line((0, intercept), (80, intercept + 80 * slope), "red")
    svg = drawn(GraphPaper(Scale.numbered("Across", 0, 80, 5), Scale.numbered("Up", 0, 50, 5), [line]), size)
    xs, ys = numbers(svg)
    ends = list(map(float, re.findall(r"[\d.]+", svg.find("{*}path[@stroke='red']").get("d"))))
    for x, y in [(read_off(ends[at], xs), read_off(ends[at + 1], ys)) for at in (0, 2)]:
        assert y == pytest.approx(intercept + slope * x, abs=0.05) and -0.05 < y < 50.05 and -0.05 < x < 80.05


def test_words_stay_text():
    svg = drawn(GraphPaper(Scale.numbered("<b> & co", 0, 10)), (504, 76))
    assert "<b> & co" in [each.text for each in svg.iterfind("{*}text")]
