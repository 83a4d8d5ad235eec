"""Baselines that ignore the words. A detector that does not outperform them has learnt style, not content."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier

from caribcheck.training.detector import Settings
from caribcheck.training.models.estimator import EstimatorDetector


class Majority(EstimatorDetector):
    def estimator(self) -> Any:
        return DummyClassifier(strategy="prior")


class SurfaceOnly(EstimatorDetector):
    defaults = Settings(balanced=True)

    def estimator(self) -> Any:
        seed = self.settings.seed
        return HistGradientBoostingClassifier(class_weight=self.class_weight, early_stopping=False, random_state=seed)

    def extract_features(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([_extract_style_features(text) for text in texts])


def _extract_style_features(text: str) -> tuple[float, ...]:
    uppercase_fraction = sum(map(str.isupper, text)) / max(len(text), 1)
    return len(text), text.count(" "), text.endswith("?"), text.endswith("."), uppercase_fraction
