"""Evaluates the default detector on sources excluded from its training, calibration and threshold selection."""

import pandas as pd

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.schema import is_caribbean, read_records
from caribcheck.core.records.split_groups import get_split_groups
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.crawlers.datasets.resources import read_resource_table
from caribcheck.experiments.datasets.proxy_test_set import load_spanish_headlines
from caribcheck.experiments.study import Arm, Entry, Study, Task
from caribcheck.training.examples import Examples, get_split_examples

_COVID_CHECKERS, _POLITIFACT = ["poynter_ifcn", "afp_factuel"], ["politifact", "liar"]
# The data sets of a new workspace.
DEFAULT_DATASETS = ("coaid", *_COVID_CHECKERS, "puerto_rico_news", "constraint2021", "isot_sample", "politifact")
_SPANISH = "spanish_fake_news_corpus"
_TEST_ONLY_DATASETS = (_SPANISH, "coronanet", "cuba_covid_news", "snopes", "liar")
_METRICS = ("kappa", "pr_auc", "calibration_error", "recall", "false_alarms")
# Other metrics are uninformative where real texts far outnumber false claims and come from different sources.
_RATE_METRICS = ("recall", "false_alarms")
_DESCRIPTION = (
    "Each task leaves its sources out of training, with every claim that is a near-duplicate of one of theirs. "
    "The detector is trained on the training split of the default data sets, unless the task says otherwise.",
    "Caribbean false claims are those that name a Caribbean place and that a fact-checker rated false. The headlines "
    "and CoronaNet's summaries of government measures are presumed real: nobody checked them.",
)


def build_study(workspace: Workspace) -> Study:
    pool = read_records(workspace / POOL_CLAIMS) if (workspace / POOL_CLAIMS).exists() else pd.DataFrame({"source": []})
    if missing_names := [name for name in (*DEFAULT_DATASETS, *_TEST_ONLY_DATASETS) if name not in set(pool["source"])]:
        raise CaribcheckError(
            f"the pool is missing required data sets: add {', '.join(missing_names)} to `datasets` in params.yaml, "
            "and use `run --no-crawl --until release`"
        )
    caribbean_rows = pool[is_caribbean(pool)]
    # Excludes articles that may be debunks.
    is_unrated = caribbean_rows["rating"].isna() & ~caribbean_rows["needs_review"]
    ordinary_news = caribbean_rows[is_unrated & caribbean_rows["label"].ne(1).fillna(True)]
    groups = get_split_groups(pool)

    def build_arm(test_sources: list[str], *tasks: Task, datasets: tuple[str, ...] = DEFAULT_DATASETS) -> Arm:
        is_unseen = ~groups.isin(groups[pool["source"].isin(test_sources)])
        train_set = get_split_examples(pool[pool["source"].isin(datasets) & is_unseen], "train")
        return Arm(train_set, tasks, [Entry("default")])

    def build_task(name: str, checkers: list[str], news_source: str) -> Task:
        false_claims = caribbean_rows[
            caribbean_rows["source"].isin(checkers) & caribbean_rows["label"].eq(1).fillna(False)
        ]
        news = ordinary_news[ordinary_news["source"] == news_source].assign(label=0)
        examples = Examples.from_rows(pd.concat([false_claims.drop_duplicates("cluster"), news]))
        description = f"Caribbean false claims of {' and '.join(checkers)}, and {news_source}."
        return Task(name, examples, description, _RATE_METRICS)

    constraint_task = Task("constraint", _load_constraint_test(), "The CONSTRAINT test, after training on CoAID alone.")
    spanish_task = Task("spanish", Examples.from_rows(load_spanish_headlines(workspace)), "Spanish COVID-19 headlines.")
    snopes_tasks = [build_task("coronanet", ["snopes"], "coronanet"), build_task("cuba", ["snopes"], "cuba_covid_news")]
    arms = [
        build_arm(["constraint2021"], constraint_task, datasets=("coaid",)),
        build_arm([_SPANISH, "coronanet", "cuba_covid_news", "snopes"], spanish_task, *snopes_tasks),
        build_arm([*_POLITIFACT, "coronanet"], build_task("politifact", _POLITIFACT, "coronanet")),
        build_arm([*_COVID_CHECKERS, "coronanet"], build_task("poynter", _COVID_CHECKERS, "coronanet")),
        build_arm(["puerto_rico_news", "snopes"], build_task("puerto-rico", ["snopes"], "puerto_rico_news")),
    ]
    return Study("The default detector on held-out sources", _DESCRIPTION, arms, _METRICS)


def _load_constraint_test() -> Examples:
    rows = read_resource_table("constraint2021", "english_test_with_labels.csv", text="tweet", label="label")
    return Examples(rows["text"].map(clean_text).tolist(), rows["label"].eq("fake").astype(int).tolist())
