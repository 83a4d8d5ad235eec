"""The charts' SVG: inert, deterministic, named, and with its data inside the axes."""

from base64 import b64decode
from datetime import UTC, datetime, timedelta

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from caribcheck.rendering import charts

START = datetime(2024, 5, 2, tzinfo=UTC)
TEXT = "<script>$a^2$</script> &lt; {{ 1 }}"


def decode_uri(uri):
    return b64decode(uri.partition(",")[2]).decode()


def draw_line(pairs, name="line", min_y_limit=1):
    points = tuple(charts.Point(START + timedelta(seconds=offset), value, name) for offset, value in pairs)
    return charts.draw_time_series.__wrapped__("Title", ((name, points),), min_y_limit)


def draw_bar(name):
    return charts.draw_horizontal_bars("Title", "", [name], {"": [charts.Bar(1, "1", charts.BLUE)]})


CHART_FACTORIES = {
    "bars": lambda text: decode_uri(charts.render_bar_chart([text, "b"], {"a": [1, float("nan")]}, "Title")),
    "ratios": lambda text: decode_uri(charts.render_ratio_chart([text, "b"], {"a": [(2, 0, 9), None]}, "Title")),
    "boxes": lambda text: decode_uri(charts.render_box_plots({"Title": {text: [0.5], "b": [0, 0, -1]}})),
    "stacked": lambda text: decode_uri(charts.render_stacked_bars(["a"], {"Title": {text: [3]}}, [charts.BLUE])),
    "horizontal": draw_bar,
    "time": lambda text: draw_line([(0, 1)], text),
}


@pytest.mark.parametrize("draw_chart", CHART_FACTORIES.values(), ids=CHART_FACTORIES)
def test_chart_is_deterministic_named_and_inert(draw_chart):
    svg = draw_chart(f"{TEXT}\x00")
    root = etree.fromstring(svg)
    assert svg == draw_chart(f"{TEXT}\x00") and not root.xpath("//comment() | //@*[local-name() = 'href']")
    assert root.get("role") == "img" and root.findtext("{*}title") == "Title" and not list(root.iter("{*}script"))
    assert TEXT in [element.text for element in root.iter("{*}text")] and "url(" not in svg


TITLED_CHART_FACTORIES = {
    "bars": lambda title: decode_uri(charts.render_bar_chart(["a"], {"a": [1]}, title)),
    "boxes": lambda title: decode_uri(charts.render_box_plots({title: {"a": [0.5]}})),
    "stacked": lambda title: decode_uri(charts.render_stacked_bars(["a"], {title: {"a": [3]}}, [charts.BLUE])),
    "horizontal": lambda title: charts.draw_horizontal_bars(title, title, ["a"], {"": [charts.Bar(1, title, "red")]}),
}


@pytest.mark.parametrize("draw_chart", TITLED_CHART_FACTORIES.values(), ids=TITLED_CHART_FACTORIES)
def test_title_is_escaped_and_has_no_control_characters(draw_chart):
    root = etree.fromstring(draw_chart(f"{TEXT}\x01\ud800"))
    assert root.findtext("{*}title") == TEXT and not list(root.iter("{*}script"))


@settings(max_examples=25, deadline=None)
@given(st.lists(st.sampled_from([*"\\`*_[]()<>&|~!#:\"' a", "&lt;", "http://a.test", "{{ 1 }}"])).map("".join))
def test_bar_name_is_escaped(name):
    name = " ".join(f"a{name}".split())
    assert name in [element.text for element in etree.fromstring(draw_bar(f"{name}\x00")).iter("{*}text")]


@settings(max_examples=50, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 10**8), st.floats(-1, 1) | st.integers(0, 10**7)), min_size=1, max_size=20),
    st.sampled_from([1, 10]),
)
def test_every_point_is_within_the_axes(pairs, min_y_limit):
    chart = lxml.html.fromstring(draw_line(pairs, min_y_limit=min_y_limit))
    labels = [element.text for element in chart.cssselect(".axis.y text")]
    assert 2 <= len(set(labels)) == len(labels) <= 8 and "0" in labels
    (plot,), markers = chart.cssselect(".plot > .background"), chart.cssselect("circle")
    assert len(markers) == len(pairs)
    for position_key, size_key in (("cx", "width"), ("cy", "height")):
        assert all(0 <= float(marker.get(position_key)) <= float(plot.get(size_key)) for marker in markers)
