"""After each new version of the corpus: write the report of each rumour that params.yaml lists."""

from airflow.sdk import DAG

from caribcheck.airflow.tasks import CORPUS_ASSET, DAG_DEFAULTS, refresh_rumours

with DAG("caribcheck_rumours", schedule=[CORPUS_ASSET], doc_md=__doc__, **DAG_DEFAULTS):
    refresh_rumours()
