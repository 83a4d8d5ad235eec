"""The data and labels of the data card's charts."""

from math import inf
from typing import TYPE_CHECKING

from caribcheck.rendering.charts import BLUE, GREY, VERMILION, Bar, draw_horizontal_bars
from caribcheck.rendering.glossary import get_code_name

if TYPE_CHECKING:
    import pandas as pd

CHARTS_DIR = "data/corpus/charts"
# Chart titles by file name, in display order.
CHART_TITLES = {
    "label": "Rows by label",
    "label_basis": "Rows by label basis",
    "language": "Rows by language",
    "length": "Length by label",
    "source": "Rows by source",
    "territories": "Rows by territory",
}
_MAX_BARS, _MAX_NAME_LENGTH = 35, 34
# The minimum word count of each histogram bin.
_LENGTH_BINS = (0, 6, 11, 16, 21, 31, 51)
_LABEL_COLOURS, _DEFAULT_COLOUR = {"false": VERMILION, "real": BLUE, "none": GREY}, "#3d7f84"


def draw_charts(corpus: "pd.DataFrame") -> dict[str, str]:
    # Imported lazily: it imports pandas, and the run report needs only the titles.
    from caribcheck.core.records.visibility import count_composition, get_label_names

    charts = {name: _draw_count_chart(name, counts, len(corpus)) for name, counts in count_composition(corpus).items()}
    public_rows = corpus[corpus["text"].notna()]
    labels = get_label_names(public_rows).fillna("none")
    return charts | {"length": _draw_length_chart(public_rows["text"].str.count(r"\S+"), labels)}


def _draw_count_chart(column: str, counts: dict[str, int], row_count: int) -> str:
    # Ties are broken by name, so that the result is independent of row order.
    values = sorted(counts, key=lambda value: (-counts[value], value))
    colours = _LABEL_COLOURS if column == "label" else {}
    rows = [(_format_category(column, value), counts[value], colours.get(value, _DEFAULT_COLOUR)) for value in values]
    if remaining_rows := rows[_MAX_BARS:]:
        rows[_MAX_BARS:] = [(f"{len(remaining_rows):,} more", sum(count for _, count, _ in remaining_rows), GREY)]
    bars = [Bar(count, f"{count:,} ({_format_percent(count / row_count)})", colour) for _, count, colour in rows]
    caption = "A row can have several." if column == "territories" else ""
    return draw_horizontal_bars(CHART_TITLES[column], caption, [name for name, *_ in rows], {"": bars})


def _draw_length_chart(word_counts: "pd.Series", labels: "pd.Series") -> str:
    bounds = zip(_LENGTH_BINS, (*_LENGTH_BINS[1:], inf), strict=True)
    bins = [(start, stop) for start, stop in bounds if (word_counts >= start).any()]
    names = [f"{max(start, 1)} to {stop - 1} words" if stop < inf else f"{start} words or more" for start, stop in bins]
    series = {}
    for label, colour in _LABEL_COLOURS.items():
        if len(lengths := word_counts[labels == label]):
            fractions = [float(lengths.between(start, stop, "left").mean()) for start, stop in bins]
            legend = f"{label}: {len(lengths):,}, median {lengths.median():g}"
            series[legend] = [Bar(fraction, _format_percent(fraction), colour) for fraction in fractions]
    return draw_horizontal_bars(CHART_TITLES["length"], "Share of each label's rows with text.", names, series)


def _format_category(column: str, value: str) -> str:
    name = get_code_name(column, value)
    full_name = value if name == value else f"{name} ({value})"
    return full_name if len(full_name) <= _MAX_NAME_LENGTH else full_name[: _MAX_NAME_LENGTH - 1] + "…"


def _format_percent(fraction: float) -> str:
    return "<1%" if 0 < fraction < 0.01 else f"{fraction:.0%}"
