"""The 3Layer model of Cusmuliuc et al. 2021: TF-IDF of word bigrams, part-of-speech tags and Empath categories."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from caribcheck.core.errors import CaribcheckError
from caribcheck.training.examples import Examples
from caribcheck.training.features.tagging import tag_text
from caribcheck.training.models.estimator import EstimatorDetector

# In the column order of `extract_features`.
_LAYER_WEIGHTS = {"text": 0.5, "pos": 0.15, "empath": 0.35}
_MAX_FEATURES = 20_000
_NEIGHBOUR_COUNT, _TREE_COUNT = 29, 1000


class ThreeLayer(EstimatorDetector):
    """The model name is 3layer-LAYER-CLASSIFIER. The layer `weighted` combines all three layers."""

    research_modules = ("spacy", "empath")

    def extract_features(self, texts: Sequence[str]) -> np.ndarray:
        categories = _load_categories()
        rows = []
        for lemmas, tags in map(tag_text, texts):
            text_categories = [category for lemma in lemmas for category in categories.get(lemma, ())]
            rows.append([" ".join(layer) for layer in (lemmas, tags, text_categories)])
        return np.array(rows, object)

    def estimator(self) -> Any:
        _, layer, classifier_name = self.name.split("-")
        weights = _LAYER_WEIGHTS if layer == "weighted" else {layer: 1.0}
        columns = list(_LAYER_WEIGHTS)
        layers = [(name, _build_tf_idf(2 if name == "text" else 1), columns.index(name)) for name in weights]
        return make_pipeline(
            ColumnTransformer(layers, transformer_weights=weights), self._build_classifier(classifier_name)
        )

    def _fit(self, examples: Examples) -> list[float]:
        self._neighbour_count = min(_NEIGHBOUR_COUNT, len(examples))
        estimator, features = self.estimator(), self.extract_features(examples.texts)
        for _, vectorizer, column in estimator[0].transformers:
            if not any(map(vectorizer.build_analyzer(), features[:, column])):
                raise CaribcheckError(f"{self.name} found no features in the training texts: use English texts")
        self._fitted_estimator = estimator.fit(features, examples.labels)
        return []

    def _build_classifier(self, name: str) -> Any:
        """Returns the classifier `name` with the paper's parameters, and scikit-learn's defaults for the others."""
        seed = self.settings.seed
        return {
            "nb": MultinomialNB(fit_prior=not self.settings.balanced),
            "knn": KNeighborsClassifier(self._neighbour_count, algorithm="brute"),
            "forest": RandomForestClassifier(
                _TREE_COUNT, max_depth=50, min_samples_leaf=2, class_weight=self.class_weight, random_state=seed
            ),
            "boosting": GradientBoostingClassifier(n_estimators=200, random_state=seed),
        }[name]


def _build_tf_idf(ngram_size: int) -> TfidfVectorizer:
    return TfidfVectorizer(token_pattern=r"\S+", ngram_range=(ngram_size, ngram_size), max_features=_MAX_FEATURES)


@cache
def _load_categories() -> dict[str, list[str]]:
    """Returns the Empath categories of each word. `Empath.analyze` would rebuild this index for every text."""
    from empath import Empath

    categories_by_word = defaultdict(list)
    for category, words in Empath().cats.items():
        for word in words:
            categories_by_word[word].append(category)
    return dict(categories_by_word)
