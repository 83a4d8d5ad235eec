"""After each new version of the corpus: train a detector, evaluate it, and promote it if it is the best so far.

With several workers, the `gpu` queue's worker trains first. `train` and `evaluate` then run only if still stale.
"""

from airflow.sdk import DAG, chain

from caribcheck.airflow.gpu_tasks import collect_results, submit_job, train_on_gpu, uses_celery_executor
from caribcheck.airflow.tasks import CORPUS_ASSET, DAG_DEFAULTS, create_stage_tasks, promote_model, push_releases

with DAG("caribcheck_train", schedule=[CORPUS_ASSET], doc_md=__doc__, **DAG_DEFAULTS):
    gpu_tasks = [collect_results(train_on_gpu(submit_job()))] if uses_celery_executor() else []
    chain(*gpu_tasks, *create_stage_tasks("training"), promote_model(), push_releases())
