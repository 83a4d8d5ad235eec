"""Every day, and after a backfill: crawl each source, curate the archive, and release the corpus if it changed.

A broken source fails only its own task. A failed validation blocks the release, and therefore training.
"""

from airflow.sdk import DAG, AssetOrTimeSchedule, CronTriggerTimetable, chain

from caribcheck.airflow.source_tasks import crawl_source, list_sources, summarize_crawl
from caribcheck.airflow.tasks import ARCHIVE_ASSET, DAG_DEFAULTS, create_stage_tasks, push_releases, release_corpus

# With plain "@daily", the first run would wait for midnight.
DAILY = CronTriggerTimetable("@daily", timezone="UTC", run_immediately=True)
SCHEDULE = AssetOrTimeSchedule(timetable=DAILY, assets=ARCHIVE_ASSET)

with DAG("caribcheck_curate", schedule=SCHEDULE, doc_md=__doc__, **DAG_DEFAULTS):
    reports = crawl_source.expand(source=list_sources())
    summarize_crawl(reports)
    # The stages run even if every source is broken, because imports and reviews may be pending.
    chain(reports, *create_stage_tasks("curation"), release_corpus(), push_releases())
