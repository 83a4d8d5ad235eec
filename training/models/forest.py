"""The random forest on TF-IDF of Lucas et al. 2022."""

from typing import Any

from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline

from caribcheck.training.models.estimator import EstimatorDetector


class Forest(EstimatorDetector):
    def estimator(self) -> Any:
        trees = RandomForestClassifier(class_weight=self.class_weight, random_state=self.settings.seed)
        return make_pipeline(TfidfVectorizer(), trees)
