"""The rumour study's models that use other columns than the text, or classify in two steps."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import FeatureUnion
from sklearn.svm import LinearSVC

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.text.patterns import LINK
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.nlp.cleaning import strip_post_markup
from caribcheck.nlp.inference.vectors import dequantize_vectors
from caribcheck.rumours.labels import STANCES
from caribcheck.rumours.stance.alignment import Encode, WordEmbeddings, is_negation
from caribcheck.rumours.stance.clauses import CUE_KINDS, split_clauses
from caribcheck.rumours.stance.matching import classify_posts
from caribcheck.rumours.stance.model import StanceModel
from caribcheck.rumours.stance.silver_labels import RETRIEVAL, TwoStepClassifier
from caribcheck.rumours.training.datasets import CLAIMS
from caribcheck.rumours.training.fit import TrainingSet, build_training_set, extract_row_features, fit_stance_model
from caribcheck.training.detector import ENCODER, Detector
from caribcheck.training.examples import Examples
from caribcheck.training.models.svm import TOKEN_PATTERN, LatentVectors, convert_margins_to_probabilities

_Encoder = Callable[[Sequence[str]], np.ndarray]

# The exponent of the class-prior correction: 0 is best for accuracy, and about 0.5 for macro-F1.
_PRIOR_EXPONENT = 0.27
_QUESTION_WORDS = frozenset({"who", "what", "where", "when", "how", "why"})


class StudyDetector(Detector):
    """A detector that is never saved, and predicts only from the study's rows."""

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        raise CaribcheckError(f"{self.name} cannot predict from texts alone: it requires each post's `claim` column")

    def write(self, directory: Path) -> None:
        raise CaribcheckError(f"{self.name} is specific to the rumour study, and cannot be saved or loaded")

    read = write

    @property
    def _encoder(self) -> _Encoder:
        return self.resources.get_encoder(ENCODER)

    def _embed_texts(self, texts: Sequence[str]) -> np.ndarray:
        normalized_texts = [normalize_for_encoder(" ".join(strip_post_markup(text).split())) for text in texts]
        return dequantize_vectors(self._encoder(normalized_texts), np.float64)


class SilverDetector(StudyDetector):
    def _fit(self, examples: Examples) -> list[float]:
        self._classifier = TwoStepClassifier(examples, self.settings, self.resources)
        return []

    def predict_examples(self, examples: Examples) -> np.ndarray:
        relevance, belief = self._classifier.predict_probabilities(examples.texts)
        # Threshold each step separately, which is not equivalent to multiplying their probabilities.
        return np.eye(len(self.classes))[np.where(relevance < 0.5, 0, np.where(belief > 0.5, 1, 2))]


class CombinedDetector(StudyDetector):
    """An SVM on the latent vector, word and character TF-IDF, the sentence embedding and the engine's features."""

    def _fit(self, examples: Examples) -> list[float]:
        char_tf_idf = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=2, sublinear_tf=True)
        latent_vectors = LatentVectors(self.settings.seed)
        transformers = [("words", _build_word_tf_idf()), ("characters", char_tf_idf), ("latent", latent_vectors)]
        self._vectorizer = FeatureUnion(transformers, transformer_weights={"latent": 0.25}).fit(examples.texts)
        duplicate_counts = _get_rows(examples).groupby("copies")["text"].transform("size")
        self._class_counts, class_weight = examples.count_by_class(), None if len(self.classes) == 2 else "balanced"
        self._svm = LinearSVC(C=0.5, class_weight=class_weight, tol=1e-2, random_state=self.settings.seed)
        self._svm.fit(self._extract_features(examples), examples.labels, sample_weight=duplicate_counts**-0.5)
        return []

    def predict_examples(self, examples: Examples) -> np.ndarray:
        probabilities = convert_margins_to_probabilities(self._svm.decision_function(self._extract_features(examples)))
        return probabilities if len(self.classes) == 2 else _correct_for_priors(probabilities, self._class_counts)

    def _extract_features(self, examples: Examples) -> Any:
        batches = extract_row_features(_get_rows(examples), _ignore_language(self._encoder))
        dense_features = np.vstack([np.hstack([batch.relevance, batch.stance]) for batch in batches])
        features = np.zeros((len(examples), dense_features.shape[1]))
        features[np.concatenate([batch.positions for batch in batches])] = dense_features
        tf_idf, vectors = self._vectorizer.transform(examples.texts), self._embed_texts(examples.texts)
        return sparse.hstack([tf_idf, vectors, 0.3 * features], "csr")


class RefittedEngineDetector(StudyDetector):
    """The production engine, refitted without the rumours that are absent from the training rows."""

    def _fit(self, examples: Examples) -> list[float]:
        excluded_rumours = tuple(sorted(CLAIMS.keys() - set(_get_rows(examples)["rumour"])))
        self._engine = _get_engine(self._encoder, excluded_rumours, self.settings.seed)
        self.metadata["fitted_without"] = ", ".join(excluded_rumours)
        return []

    def predict_examples(self, examples: Examples) -> np.ndarray:
        (claim,) = _get_rows(examples)["claim"].unique()
        embeddings = WordEmbeddings(_ignore_language(self._encoder))
        relevance, stances, _ = classify_posts(claim, examples.texts, None, embeddings, self._engine)
        if self.classes == RETRIEVAL:
            return np.column_stack([1 - relevance, relevance])
        # The engine gives no stance to a post that is dissimilar to the claim. The task requires one: use the first.
        stances[~stances.any(axis=1), 0] = 1
        class_scores = stances[:, [STANCES.index(name) for name in self.classes]]
        return class_scores / class_scores.sum(axis=1, keepdims=True)


class ReplyDetector(StudyDetector):
    """For replies: the mean of boosted trees on cue and depth features, and a regression that adds text features."""

    def _fit(self, examples: Examples) -> list[float]:
        self._class_counts = examples.count_by_class()
        self._vectorizer = _build_word_tf_idf().fit(map(strip_post_markup, examples.texts))
        cue_features, all_features = self._extract_features(examples)
        self._trees = HistGradientBoostingClassifier(
            max_depth=4, max_iter=60, learning_rate=0.08, random_state=self.settings.seed
        ).fit(cue_features, examples.labels)
        self._regression = LogisticRegression(tol=1e-3, max_iter=500).fit(all_features, examples.labels)
        return []

    def predict_examples(self, examples: Examples) -> np.ndarray:
        cue_features, all_features = self._extract_features(examples)
        scores = self._trees.predict_proba(cue_features) + self._regression.predict_proba(all_features)
        return _correct_for_priors(scores, self._class_counts)

    def _extract_features(self, examples: Examples) -> tuple[np.ndarray, Any]:
        rows = _get_rows(examples)
        replies, claims, parents = (self._embed_texts(rows[name].tolist()) for name in ("text", "claim", "parent"))
        cue_rows = list(map(_extract_cue_features, rows["text"], rows["claim"], rows["parent"], rows["depth"]))
        cue_features = np.column_stack([cue_rows, (replies * claims).sum(axis=1), (replies * parents).sum(axis=1)])
        tf_idf = self._vectorizer.transform(map(strip_post_markup, examples.texts))
        return cue_features, sparse.hstack([tf_idf, cue_features, 1.5 * replies], "csr")


def _extract_cue_features(reply: str, claim: str, parent: str, depth: int) -> list[float]:
    text = strip_post_markup(reply)
    clauses = split_clauses(text, "en")
    reply_words, claim_words = set(split_words(text)), set(split_words(strip_post_markup(claim)))
    question_flags = [clause.is_question for clause in clauses] or [False]
    return [
        *(depth == level for level in range(3)),
        *(any(kind in clause.cues for clause in clauses) for kind in CUE_KINDS),
        sum(is_negation(term) for clause in clauses for term in clause.terms) / 2,
        *(any(question_flags), question_flags[0], question_flags[-1], sum(question_flags) / len(question_flags)),
        *("!" in text, "#" in reply, reply.startswith("@"), bool(LINK.search(reply)), "?" in parent),
        *(bool(reply_words & _QUESTION_WORDS), bool(reply_words & {"you", "your", "u"})),
        *(len(reply_words & claim_words) / max(len(word_set), 1) for word_set in (reply_words, claim_words)),
        min(reply.count("@"), 5) / 3,
        np.log1p(len(reply_words)) / 2,
    ]


def _build_word_tf_idf() -> TfidfVectorizer:
    return TfidfVectorizer(token_pattern=TOKEN_PATTERN, ngram_range=(1, 2), sublinear_tf=True, min_df=2)


def _correct_for_priors(probabilities: np.ndarray, counts: np.ndarray) -> np.ndarray:
    scores = probabilities / counts**_PRIOR_EXPONENT
    return scores / scores.sum(axis=1, keepdims=True)


def _get_rows(examples: Examples) -> pd.DataFrame:
    assert examples.rows is not None
    return examples.rows


def _ignore_language(encoder: _Encoder) -> Encode:
    return lambda texts, _: encoder(texts)


@cache
def _get_training_set(encoder: _Encoder) -> TrainingSet:
    return build_training_set(_ignore_language(encoder))


@cache
def _get_engine(encoder: _Encoder, excluded_rumours: tuple[str, ...], seed: int) -> StanceModel:
    return fit_stance_model(_get_training_set(encoder), excluded_rumours, seed)
