"""Distills the student models from parallel sentences."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from caribcheck.crawlers.datasets.parallel_corpora import SentencePair
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.creoles.student import build_idf_matrix, extract_features, serialize_student
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder

# Increment when a trained student changes: training pairs, phonetic rules, features or regression.
STUDENT_VERSION = 2

_L2_PENALTY = 0.5
_ITERATIONS = 12
_EPSILON = 1e-20


def distill_students(pairs: Sequence[SentencePair], teacher: SentenceEncoder) -> dict[str, bytes]:
    """Returns a serialized `StudentEncoder` for each creole that has pairs."""
    languages = {pair.language for pair in pairs}
    return {language: _train_student(language, pairs, teacher) for language in CREOLES if language in languages}


def _train_student(language: str, pairs: Sequence[SentencePair], teacher: SentenceEncoder) -> bytes:
    """Fits a ridge regression from a text's features to the teacher's vector of its translation."""
    training_pairs = [pair for pair in pairs if pair.language in (language, CREOLES[language].related_creole)]
    feature_lists = [extract_features(pair.text, language) for pair in training_pairs]
    counts = Counter(feature for features in feature_lists for feature in features)
    repeated_features = sorted(feature for feature, count in counts.items() if count > 1)
    columns = {feature: column for column, feature in enumerate(repeated_features)}
    idf = 1 + np.log(len(feature_lists) / np.array([counts[feature] for feature in columns]))
    targets = teacher.encode([pair.translation for pair in training_pairs]).astype(np.float32)
    targets /= np.linalg.norm(targets, axis=1, keepdims=True)
    # Center the targets: their mean reflects the style of the training corpus, which a message need not share.
    vectors = _solve_ridge(build_idf_matrix(feature_lists, columns, idf), targets - targets.mean(axis=0))
    return serialize_student(columns, idf, vectors)


def _solve_ridge(rows: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """Runs conjugate gradients on the dual for all target columns at once; scikit-learn solves each separately."""
    transpose = rows.T.tocsr()
    solution, residual, direction = np.zeros_like(targets), targets.copy(), targets.copy()
    error = (residual**2).sum(axis=0) + _EPSILON
    for _ in range(_ITERATIONS):
        product = rows @ (transpose @ direction) + _L2_PENALTY * direction
        step = error / ((direction * product).sum(axis=0) + _EPSILON)
        solution += step * direction
        residual -= step * product
        previous_error, error = error, (residual**2).sum(axis=0) + _EPSILON
        direction = residual + error / previous_error * direction
    return np.asarray(transpose @ solution)
