"""Every Monday: fetch each source's newest articles without archiving them.

A source's task fails if its pages no longer parse or it has stopped publishing. Same as `caribcheck sources canary`.
"""

from airflow.sdk import DAG, CronTriggerTimetable

from caribcheck.airflow.source_tasks import check_source, list_sources
from caribcheck.airflow.tasks import DAG_DEFAULTS

# At noon, to avoid overlapping the daily crawl at midnight.
WEEKLY = CronTriggerTimetable("0 12 * * 1", timezone="UTC")

with DAG("caribcheck_canary", schedule=WEEKLY, doc_md=__doc__, **DAG_DEFAULTS):
    check_source.expand(source=list_sources())
