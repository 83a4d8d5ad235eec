"""The support vector machines of Hamidian and Diab 2016: on the Tweet Latent Vector, and on baseline features."""

import re
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import Pipeline, make_union
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.text.patterns import WORD
from caribcheck.nlp.inference.vectors import dequantize_vectors
from caribcheck.training.evaluation.metrics import compute_metrics
from caribcheck.training.examples import Examples
from caribcheck.training.features.latent import factorize_matrix, solve_vectors
from caribcheck.training.features.stemming import stem_word
from caribcheck.training.models.estimator import EstimatorDetector

TOKEN_PATTERN = r"https?://\S+|[@#]?\w+|[?!]"

_C_VALUES = (0.1, 0.03, 0.3, 1.0, 3.0)
# A smaller norm would have little influence beside a text's roughly twenty unigrams.
_LATENT_NORM = 2
# Narrower than `patterns.LINK`. The vocabularies of saved models depend on it.
_URL_OR_MENTION = re.compile(r"https?://\S+|@\w+")
_MARKERS = {
    "link": re.compile(r"https?://"),
    "hashtag": re.compile(r"#\w"),
    "retweet": re.compile(r"(?i)\brt\b"),
    "reply": re.compile(r"^@"),
    "emoticon": re.compile(r"[:;]-?[()DP](?!\w)"),
}


class Svm(EstimatorDetector):
    """An SVM on binary unigrams. Its C is selected on the rows whose `split` is "validation", if there are any."""

    def build_vectorizer(self) -> Any:
        return CountVectorizer(binary=True, token_pattern=TOKEN_PATTERN)

    def estimator(self) -> Any:
        classifier = MarginClassifier(self.class_weight, self.settings.seed)
        return Pipeline([("features", self.build_vectorizer()), ("svm", classifier)])

    def _fit(self, examples: Examples) -> list[float]:
        splits = None if examples.rows is None else examples.rows.get("split")
        is_validation = np.zeros(len(examples), bool) if splits is None else splits.eq("validation").to_numpy(bool)
        features, labels = self.extract_features(examples.texts), np.array(examples.labels)
        self._fitted_estimator = self.estimator().fit(features, labels, svm__is_validation=is_validation)
        self.metadata["cost"] = self._fitted_estimator[-1].cost_
        return []


class LatentSvm(Svm):
    def build_vectorizer(self) -> Any:
        return make_union(super().build_vectorizer(), LatentVectors(self.settings.seed))


class ContentSvm(Svm):
    """The baseline of Hamidian and Diab 2015, limited to the features that can be computed from the text."""

    def build_vectorizer(self) -> Any:
        ngrams = CountVectorizer(binary=True, token_pattern=TOKEN_PATTERN, ngram_range=(1, 2))
        return make_union(ngrams, CountVectorizer(analyzer=extract_markers, vocabulary=list(_MARKERS)))


class EncoderSvm(Svm):
    def build_vectorizer(self) -> Any:
        return "passthrough"

    def extract_features(self, texts: Sequence[str]) -> np.ndarray:
        stripped_texts = [" ".join(_URL_OR_MENTION.sub(" ", text).split()) for text in texts]
        return dequantize_vectors(self.resources.get_encoder(self.pin_encoder())(stripped_texts), np.float64)


class LatentVectors(TransformerMixin, BaseEstimator):
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def fit(self, texts: Sequence[str], labels: object = None) -> Self:
        # Duplicate posts would bias the factors.
        distinct_texts = list(dict.fromkeys(texts))
        try:
            self.tf_idf_ = TfidfVectorizer(analyzer=extract_stems, min_df=2, norm=None).fit(distinct_texts)
        except ValueError as error:
            raise CaribcheckError("empty latent vocabulary: no word is in 2 training texts; add texts") from error
        self.words_, _ = factorize_matrix(sparse.csr_array(self.tf_idf_.transform(distinct_texts)), seed=self.seed)
        return self

    def transform(self, texts: Sequence[str]) -> np.ndarray:
        return _LATENT_NORM * normalize(solve_vectors(sparse.csr_array(self.tf_idf_.transform(texts)), self.words_))


class MarginClassifier(ClassifierMixin, BaseEstimator):
    """A linear SVM. Its probabilities are a monotonic function of its margins: they rank well but are uncalibrated."""

    def __init__(self, class_weight: str | None = None, seed: int = 0) -> None:
        self.class_weight, self.seed = class_weight, seed

    def fit(self, features: Any, labels: np.ndarray, is_validation: np.ndarray) -> Self:
        def score_cost(cost: float) -> float:
            svm = self._build_svm(cost).fit(features[~is_validation], labels[~is_validation])
            predictions = np.eye(labels.max() + 1)[svm.predict(features[is_validation])]
            return compute_metrics(labels[is_validation], predictions, ["macro_f1"])["macro_f1"]

        can_validate = is_validation.any() and len(set(labels[~is_validation])) > 1
        self.cost_ = max(_C_VALUES, key=score_cost) if can_validate else _C_VALUES[0]
        self.svm_ = self._build_svm(self.cost_).fit(features, labels)
        self.classes_ = self.svm_.classes_
        return self

    def predict_proba(self, features: Any) -> np.ndarray:
        return convert_margins_to_probabilities(self.svm_.decision_function(features))

    def _build_svm(self, cost: float) -> LinearSVC:
        return LinearSVC(C=cost, class_weight=self.class_weight, tol=1e-2, max_iter=5000, random_state=self.seed)


def convert_margins_to_probabilities(margins: np.ndarray) -> np.ndarray:
    """Returns one probability column per class. For two classes, `margins` is one-dimensional."""
    return expit(2 * np.column_stack([-margins, margins])) if margins.ndim == 1 else softmax(2 * margins, axis=1)


def extract_stems(text: str) -> list[str]:
    return list(map(stem_word, WORD.findall(_URL_OR_MENTION.sub(" ", text))))


def extract_markers(text: str) -> list[str]:
    return [name for name, pattern in _MARKERS.items() if pattern.search(text)]
