"""Fits the relevance and stance models for unseen rumours: for shipping, and with rumours held out for evaluation."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from caribcheck.nlp.cleaning import strip_post_markup
from caribcheck.rumours.labels import STANCES, UNRELATED
from caribcheck.rumours.stance.alignment import Encode, RumourClaim, WordEmbeddings
from caribcheck.rumours.stance.features import PostFeatures
from caribcheck.rumours.stance.matching import detect_post_languages, iter_feature_batches
from caribcheck.rumours.stance.model import StanceModel, stack_stance_features
from caribcheck.rumours.stance.passage import ClaimPostPair
from caribcheck.rumours.training.datasets import load_qazvinian
from caribcheck.rumours.training.pairs import COLUMNS, build_training_pairs

# Total (relevance, stance) weight per class of each source. Weighted by row count, one rumour would dominate.
_SOURCE_WEIGHTS = {
    "written": (500, 200),
    "framed": (400, 300),
    "afp_factuel": (100, 80),
    "titles": (100, 30),
    "tweets": (100, 0),
    "crowd": (700, 0),
    "airfrance": (150, 80),
    "michelle": (150, 80),
    "palin": (150, 200),
}
_MAX_ROW_WEIGHT = 3
_ENSEMBLE_SIZE, _HIDDEN_UNITS = 5, 16
# In log odds. All unrelated training posts are hard negatives, whereas most of a user's unrelated posts are not.
_RELEVANCE_BIAS = 0.4
# A word feature must occur with this many rumours, so that the model learns no rumour-specific vocabulary.
_MIN_RUMOURS_PER_WORD = 4


class TrainingSet(NamedTuple):
    """The training pairs whose post is similar enough to its claim to be classified, with both feature matrices."""

    rows: pd.DataFrame
    relevance: np.ndarray
    stance: sparse.csr_array


def build_training_set(encode: Encode) -> TrainingSet:
    posts = load_qazvinian().drop_duplicates(["copies", "stance"])
    rows = pd.concat([build_training_pairs(), posts.assign(source=posts["rumour"])[COLUMNS]], ignore_index=True)
    batches = extract_row_features(rows, encode)
    return TrainingSet(
        rows.iloc[np.concatenate([batch.positions for batch in batches])],
        np.vstack([batch.relevance for batch in batches]),
        sparse.vstack([stack_stance_features(batch) for batch in batches], "csr"),
    )


def extract_row_features(rows: pd.DataFrame, encode: Encode) -> list[PostFeatures]:
    """Returns batches of features for `rows`, which has the columns `claim` and `text`."""
    embeddings, claims = WordEmbeddings(encode), rows["claim"].unique().tolist()
    claim_languages = zip(claims, detect_post_languages(claims), strict=True)
    rumours = {claim: RumourClaim(claim, language, embeddings) for claim, language in claim_languages}
    texts = rows["text"].map(strip_post_markup).tolist()
    pairs = list(map(ClaimPostPair, rows["claim"].map(rumours), texts, detect_post_languages(texts)))
    return list(iter_feature_batches(pairs, embeddings))


def fit_stance_model(training_set: TrainingSet, excluded_rumours: Sequence[str] = (), seed: int = 0) -> StanceModel:
    is_included = ~training_set.rows["rumour"].isin(excluded_rumours).to_numpy()
    has_stance = is_included & training_set.rows["stance"].isin(STANCES).to_numpy()
    hidden_weights, relevance_weights = _fit_relevance_weights(
        training_set.rows[is_included], training_set.relevance[is_included], seed
    )
    stance_weights = _fit_stance_weights(training_set.rows[has_stance], training_set.stance[np.flatnonzero(has_stance)])
    return StanceModel(hidden_weights, relevance_weights, stance_weights)


def _fit_relevance_weights(rows: pd.DataFrame, features: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Fits an ensemble of MLPs, and returns their mean as the weights of one wider MLP."""
    is_relevant = rows["stance"] != UNRELATED
    hidden_layers, output_layers, intercept = [], [], 0.0
    for rng_seed in range(seed * _ENSEMBLE_SIZE, (seed + 1) * _ENSEMBLE_SIZE):
        mlp = MLPClassifier((_HIDDEN_UNITS,), alpha=0.1, learning_rate_init=0.01, max_iter=40, random_state=rng_seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            mlp.fit(features, is_relevant, sample_weight=_compute_weights(rows["source"], is_relevant, 0))
        hidden_layers.append(np.vstack([mlp.intercepts_[0], mlp.coefs_[0]]))
        output_layers.append(mlp.coefs_[1][:, 0])
        intercept += mlp.intercepts_[1][0]
    return np.hstack(hidden_layers), np.concatenate(
        [[intercept + _RELEVANCE_BIAS * _ENSEMBLE_SIZE], *output_layers]
    ) / _ENSEMBLE_SIZE


def _fit_stance_weights(rows: pd.DataFrame, features: sparse.csr_array) -> np.ndarray:
    rumour_ids = pd.factorize(rows["rumour"])[0]
    rumour_sums = sparse.csr_array((np.ones(len(rows)), (rumour_ids, np.arange(len(rows))))) @ abs(features)
    common_columns = np.flatnonzero((rumour_sums > 0).sum(axis=0) >= _MIN_RUMOURS_PER_WORD)
    labels = rows["stance"].map(STANCES.index)
    model = LogisticRegression(C=0.3, max_iter=500, tol=1e-3)
    model.fit(features[:, common_columns], labels, sample_weight=_compute_weights(rows["source"], labels, 1))
    weights = np.zeros((features.shape[1], len(STANCES)))
    weights[common_columns] = model.coef_.T
    return np.vstack([model.intercept_, weights])


def _compute_weights(sources: pd.Series, labels: pd.Series, model_index: int) -> np.ndarray:
    class_weights = sources.map(lambda source: _SOURCE_WEIGHTS[source][model_index])
    return (class_weights / labels.groupby([sources, labels]).transform("size")).clip(upper=_MAX_ROW_WEIGHT).to_numpy()
