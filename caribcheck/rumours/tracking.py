"""Tracks a rumour through posts: relevance, trend, territories, stances and belief scores."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import pandas as pd

from caribcheck.checking.answer import Answer
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.core.workspace import RUMOUR_REPORTS, Workspace
from caribcheck.nlp.languages import ENGLISH_LANGUAGES
from caribcheck.nlp.territories import find_territories
from caribcheck.rumours.belief.scores import BeliefScores, compute_belief_by_period
from caribcheck.rumours.labels import STANCES
from caribcheck.rumours.posts.anonymization import anonymize_text
from caribcheck.rumours.posts.authors import AuthorRedactor
from caribcheck.rumours.posts.duplicates import get_duplicate_key
from caribcheck.rumours.posts.loader import LabelledPosts, Posts
from caribcheck.rumours.stance.matching import match_posts, prefilter_texts
from caribcheck.rumours.trend import Trend, compute_trend

# A high threshold: for each true match, the pool has thousands of other claims on the same topic.
_MIN_POOL_SCORE = 0.8


class ClaimChecker(Protocol):
    """The part of `Checker` that tracking uses."""

    workspace: Workspace

    def is_ready(self) -> bool: ...
    def look_up(self, texts: Sequence[str], /) -> list[Answer]: ...


@dataclass
class RumourAnalysis:
    claim: str
    posts: Posts
    # `posts.rows` with the columns of `match_posts`; and the matching subset, with a `territories` column.
    scored: pd.DataFrame
    matching: pd.DataFrame
    # None before the first release.
    answer: Answer | None
    report_path: Path

    @cached_property
    def trend(self) -> Trend | None:
        return compute_trend(self.matching["published"], self.scored["published"])

    @cached_property
    def stances(self) -> dict[str, int]:
        return {stance: int((self.matching["stance"] == stance).sum()) for stance in STANCES}

    @cached_property
    def territories(self) -> dict[str, int]:
        """Post count by territory code, in descending order."""
        return dict(Counter(sorted(code for codes in self.matching["territories"] for code in codes)).most_common())

    @cached_property
    def english_posts(self) -> pd.DataFrame:
        """The matching posts that are in English or have a translation, as the belief tagger requires."""
        is_english = self.matching["language"].isin(ENGLISH_LANGUAGES)
        english_texts = self.matching["text"].where(is_english, self.matching["english"])
        return self.matching.assign(text=english_texts)[english_texts != ""]

    @cached_property
    def belief(self) -> dict[str, BeliefScores]:
        return compute_belief_by_period(self.english_posts)

    @cached_property
    def distinct_posts(self) -> pd.DataFrame:
        """One row per duplicate group, with its size in `copies`. Sorted by score (pool) or by `copies` (file)."""
        rows = self.matching.sort_values(["score", "text", "published"], ascending=[False, True, True])
        keys = [rows["text"].map(get_duplicate_key), "stance"]
        first_published = rows.groupby(keys)["published"].transform("min")
        rows = rows.assign(copies=rows.groupby(keys)["text"].transform("size"), published=first_published)
        unique_rows = rows.groupby(keys).head(1)
        return unique_rows if self.posts.is_pool else unique_rows.sort_values("copies", ascending=False, kind="stable")

    def redact_text(self, text: str) -> str:
        """Returns `text` anonymized. All post text in any output must pass through this method."""
        return self._author_redactor.redact_names(anonymize_text(text))

    @cached_property
    def _author_redactor(self) -> AuthorRedactor:
        return AuthorRedactor(self.posts.authors, self.claim)

    def serialize_posts(self, rows: pd.DataFrame) -> list[dict[str, Any]]:
        territories = self.matching["territories"].to_dict()
        return [
            {
                "matches": bool(row.about),
                "score": round(float(row.score), 4),
                "stance": row.stance if row.about else None,
                "confidence": round(float(row.confidence), 4) if row.about else None,
                "label_basis": "model",
                "text": self.redact_text(row.text) if row.about else None,
                "published": None if pd.isna(row.published) else row.published.isoformat(),
                "territories": territories.get(row.Index),
                **({"id": row.id} if self.posts.is_pool else {}),
            }
            for row in rows.itertuples()
        ]

    def as_json(self) -> dict[str, Any]:
        belief = [
            {"period": period, "n": post_count, "scores": {tag: score._asdict() for tag, score in scores.items()}}
            for period, (post_count, scores) in self.belief.items()
        ]
        return {
            "claim": self.claim,
            "verdict": self.answer.verdict if self.answer else "unverified",
            "searched": len(self.scored),
            "matching": len(self.matching),
            "trend": self.trend and self.trend._asdict() | {"end": str(self.trend.end)},
            "stances": self.stances,
            "territories": self.territories,
            "belief": belief,
            "report": str(self.report_path),
            "posts": self.serialize_posts(self.matching),
        }


def track_rumour(
    claim: str, posts: Posts, checker: ClaimChecker, source: str = "", labelled: LabelledPosts | None = None
) -> RumourAnalysis:
    """Analyzes `posts` for `claim`. `source` identifies the input, so that each input has its own report path."""
    workspace, claim = checker.workspace, clean_text(claim)
    scored_posts = posts.rows.assign(**dict(_score_posts(claim, posts, workspace, labelled).items()))
    matches = scored_posts[scored_posts["about"].astype(bool)]
    matches = matches.assign(territories=pd.Series(posts.get_territories(matches), matches.index, object))
    answer = checker.look_up([claim])[0] if checker.is_ready() else None

    claim = anonymize_text(claim)
    stem = "-".join(filter(str.isascii, split_words(claim)))[:60].rstrip("-") or "rumour"
    digest = hashlib.sha256(ascii((claim, source)).encode()).hexdigest()[:8]
    report_path = workspace.create_ignored_dir(RUMOUR_REPORTS) / f"{stem}-{digest}.html"
    return RumourAnalysis(claim, posts, scored_posts, matches, answer, report_path)


def _score_posts(claim: str, posts: Posts, workspace: Workspace, gold_posts: LabelledPosts | None) -> pd.DataFrame:
    texts = posts.rows["text"]
    if gold_posts:
        from caribcheck.rumours.stance.silver_labels import predict_silver_labels  # Slow to import.

        return predict_silver_labels(gold_posts, texts.tolist(), workspace)
    if not posts.is_pool:
        return match_posts(claim, texts.tolist(), workspace)
    # A post with no location is assumed to share the claim's. Pool rows are worldwide, so filter on `territories`.
    rows = posts.rows
    if claim_territories := set(find_territories(claim)):
        rows = rows[~rows["territories"].map(claim_territories.isdisjoint).astype(bool)]
    rows = rows[prefilter_texts(claim, rows["text"].tolist(), rows["language"].tolist(), workspace)]
    texts = rows["text"].reindex(texts.index, fill_value="")
    return match_posts(claim, texts.tolist(), workspace, posts.rows["language"].tolist(), _MIN_POOL_SCORE)
