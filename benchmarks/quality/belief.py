"""Measures the belief tagger on the held-out splits of the rated data sets.

CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.belief [dev]
"""

import sys
import time

import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, f1_score, roc_auc_score

from benchmarks import markdown
from caribcheck.crawlers.datasets.resources import fetch_resource_file
from caribcheck.rumours.belief.tagger import TAGS, tag_texts
from scripts.fit.datasets.belief import DATASET_NAMES, load_rated_sentences, tag_rated_predicates


def main(split: str = "test") -> None:
    tables = {name: tag_rated_predicates(name, split) for name in DATASET_NAMES}
    markdown.print_header("Set", "Predicates", "Accuracy", "Majority", "Macro-F1", "Majority", "ROC-AUC")
    for name, table in tables.items():
        majority_label = (
            np.mean(
                [
                    sentence.is_committed(index)
                    for sentence in load_rated_sentences(name, "train")
                    for index in sentence.ratings
                ]
            )
            > 0.5
        )
        labels, predictions = table["committed"], (table["sure"], np.full(len(table), majority_label))
        scores = [accuracy_score(labels, prediction) for prediction in predictions]
        scores += [f1_score(labels, prediction, average="macro") for prediction in predictions]
        scores.append(roc_auc_score(labels, table["chance"]))
        markdown.print_row(name, f"{len(table):,}", *(f"{score:.3f}" for score in scores))

    print("\nThe share that raters call committed, by tag:")
    labels_by_tag = pd.concat(tables.values()).groupby("tag")["committed"]
    print(*(f"{name} {labels_by_tag.mean()[name]:.0%} of {labels_by_tag.size()[name]:,}" for name in TAGS), sep="; ")
    print(f"UDS's rated verbs that it finds: {tables['UDS_IH2']['found'].mean():.1%}")

    posts = pd.read_csv(fetch_resource_file("constraint2021", "Constraint_Val.csv"))["tweet"].tolist()
    start_time = time.process_time()
    tag_texts(posts)
    print(f"{len(posts) / (time.process_time() - start_time):,.0f} posts a second of one core")


if __name__ == "__main__":
    main(*sys.argv[1:])
