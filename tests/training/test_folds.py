"""The holdout folds of the evaluation protocol."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from caribcheck.training.evaluation import folds, protocol
from tests.support.synthetic_pool import generate_pool

POOL = generate_pool()


@settings(max_examples=25)
@given(st.integers(0, 2**32 - 1), st.integers(1, 7), st.integers(20, 300))
def test_no_fold_trains_on_a_source_date_or_cluster_that_it_tests(seed, sources, cluster_count):
    rng = np.random.default_rng(seed)
    dates = POOL["published"].where(rng.random(len(POOL)) < 0.8)
    columns = {"source": rng.integers(sources, size=len(POOL)), "cluster": rng.integers(cluster_count, size=len(POOL))}
    rows = POOL.assign(published=dates, **columns)
    for holdout, holdout_folds in protocol.plan_holdouts(rows)[0].items():
        for fold in holdout_folds:
            test_rows, train_rows = rows[fold.held_out], rows[fold.train]
            assert set(train_rows["split"]) == {"train"} and not set(test_rows["cluster"]) & set(train_rows["cluster"])
            assert holdout != protocol.SOURCES or not set(test_rows["source"]) & set(train_rows["source"])
            assert holdout != protocol.DATES or train_rows["published"].max() < test_rows["published"].min()


def test_one_class_sources_are_held_out_while_another_has_their_class():
    def get_gate_holdout(sources):
        return protocol.plan_holdouts(POOL.assign(source=sources))[1]

    assert get_gate_holdout(POOL["label"].astype(str) + POOL["source"]) == protocol.SOURCES
    assert get_gate_holdout(POOL["label"]) == get_gate_holdout("one") == protocol.CLUSTERS
    assert folds.split_by_date(POOL.assign(published=pd.NaT)) == []
