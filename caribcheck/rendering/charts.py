"""Draws every chart with pygal, as deterministic SVG that has no script and loads nothing."""

import html
import math
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from caribcheck.rendering.terminal import to_printable_line

# The Okabe-Ito palette, which is safe for colour-blind readers.
BLUE, ORANGE, VERMILION, GREY = "#0072b2", "#e69f00", "#d55e00", "#9aa7ae"
_PALETTE = (BLUE, ORANGE, "#009e73", "#cc79a7", "#56b4e9", VERMILION, "#666666")
# Background, text and grid colours. An image is opaque, because the page around it may be light or dark.
_IMAGE_THEME = ("#fff", "#1c2b33", "#d8e0e4")
_PAGE_THEME = ("transparent", "var(--quiet)", "var(--rule)")
_EXTRA_CSS = """.horizontal text.value { text-anchor: start } .dots { stroke-dasharray: none }
.plot_title:first-child { font-weight: bold } .title:not(.plot_title:first-child) { font-size: 12px !important }"""
_WIDTH, _HEIGHT, _TIME_INTERVALS, _MAX_MARKERS, _LEGEND_COLUMNS = 960, 340, 4, 40, 4


class Bar(NamedTuple):
    size: float
    label: str
    colour: str


class Point(NamedTuple):
    time: datetime
    value: float
    tooltip: str
    is_hollow: bool = False


def to_data_uri(svg: str) -> str:
    """Returns a `data:` URI for an `<img>`, where scripts cannot execute."""
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def render_bar_chart(groups: Sequence[str], series: Mapping[str, Sequence[Any]], label: str, **config: Any) -> str:
    """Returns the data URI of a chart with one bar per series in each group. A NaN value has no bar."""
    series = {name: [value if value == value else None for value in values] for name, values in series.items()}
    config |= {"y_title": to_printable_line(label), "x_label_rotation": 30 if sum(map(len, groups)) > 70 else 0}
    return to_data_uri(_draw_svg("Bar", label, series, groups, **config))


def render_ratio_chart(groups: Sequence[str], series: Mapping[str, Sequence[Any]], label: str) -> str:
    """Like `render_bar_chart`, for (ratio, low, high) or None, on a log scale: 0.5 and 2 are equally far from 1."""
    bars: dict[str, list[Any]] = {name: [] for name in series}
    max_exponent = 1
    for name, estimates in series.items():
        for estimate in estimates:
            log_ratio, log_lower, log_upper = (
                math.log2(min(max(ratio, 1 / 64), 64)) for ratio in estimate or (1, 1, 1)
            )
            bars[name].append(estimate and {"value": log_ratio, "ci": {"low": log_lower, "high": log_upper}})
            max_exponent = max(max_exponent, math.ceil(log_upper), math.ceil(-log_lower))
    ticks = [{"value": power, "label": f"{2**power:.3g}"} for power in range(-max_exponent, max_exponent + 1)]
    return render_bar_chart(groups, bars, label, y_labels=ticks)


def render_box_plots(panels: Mapping[str, Mapping[str, Sequence[float]]]) -> str:
    """Returns the data URI of a chart with one panel per outer key of `panels` and one box per inner key."""
    return _join_panels("Box", panels, None, box_mode="tukey", show_legend=False, x_label_rotation=30)


def render_stacked_bars(groups: Sequence[str], panels: Mapping[str, Any], colours: Sequence[str]) -> str:
    """Returns the data URI of a chart with one panel per key of `panels`, whose values map series to heights."""
    ticks = {"x_labels_major_count": 4, "show_minor_x_labels": False, "order_min": 0, "margin_right": 40}
    return _join_panels("StackedBar", panels, groups, colours=colours, **ticks)


def draw_horizontal_bars(title: str, caption: str, groups: Sequence[str], series: Mapping[str, Sequence[Bar]]) -> str:
    """Returns an SVG document with a label beside each bar. A single series named "" has no legend."""
    # pygal orders groups from the bottom.
    values = {
        name: [{"value": size, "label": to_printable_line(label), "color": fill} for size, label, fill in bars[::-1]]
        for name, bars in series.items()
    }
    legend_count = sum(map(bool, series))
    height = 60 + 24 * bool(caption) + 22 * legend_count + len(groups) * (10 + 12 * len(series))
    heading = f"{to_printable_line(title)}\n{to_printable_line(caption)}".strip()
    config: dict[str, Any] = {"title": heading, "width": 500, "height": height, "margin_right": 90}
    config |= {"print_labels": True, "print_values_position": "top", "show_x_labels": False, "show_y_guides": False}
    config |= {"show_legend": bool(legend_count), "legend_at_bottom_columns": 1, "no_data_text": "No rows."}
    colours = [bars[0].colour for bars in series.values() if bars]
    return _draw_svg("HorizontalBar", title, values, groups[::-1], colours or _PALETTE, **config)


@lru_cache(8)
def draw_time_series(title: str, lines: tuple[tuple[str, tuple[Point, ...]], ...], min_y_limit: float) -> str:
    """Returns an `<svg>` element in the colours of theme.css, for one or two named `lines` with at least one point.

    The y axis spans at least 0 to `min_y_limit`, so that small changes look small.
    """
    times, values, *_ = zip(*(point for _, points in lines for point in points), strict=True)
    start, span = min(times), max(times) - min(times)
    time_format = "%b %Y" if span.days >= 300 else "%a %H:%M" if span and span < timedelta(4) else "%-d %b"
    tick_times = dict.fromkeys(start + span * index / _TIME_INTERVALS for index in range(_TIME_INTERVALS + 1))
    ticks = [{"value": time.timestamp(), "label": time.strftime(time_format)} for time in tick_times]
    padding = 0 if span else 1
    config: dict[str, Any] = {"width": 400, "height": 230, "margin": 6, "margin_right": 28, "explicit_size": False}
    config |= {"range": (min(0, *values), max(min_y_limit, *values)), "x_labels": ticks, "dots_size": 3.5}
    config |= {"xrange": (start.timestamp() - padding, (start + span).timestamp() + padding)}
    # In a long history, point markers would hide the lines.
    config |= {"show_dots": all(len(points) <= _MAX_MARKERS for _, points in lines)}
    series = {name: list(map(_to_pygal_point, points)) for name, points in lines}
    return _draw_svg("XY", title, series, (), ("var(--accent)", "var(--second)"), _PAGE_THEME, **config)


def _to_pygal_point(point: Point) -> dict[str, Any]:
    node = {"style": "fill: var(--card)"} if point.is_hollow else {}
    return {"value": (point.time.timestamp(), point.value), "tooltip": to_printable_line(point.tooltip), "node": node}


def _join_panels(kind: str, panels: Mapping[str, Any], groups: Sequence[str] | None, **config: Any) -> str:
    width, content = _WIDTH // len(panels), ""
    for index, (title, series) in enumerate(panels.items()):
        config |= {"title": to_printable_line(title), "width": width}
        panel = _draw_svg(kind, title, series, groups or list(series), **config)
        content += f'<g transform="translate({index * width})">{panel}</g>'
    attributes = f'xmlns="http://www.w3.org/2000/svg" role="img" width="{_WIDTH}" height="{_HEIGHT}"'
    title = html.escape(to_printable_line("; ".join(panels)))
    return to_data_uri(f'<svg {attributes} viewBox="0 0 {_WIDTH} {_HEIGHT}"><title>{title}</title>{content}</svg>')


def _draw_svg(
    kind: str,
    accessible_name: str,
    series: Mapping[str, Sequence[Any]],
    groups: Sequence[str],
    colours: Sequence[str] = _PALETTE,
    theme: tuple[str, str, str] = _IMAGE_THEME,
    **config: Any,
) -> str:
    """Draws `series` with the pygal class `kind`. `config` overrides the defaults of pygal's `Config`."""
    # Imported lazily: a run with nothing new draws no chart.
    import pygal
    from lxml import etree

    accessible_name = to_printable_line(accessible_name)
    background, foreground, grid = theme
    style = dict.fromkeys(("background", "plot_background"), background) | {"font_family": "Helvetica, sans-serif"}
    style |= dict.fromkeys(("foreground", "foreground_strong", "foreground_subtle"), foreground)
    style |= dict.fromkeys(("guide_stroke_color", "major_guide_stroke_color"), grid)
    style |= dict.fromkeys(("guide_stroke_dasharray", "major_guide_stroke_dasharray"), "none")
    style |= dict.fromkeys(("opacity", "stroke_opacity"), "1") | {"stroke_width": "2" if kind == "XY" else "1"}
    text_kinds = ("label", "major_label", "value", "value_label", "legend", "no_data")
    sizes = {f"{text_kind}_font_size": 12 for text_kind in text_kinds} | {"title_font_size": 14}
    defaults = {"width": _WIDTH, "height": _HEIGHT, "explicit_size": True, "margin": 12, "js": (), "max_scale": 7}
    defaults |= {"legend_at_bottom": True, "legend_at_bottom_columns": min(len(series), _LEGEND_COLUMNS)}
    # pygal reserves no space for an incomplete last row of the legend.
    defaults |= {"margin_bottom": 30} if len(series) > _LEGEND_COLUMNS and len(series) % _LEGEND_COLUMNS else {}
    defaults |= {"x_labels": list(map(to_printable_line, groups)), "truncate_label": -1, "truncate_legend": -1}
    defaults |= {"css": (*pygal.Config.css.value, f"inline:{_EXTRA_CSS}"), "value_formatter": "{:,.10g}".format}
    chart = getattr(pygal, kind)(**defaults | config)
    chart.config.style = pygal.style.Style(colors=colours, value_colors=[foreground] * len(series), **style, **sizes)
    # Replaces the random prefix of the CSS selectors.
    chart.uuid = f"{zlib.crc32(accessible_name.encode()):08x}"
    for index, (name, values) in enumerate(series.items()):
        is_dashed = kind == "XY" and index > 0
        chart.add(to_printable_line(name), list(values), stroke_style={"dasharray": "5 4"} if is_dashed else None)
    root = chart.render_tree()
    # The comments have the current date. The `desc` elements and the legend's ids only serve pygal's script.
    etree.strip_elements(root, etree.Comment, "{*}script", "{*}desc")
    for element in root.iterfind(".//*[@id]"):
        del element.attrib["id"]
    root.set("role", "img")
    root.find("{*}title").text = accessible_name
    return etree.tostring(root, encoding="unicode")
