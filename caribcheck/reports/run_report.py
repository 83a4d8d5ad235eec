"""Writes the self-contained HTML report of the workspace's state after a run."""

from caribcheck.core.atomic_io import read_json
from caribcheck.core.pipeline_steps import read_steps
from caribcheck.core.records.tombstone_probe import has_tombstones
from caribcheck.core.workspace import DATA_DOCS, POOL_CLAIMS, RELEASE, REPORT, STATE, Workspace
from caribcheck.rendering.charts import to_data_uri
from caribcheck.rendering.templating import write_page
from caribcheck.reports.cards.charts import CHART_TITLES, CHARTS_DIR
from caribcheck.reports.status.charts import get_or_draw_history_charts
from caribcheck.reports.status.history import History
from caribcheck.reports.status.templating import TEMPLATE_DIR
from caribcheck.reports.summary import RunSummary
from caribcheck.rumours.growth import WINDOW_DAYS, Growth, find_growing_clusters


def write_report(workspace: Workspace) -> None:
    summary = RunSummary.from_workspace(workspace, dict.fromkeys(read_steps(workspace).list_names()))
    history, cache_path = History.from_workspace(workspace), workspace / STATE / "history-charts.json"
    write_page(
        workspace / REPORT,
        TEMPLATE_DIR / "report.html",
        title=summary.release.get("tag", "no release yet"),
        summary=summary,
        history=history,
        history_charts=get_or_draw_history_charts(history, cache_path) if len(history.releases) > 1 else {},
        # After an interrupted release, the card in the working tree does not match the last tag.
        charts=_read_card_charts(workspace) if read_json(workspace / RELEASE) == summary.release else {},
        has_data_docs=(workspace / DATA_DOCS).exists(),
        growth=_find_growth(workspace) if (workspace / POOL_CLAIMS).exists() else None,
        days=WINDOW_DAYS,
    )


def _find_growth(workspace: Workspace) -> Growth | None:
    if not has_tombstones(workspace):
        return find_growing_clusters(workspace / POOL_CLAIMS)
    import pandas as pd  # Slow to import.

    from caribcheck.core.records.reviews import load_reviews

    rows = pd.read_parquet(workspace / POOL_CLAIMS, columns=["id", "url", "import_id"])
    return find_growing_clusters(
        workspace / POOL_CLAIMS, rows.index[load_reviews(workspace).is_withdrawn(rows)].tolist()
    )


def _read_card_charts(workspace: Workspace) -> dict[str, str]:
    """Returns the data card's charts as data URIs, by title."""
    files = {title: workspace / CHARTS_DIR / f"{name}.svg" for name, title in CHART_TITLES.items()}
    return {title: to_data_uri(file.read_text("utf-8", "replace")) for title, file in files.items() if file.exists()}
