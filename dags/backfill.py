"""On demand: fetch older articles into the archive, and trigger `caribcheck_curate` to release them.

Set a first day, a limit, or both. The daily crawl's state is not affected.
"""

from airflow.sdk import DAG, Param

from caribcheck.airflow.source_tasks import backfill_source, select_sources, summarize_backfill
from caribcheck.airflow.tasks import DAG_DEFAULTS

FORM_PARAMS = {
    "sources": Param(
        None,
        type=["null", "array"],
        items={"type": "string", "pattern": "^[a-z0-9][a-z0-9_-]*$"},
        title="Sources",
        description="One name per line. Default: all that the daily crawl includes.",
    ),
    "from_date": Param(None, type=["null", "string"], format="date", title="First day", description="In UTC."),
    "to_date": Param(None, type=["null", "string"], format="date", title="Last day", description="Default: today."),
    "limit": Param(None, type=["null", "integer"], minimum=1, title="Limit", description="Pages per source."),
}

with DAG("caribcheck_backfill", schedule=None, params=FORM_PARAMS, doc_md=__doc__, **DAG_DEFAULTS):
    summarize_backfill(backfill_source.expand(source=select_sources()))
