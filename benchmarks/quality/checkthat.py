"""Cross-validates on CheckThat's training file: `python -m benchmarks.quality.checkthat WORKSPACE [MODEL...]`.

Duplicates of a text share a fold, so these are scores on unseen texts. Select a model here, not on the test sets.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.core.workspace import Workspace
from caribcheck.experiments.datasets.articles import to_examples
from caribcheck.experiments.studies.checkthat import CLASSES, TRAINING, read_rated_articles
from caribcheck.training.detector import Settings
from caribcheck.training.evaluation.metrics import bootstrap_intervals, compute_metrics
from caribcheck.training.registry import build_detector


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path, help="for its word vectors and its cache")
    parser.add_argument("models", nargs="*", default=["surface-only", "rf", "blend"])
    arguments = parser.parse_args()
    resources = WorkspaceResources(Workspace.open(arguments.workspace))
    rows = read_rated_articles(TRAINING)
    examples = to_examples(rows, CLASSES)
    folds = list(StratifiedGroupKFold(5, shuffle=True, random_state=0).split(rows, rows["label"], rows["key"]))
    for model_name in arguments.models:
        probabilities = np.zeros((len(examples), len(CLASSES)))
        for train_indices, test_indices in folds:
            detector = build_detector(model_name, Settings(), resources)
            detector.fit(examples.select_rows(train_indices))
            probabilities[test_indices] = detector.probabilities(examples.select_rows(test_indices).texts)
        macro_f1 = compute_metrics(examples.labels, probabilities, ["macro_f1"])["macro_f1"]
        lower_bound, upper_bound = bootstrap_intervals(examples.labels, [(probabilities, 0.5)], ["macro_f1"])[
            "macro_f1"
        ]
        print(f"{model_name}: macro-F1 {macro_f1:.3f} ({lower_bound:.2f} to {upper_bound:.2f})")


if __name__ == "__main__":
    main()
