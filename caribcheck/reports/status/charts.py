"""The charts of corpus growth and of model scores over time."""

import hashlib
from contextlib import suppress
from pathlib import Path

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CorruptFileError
from caribcheck.rendering import charts
from caribcheck.reports.status.formatting import format_score
from caribcheck.reports.status.history import History

# Keeps the y-axis ticks integers for a very small corpus.
_MIN_ROW_AXIS_LIMIT = 10


def draw_history_charts(history: History) -> dict[str, str]:
    """Returns the SVG of `growth`, `pr_auc` and `kappa`. A chart that has no data is omitted."""
    svgs = {}
    if history.releases:
        lines = (
            ("all rows", _get_row_points(history, "corpus_rows")),
            ("labelled false", _get_row_points(history, "false_rows")),
        )
        svgs["growth"] = charts.draw_time_series("Rows of each release", lines, _MIN_ROW_AXIS_LIMIT)
    for metric, name in (("pr_auc", "PR-AUC"), ("kappa", "Kappa")) if history.get_comparable_decisions() else ():
        model, baseline = (_get_score_points(history, detector, metric) for detector in ("model", "surface_only"))
        title = f"{name} of each candidate model, and of the surface-only baseline"
        svgs[metric] = charts.draw_time_series(title, (("model", model), ("surface only", baseline)), 1)
    return svgs


def get_or_draw_history_charts(history: History, cache_path: Path) -> dict[str, str]:
    """Reuses the charts in `cache_path` if `history` and the drawing code are unchanged, to avoid importing pygal."""
    code = Path(__file__).read_bytes() + Path(charts.__file__).read_bytes()
    key = hashlib.sha256(code + ascii(history).encode()).hexdigest()
    with suppress(CorruptFileError, KeyError, TypeError):
        return read_json(cache_path)[key]
    svgs = draw_history_charts(history)
    write_json(cache_path, {key: svgs})
    return svgs


def _get_row_points(history: History, column: str) -> tuple[charts.Point, ...]:
    counts = [(release, getattr(release, column)) for release in history.releases]
    return tuple(charts.Point(release.time, count, f"{release.tag}: {count:,}") for release, count in counts)


def _get_score_points(history: History, detector: str, metric: str) -> tuple[charts.Point, ...]:
    points = []
    for decision in history.get_comparable_decisions():
        if (value := getattr(decision, detector).get(metric)) is not None:
            is_hollow = detector == "model" and not decision.tag
            points.append(charts.Point(decision.time, value, f"{decision.corpus}: {format_score(value)}", is_hollow))
    return tuple(points)
