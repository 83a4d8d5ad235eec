import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as reference

from caribcheck.training.evaluation.metrics import (
    bootstrap_difference,
    bootstrap_intervals,
    compute_class_metrics,
    compute_confusion,
    compute_metrics,
)

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
# Few distinct risks, so that ties are common.
BINARY = st.lists(st.tuples(st.integers(0, 1), st.sampled_from([0, 0.2, 0.5, 0.7, 1])), max_size=30)


@settings(max_examples=40)
@given(BINARY)
def test_binary_metrics_match_scikit_learn(rows):
    labels, risks = map(np.array, zip(*rows, (0, 0.2), (1, 0.7), strict=True))
    is_flagged = risks >= 0.5
    expected = {
        "f1": reference.f1_score(labels, is_flagged),
        "kappa": reference.cohen_kappa_score(labels, is_flagged),
        "pr_auc": reference.average_precision_score(labels, risks),
        "precision": reference.precision_score(labels, is_flagged),
        "missed": 1 - reference.recall_score(labels, is_flagged),
        "false_alarms": is_flagged[labels == 0].mean(),
    }
    assert compute_metrics(labels, risks, list(expected)) == pytest.approx(expected, abs=1e-4)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30))
def test_multiclass_metrics_match_scikit_learn(rows):
    labels, predictions = map(np.array, zip(*rows, strict=True))
    probabilities, label_options = np.eye(4)[predictions], {"labels": range(4)}
    expected = {
        "accuracy": reference.accuracy_score(labels, predictions),
        "macro_f1": reference.f1_score(labels, predictions, average="macro"),
    }
    assert compute_metrics(labels, probabilities, list(expected)) == pytest.approx(expected, abs=1e-4)
    assert np.array_equal(
        compute_confusion(labels, probabilities), reference.confusion_matrix(labels, predictions, **label_options)
    )
    assert np.allclose(
        compute_class_metrics(labels, probabilities)["recall"],
        reference.recall_score(labels, predictions, average=None, **label_options),
    )


def test_bootstrap_interval_matches_theory_and_paired_difference_is_zero():
    labels, risks = [0, 1] * 200, np.array([0.0, 1.0] * 150 + [1.0, 0.0] * 50)
    margin = 1.96 * (0.75 * 0.25 / 400) ** 0.5
    interval = bootstrap_intervals(labels, [(risks, 0.5)], ["accuracy"])["accuracy"]
    assert interval == pytest.approx([0.75 - margin, 0.75 + margin], abs=0.006)
    assert bootstrap_difference(labels, [(risks, 0.5)], [(risks, 0.5)], "kappa") == [0, 0]
