"""Labels new posts from a labelled set for the same rumour, with the two-step method of Hamidian and Diab 2016."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.cleaning import strip_post_markup
from caribcheck.rumours.labels import ABOUT, BELIEVE, DOUBT, STANCES, UNRELATED
from caribcheck.rumours.posts.loader import LabelledPosts
from caribcheck.rumours.stance.matching import build_match_table, detect_post_languages
from caribcheck.training.detector import ModelResources, Settings
from caribcheck.training.examples import Examples
from caribcheck.training.models.svm import LatentSvm, Svm

RETRIEVAL, SECOND_STEP, SILVER = (UNRELATED, ABOUT), (BELIEVE, DOUBT), (UNRELATED, BELIEVE, DOUBT)


def predict_silver_labels(gold_posts: LabelledPosts, texts: Sequence[str], workspace: Workspace) -> pd.DataFrame:
    """Returns the same columns as `match_posts`, from classifiers trained on `labelled`."""
    resources = WorkspaceResources(workspace)
    gold_set = Examples(
        list(map(strip_post_markup, gold_posts.texts)), list(map(to_silver_class, gold_posts.stances)), SILVER
    )
    classifier = TwoStepClassifier(gold_set, Settings(), resources)
    posts = list(map(strip_post_markup, texts))
    # An empty post would get the majority label.
    indices = [index for index, post in enumerate(posts) if post]
    scores, stances, labels = np.zeros(len(posts)), np.zeros((len(posts), len(STANCES))), np.zeros(len(posts), int)
    if queries := [posts[index] for index in indices]:
        scores[indices], belief = classifier.predict_probabilities(queries)
        doubt_probabilities = _predict_doubt_stances(gold_set.texts, gold_posts.stances, queries, resources)
        stances[indices] = np.column_stack([belief, (1 - belief)[:, None] * doubt_probabilities])
        labels[indices] = np.where(belief > 0.5, 0, 1 + doubt_probabilities.argmax(axis=1))
    return build_match_table(scores, labels, stances[np.arange(len(posts)), labels], detect_post_languages(posts))


def _predict_doubt_stances(
    texts: list[str], stances: list[str], queries: list[str], resources: ModelResources
) -> np.ndarray:
    """Splits the paper's doubt class into stances, since a report must not count a question as a denial."""
    classes = STANCES[1:]
    indices = [index for index, stance in enumerate(stances) if stance in classes]
    gold_set = Examples(
        [texts[index] for index in indices], [classes.index(stances[index]) for index in indices], classes
    )
    if gold_set.get_skip_reason():
        return np.eye(len(classes))[[gold_set.count_by_class().argmax()] * len(queries)]
    detector = Svm("unigrams", Settings(), resources)
    detector.fit(gold_set)
    probabilities = detector.probabilities(queries)
    return probabilities / probabilities.sum(axis=1, keepdims=True)


def to_silver_class(stance: str) -> int:
    return SILVER.index(stance if stance in SILVER else DOUBT)


class TwoStepClassifier:
    """Classifies relevance, then belief. `gold` has the classes of SILVER."""

    def __init__(self, gold_set: Examples, settings: Settings, resources: ModelResources) -> None:
        related_set = gold_set.select_rows(np.flatnonzero(gold_set.labels))
        training_sets = [
            Examples(gold_set.texts, [min(label, 1) for label in gold_set.labels], RETRIEVAL, gold_set.rows),
            Examples(related_set.texts, [label - 1 for label in related_set.labels], SECOND_STEP, related_set.rows),
        ]
        for examples in training_sets:
            if reason := examples.get_skip_reason("posts"):
                raise CaribcheckError(f"the labelled set {reason}")
        self._detectors = [LatentSvm("tlv", settings, resources) for _ in training_sets]
        for detector, examples in zip(self._detectors, training_sets, strict=True):
            detector.fit(examples)

    def predict_probabilities(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Returns P(relevant) and P(believes | relevant) for each text."""
        return self._detectors[0].predict_risks(texts), 1 - self._detectors[1].predict_risks(texts)
