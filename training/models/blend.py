"""A model for a few hundred noisy articles, on which fine-tuning overfits: a frozen encoder, TF-IDF and trees."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.ensemble import ExtraTreesClassifier, VotingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, StandardScaler, normalize

from caribcheck.training.detector import Settings
from caribcheck.training.models.estimator import EstimatorDetector

# These were chosen by cross-validation on CheckThat's training file: see benchmarks/quality/checkthat.py.
_ENCODER = "FacebookAI/roberta-base"
_ENCODER_WEIGHT, _INVERSE_PENALTY, _TREES_WEIGHT = 0.6, 0.3, 0.5


class BalancedExtraTrees(ExtraTreesClassifier):
    """Divides votes by class size, because class weights have little effect on trees with pure leaves."""

    def fit(self, features: Any, labels: Any) -> "BalancedExtraTrees":
        self.sizes_ = np.unique(labels, return_counts=True)[1]
        return super().fit(features, labels)

    def predict_proba(self, features: Any) -> np.ndarray:
        return normalize(super().predict_proba(features) / self.sizes_, "l1")


class Blend(EstimatorDetector):
    """A soft-voting ensemble. The regression generalizes to new texts; the trees mainly memorize training texts."""

    defaults = Settings(balanced=True)

    def extract_features(self, texts: Sequence[str]) -> pd.DataFrame:
        """Returns each text and the embedding of its body. The first line of an article is its title."""
        encode = self.resources.get_encoder(self.pin_encoder(_ENCODER))
        vectors = encode([text.partition("\n")[2] or text for text in texts])
        return pd.DataFrame(vectors).rename(columns=str).assign(text=list(texts))

    def estimator(self) -> Any:
        preprocessor = ColumnTransformer(
            [("words", _build_tf_idf(), "text")],
            remainder=make_pipeline(StandardScaler(), Normalizer()),
            transformer_weights={"words": 1.0, "remainder": _ENCODER_WEIGHT},
        )
        regression = LogisticRegression(C=_INVERSE_PENALTY, class_weight=self.class_weight, max_iter=1000)
        trees_class = BalancedExtraTrees if self.settings.balanced else ExtraTreesClassifier
        trees = trees_class(200, random_state=self.settings.seed)
        estimators = [
            ("regression", make_pipeline(preprocessor, regression)),
            ("trees", make_pipeline(make_column_transformer((_build_tf_idf(), "text")), trees)),
        ]
        return VotingClassifier(estimators, voting="soft", weights=[1.0, _TREES_WEIGHT])


def _build_tf_idf() -> TfidfVectorizer:
    return TfidfVectorizer(sublinear_tf=True, min_df=2)
