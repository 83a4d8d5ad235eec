"""Finds evidence for a claim in FEVER's three steps: article retrieval, sentence selection and classification.

Evidence is displayed only; it never determines a verdict.
"""

import sqlite3
from collections.abc import Sequence
from functools import partial

import pyarrow as pa

from caribcheck.cache.artifact_cache import INDEX_DIR, get_or_build_index
from caribcheck.cache.code_hash import hash_module_code
from caribcheck.checking.answer import Evidence
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.evidence.article_index import ArticleIndex, get_input_paths, write_article_index
from caribcheck.checking.evidence.entailment import NOT_ENOUGH, Prediction, predict_stances
from caribcheck.checking.evidence.passages import Passage, extract_content_words, select_passages
from caribcheck.checking.retrieval.hybrid_index import build_corruption_error
from caribcheck.core.params import Params
from caribcheck.core.progress import log
from caribcheck.core.records.reviews import load_current_reviews
from caribcheck.core.workspace import PIPELINE_LOCK, Workspace
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.cross_encoder import get_cross_encoder
from caribcheck.nlp.inference.vectors import Vectors, compute_cosine_similarities

# Thresholds on cosine plus word overlap within a language, and on the cosine alone across languages.
_MIN_SIMILARITY, _MIN_CROSS_LINGUAL_COSINE = 1.0, 0.6
_MIN_COSINE = 0.3
_INDEX_NAME = "articles"


class EvidenceRetriever:
    """Searches a snapshot of the articles, taken on first use. A clone that has not run the pipeline has none."""

    def __init__(self, workspace: Workspace, params: Params, parser: ClaimParser) -> None:
        self._workspace, self._parser = workspace, parser
        self._model = get_cross_encoder(params.check.entailment)
        self._index: ArticleIndex | None = None
        # A clone has dvc.lock, but `dvc pull` does not fetch the stages' intermediate outputs.
        if (workspace / PIPELINE_LOCK).exists() and not workspace.get_stage_dir("extract").exists():
            log.warning("No evidence is available until you run `caribcheck run --no-crawl --until release`")

    def refresh_index(self) -> None:
        """Builds the index if it is missing or stale, and opens it."""
        self._index = None
        try:
            statuses = [path.stat() for path in get_input_paths(self._workspace)]
            signatures = [(status.st_size, status.st_mtime_ns) for status in statuses]
            reviews = load_current_reviews(self._workspace)
            tombstones = sorted(reviews.tombstones), sorted(reviews.coverage.items())
            code_hash = hash_module_code(ArticleIndex.__module__)
            key = f"{signatures} {tombstones} {self._parser.get_cache_key()} {code_hash}"
            build = partial(write_article_index, workspace=self._workspace, parser=self._parser)
            directory = get_or_build_index(self._workspace, _INDEX_NAME, key, build)
        except FileNotFoundError:
            return
        except pa.ArrowInvalid as error:
            # A concurrent run may be writing the files.
            log.warning("No evidence is available: cannot read the extracted articles: %s", error)
            return
        try:
            self._index = ArticleIndex(directory)
        except (OSError, ValueError, EOFError) as error:
            raise build_corruption_error(directory, error) from error

    def find_evidence(self, claims: Sequence[Claim], vectors: Vectors) -> list[tuple[Evidence, ...]]:
        """Returns at most three sentences per claim: the one with a stance first, then by word overlap."""
        # A later build may have evicted the open index.
        if self._index is None or not self._index.database_path.exists():
            self.refresh_index()
        if not self._index or not claims:
            return [()] * len(claims)
        texts = [f"{claim.text} {claim.english}" for claim in claims]
        words = [
            extract_content_words(claim.text, claim.language) + extract_content_words(claim.english, "en")
            for claim in claims
        ]
        try:
            passage_lists = list(map(select_passages, claims, self._index.search_articles(texts, vectors, words)))
        except sqlite3.Error as error:
            raise build_corruption_error(self._workspace / INDEX_DIR / _INDEX_NAME, error) from error
        passages_to_encode = [passage for passages in passage_lists for passage in passages if passage.needs_encoding]
        passage_vectors = iter(self._parser.encode_claims([passage.claim for passage in passages_to_encode]))
        selections = [
            [
                passage
                for passage in passages
                if not passage.needs_encoding or _is_similar(claim, vector, passage, next(passage_vectors))
            ]
            for claim, vector, passages in zip(claims, vectors, passage_lists, strict=True)
        ]
        return list(map(_build_evidence, selections, predict_stances(self._model, claims, selections)))


def _is_similar(claim: Claim, claim_vector: Vectors, passage: Passage, passage_vector: Vectors) -> bool:
    cosine = compute_cosine_similarities(claim_vector[None], passage_vector[None]).item()
    if passage.article.language != claim.language and cosine >= _MIN_CROSS_LINGUAL_COSINE:
        return True
    return cosine >= _MIN_COSINE and cosine + passage.overlap >= _MIN_SIMILARITY


def _build_evidence(passages: list[Passage], prediction: Prediction | None) -> tuple[Evidence, ...]:
    if prediction is None:
        return tuple(map(_build_quote, passages))
    other_quotes = (_build_quote(passage) for passage in passages if passage is not prediction.passage)
    return _build_quote(prediction.passage, prediction.stance, round(prediction.confidence, 3)), *other_quotes


def _build_quote(passage: Passage, stance: str = NOT_ENOUGH, confidence: float | None = None) -> Evidence:
    article = passage.article
    return Evidence(
        sentence=passage.text,
        stance=stance,
        confidence=confidence,
        title=article.title,
        source=article.source,
        url=article.url,
        published=article.published,
        language=article.language,
    )
