"""Reads, labels, splits and augments public claim data sets for the studies, using the pipeline's own code."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from caribcheck.core.params import DatasetParams
from caribcheck.core.records.schema import LABEL_BY_VERDICT
from caribcheck.core.records.verdicts import get_verdict
from caribcheck.crawlers.datasets.claims import read_datasets
from caribcheck.nlp.claims.preprocessing import get_text_key
from caribcheck.training.examples import Examples

_DELETION_RATE = 0.15


def read_items(*names: str) -> pd.DataFrame:
    return read_datasets([DatasetParams(name=name) for name in names])[0]


def read_published_claims(name: str) -> pd.DataFrame:
    """Returns data set `name` with unmodified texts and labels. Duplicates are merged, or dropped if labels differ."""
    items = read_items(name)
    items["label"] = [LABEL_BY_VERDICT.get(get_verdict(rating or "") or "") for rating in items["rating"]]
    items = items[items["label"].notna()]
    normalized_texts = items["text"].map(get_text_key)
    is_consistent = items["label"].groupby(normalized_texts).transform("nunique") == 1
    return items[is_consistent & ~normalized_texts.duplicated()].reset_index(drop=True)


def load_coaid() -> Examples:
    return Examples.from_rows(read_published_claims("coaid"))


def split_examples(examples: Examples, test_fraction: float) -> Sequence[Examples]:
    """Returns a deterministic stratified split: the remaining examples, then `test_fraction` of them."""
    splits = train_test_split(range(len(examples)), test_size=test_fraction, stratify=examples.labels, random_state=0)
    return [examples.select_rows(sorted(indices)) for indices in splits]


def augment_examples(examples: Examples) -> Examples:
    """Adds a copy of each minority-class claim, with random deletion and random swap (Wei and Zou 2019)."""
    rng, minority_label = np.random.default_rng(0), int(examples.count_by_class().argmin())
    minority_examples = examples.select_rows(np.flatnonzero(np.equal(examples.labels, minority_label)))
    copies = [_perturb_text(text, rng) for text in minority_examples.texts]
    return Examples(examples.texts + copies, examples.labels + minority_examples.labels, examples.classes)


def _perturb_text(text: str, rng: np.random.Generator) -> str:
    words = [word for word in text.split() if rng.random() >= _DELETION_RATE] or text.split()
    if len(words) > 1:
        first_index, second_index = rng.choice(len(words), 2, replace=False)
        words[first_index], words[second_index] = words[second_index], words[first_index]
    return " ".join(words)
