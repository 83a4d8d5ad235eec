"""The labelled examples that detectors are trained and scored on."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

_MIN_ROWS_PER_CLASS = 5
REAL_AND_FALSE = ("real", "false")


@dataclass(frozen=True)
class Examples:
    texts: list[str]
    # Indices into `classes`. With two classes, the second is the positive class.
    labels: list[int]
    classes: tuple[str, ...] = REAL_AND_FALSE
    # Further columns for each text, such as its source and cluster in the pool.
    rows: pd.DataFrame | None = None

    @classmethod
    def from_rows(cls, rows: pd.DataFrame, classes: tuple[str, ...] = REAL_AND_FALSE) -> "Examples":
        """Builds examples from the `text` column of the rows whose `label` is not null."""
        rows = rows[rows["label"].notna()].reset_index(drop=True)
        return cls(rows["text"].tolist(), rows["label"].astype(int).tolist(), classes, rows)

    def __len__(self) -> int:
        return len(self.texts)

    def select_rows(self, indices: Iterable[int]) -> "Examples":
        index_list = list(indices)
        rows = None if self.rows is None else self.rows.iloc[index_list].reset_index(drop=True)
        texts, labels = [self.texts[index] for index in index_list], [self.labels[index] for index in index_list]
        return Examples(texts, labels, self.classes, rows)

    def count_by_class(self) -> np.ndarray:
        return np.bincount(np.array(self.labels, int), minlength=len(self.classes))

    def compute_weights(self, is_balanced: bool) -> np.ndarray:
        """Returns sample weights with mean 1. If `is_balanced`, each class has the same total weight."""
        counts = self.count_by_class()
        return len(self) / (counts > 0).sum() / counts[self.labels] if is_balanced else np.ones(len(self))

    def get_skip_reason(self, row_noun: str = "claims") -> str | None:
        """Returns why there are too few rows to train or score a detector, or None if there are enough."""
        counts = self.count_by_class()
        if (counts >= _MIN_ROWS_PER_CLASS).sum() >= 2:
            return None
        count_text = " and ".join(
            reversed([f"{count} {name}" for count, name in zip(counts, self.classes, strict=True)])
        )
        scope_text = "each" if len(counts) == 2 else "two classes"
        return f"has {count_text} {row_noun}, and needs {_MIN_ROWS_PER_CLASS} of {scope_text}"


def get_split_examples(pool: pd.DataFrame, split: str) -> Examples:
    return Examples.from_rows(pool[pool["split"] == split])
