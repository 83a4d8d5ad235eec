"""The templates of the Airflow status page and the run report, with their filters."""

from pathlib import Path

from caribcheck.rendering.templating import get_environment
from caribcheck.reports.status.charts import draw_history_charts
from caribcheck.reports.status.formatting import format_age, format_score, format_timestamp
from caribcheck.reports.status.history import HOLDOUT_TITLES

TEMPLATE_DIR = Path(__file__).with_name("templates")
_environment = get_environment(TEMPLATE_DIR)
_environment.globals |= {"draw_history_charts": draw_history_charts, "holdout_titles": HOLDOUT_TITLES}
_environment.filters |= {"age": format_age, "timestamp": format_timestamp, "score": format_score}
