"""Every Sunday: delete abandoned candidate models, and local copies of files that a remote stores."""

from airflow.sdk import DAG, CronTriggerTimetable

from caribcheck.airflow.tasks import DAG_DEFAULTS, prune_storage

WEEKLY = CronTriggerTimetable("0 18 * * 0", timezone="UTC")

with DAG("caribcheck_prune", schedule=WEEKLY, doc_md=__doc__, **DAG_DEFAULTS):
    prune_storage()
