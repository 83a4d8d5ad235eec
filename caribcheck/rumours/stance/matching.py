"""Predicts the relevance and stance of posts for a rumour that has no labelled data."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.claim_encoder import ClaimEncoder
from caribcheck.nlp.cleaning import strip_post_markup
from caribcheck.nlp.creoles.encoder import WorkspaceEncoder
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.inference.vectors import compute_cosine_similarities
from caribcheck.nlp.language_id.detector import detect_languages
from caribcheck.rumours.labels import STANCES
from caribcheck.rumours.stance.alignment import RumourClaim, WordEmbeddings
from caribcheck.rumours.stance.features import PostFeatures, extract_features
from caribcheck.rumours.stance.model import StanceModel
from caribcheck.rumours.stance.passage import MAX_PASSAGE_WORDS, ClaimPostPair
from caribcheck.training.detector import ENCODER

# Longer posts are truncated; longer claims are rejected.
MAX_POST_LENGTH, MAX_CLAIM_LENGTH = 20_000, 2_000
_CHARACTERS_PER_BATCH = 1_000_000
# Among 83 rows that matched ten rumours, the lowest cosine was 0.30.
_MIN_COSINE = 0.2


def match_posts(
    claim: str,
    texts: Sequence[str],
    workspace: Workspace,
    languages: Sequence[str] | None = None,
    min_score: float = 0.5,
) -> pd.DataFrame:
    """Returns a row per text: `about`, `score`, `language`, and `stance` and `confidence` where `about` is true.

    `about` is `score >= min_score`. Each row is independent of the other texts.
    """
    encoder = WorkspaceEncoder(workspace, ENCODER)
    embeddings = WordEmbeddings(encoder.encode, _find_unsupported_languages(encoder))
    scores, stances, languages = classify_posts(claim, texts, languages, embeddings, StanceModel.load_pretrained())
    return build_match_table(scores, stances.argmax(axis=1), stances.max(axis=1), languages, min_score)


def prefilter_texts(claim: str, texts: Sequence[str], languages: Sequence[str], workspace: Workspace) -> np.ndarray:
    """Returns a mask of the pool rows to align word by word. Their cached vectors exclude most rows cheaply."""
    unsupported_languages = _find_unsupported_languages(WorkspaceEncoder(workspace, ENCODER))
    if not texts or detect_languages([claim])[0].language in unsupported_languages:
        return np.ones(len(texts), bool)
    encoder = ClaimEncoder(workspace, ENCODER)
    cosines = compute_cosine_similarities(encoder.encode([claim]), encoder.encode(texts, languages))[0]
    # A long text may match in a single passage.
    is_long = [text.count(" ") >= MAX_PASSAGE_WORDS for text in texts]
    return (cosines >= _MIN_COSINE) | np.isin(languages, list(unsupported_languages)) | is_long


def _find_unsupported_languages(encoder: WorkspaceEncoder) -> set[str]:
    return {language for language in CREOLES if not encoder.has_student(language)}


def build_match_table(
    scores: np.ndarray, stances: np.ndarray, confidences: np.ndarray, languages: Sequence[str], min_score: float = 0.5
) -> pd.DataFrame:
    """`stances` are indices into STANCES."""
    table = pd.DataFrame({"about": scores >= min_score, "score": scores.round(4)})
    table["stance"] = pd.Series(np.array(STANCES)[stances], dtype="str").where(table["about"])
    table["confidence"] = pd.Series(confidences.round(4)).where(table["about"])
    return table.assign(language=pd.Series(list(languages), dtype="str"))


def detect_post_languages(posts: Sequence[str]) -> list[str]:
    unique_posts = list(dict.fromkeys(posts))
    detections = dict(zip(unique_posts, detect_languages(unique_posts), strict=True))
    return [detections[post].language for post in posts]


def classify_posts(
    claim: str, texts: Sequence[str], languages: Sequence[str] | None, embeddings: WordEmbeddings, model: StanceModel
) -> tuple[np.ndarray, np.ndarray, Sequence[str]]:
    """Returns each text's relevance probability, stance probabilities (0 if it was filtered out) and language."""
    if len(claim) > MAX_CLAIM_LENGTH:
        raise CaribcheckError(f"the claim exceeds {MAX_CLAIM_LENGTH:,} characters: state the rumour in one sentence")
    rumour = RumourClaim(claim, detect_languages([claim])[0].language, embeddings)
    if not rumour.terms:
        raise CaribcheckError("the claim has no words to search for: state the rumour in one sentence")
    posts = [strip_post_markup(text[:MAX_POST_LENGTH]) for text in texts]
    languages = detect_post_languages(posts) if languages is None else languages
    indices: dict[ClaimPostPair, int] = {}
    pairs = (ClaimPostPair(rumour, *post) for post in zip(posts, languages, strict=True))
    row_indices = [indices.setdefault(pair, len(indices)) for pair in pairs]
    scores, stances = np.zeros(len(indices)), np.zeros((len(indices), len(STANCES)))
    for features in iter_feature_batches(list(indices), embeddings):
        scores[features.positions] = model.predict_relevance(features)
        stances[features.positions] = model.predict_stances(features)
    return scores[row_indices], stances[row_indices], languages


def iter_feature_batches(pairs: Sequence[ClaimPostPair], embeddings: WordEmbeddings) -> Iterator[PostFeatures]:
    """Yields the features in batches, since parsing all posts at once would exhaust memory."""
    batch_ids = np.cumsum([len(pair.text) + 1 for pair in pairs]) // _CHARACTERS_PER_BATCH
    starts = np.unique(batch_ids, return_index=True)[1].tolist()
    for start, end in zip(starts, [*starts[1:], len(pairs)], strict=False):
        if features := extract_features(pairs[start:end], embeddings):
            yield features._replace(positions=features.positions + start)
