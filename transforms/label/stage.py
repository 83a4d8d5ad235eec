"""The label stage: converts items into claims. Every label records its basis; ambiguous items get no label."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from caribcheck.cache.row_cache import NO_ROW_CACHE, Row, RowCache, zip_columns
from caribcheck.core.records.content_hashes import compute_content_hash
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import LABEL_BY_VERDICT, ReviewReason
from caribcheck.core.records.verdicts import get_verdict
from caribcheck.core.stage_stats import StageStats
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.territories import find_territories
from caribcheck.nlp.topics import find_topics
from caribcheck.transforms.label.debunk_classifier import predict_debunks
from caribcheck.transforms.label.decisions import apply_decisions
from caribcheck.transforms.label.headlines import extract_opened_claim, is_question, parse_headline
from caribcheck.transforms.label.rated_claims import extract_rated_claim, has_correction_form, strip_verdict

_MAX_RATING_EXAMPLES = 3
# An import with this many corrections, and this share of them, holds fact-checks' headlines rather than claims.
_MIN_CORRECTION_COUNT, _MIN_CORRECTION_SHARE = 2, 0.5


class LabelResult(NamedTuple):
    text: str
    verdict: str | None = None
    label: int | None = None
    label_basis: str | None = None
    why_review: str | None = None
    # Whether the result holds only if the debunk classifier agrees.
    is_provisional: bool = False


def label_items(
    items: pd.DataFrame,
    reviews: Reviews | None = None,
    row_cache: RowCache = NO_ROW_CACHE,
    encoder: SentenceEncoder | None = None,
) -> tuple[pd.DataFrame, StageStats]:
    """`encoder` is that of `predict_debunks`. If it is None, only a text's form can send it to review."""
    stats, reviews = StageStats(), reviews or Reviews()
    is_withdrawn = reviews.is_withdrawn(items)
    stats.reject_items("withdrawn", *items.loc[is_withdrawn, "id"])
    items = items[~is_withdrawn].reset_index(drop=True)
    stats.kept = len(items)
    content_hashes = items["edition"].fillna(items["import_id"]).fillna(items["source"])
    columns = (items[name] for name in ("kind", "text", "rating", "language", "section", "presume_real", "trusted"))
    item_rows = zip_columns(content_hashes, items["url"].notna(), *columns)
    results = row_cache.map_rows("labelling-items", _label_and_hash_item, item_rows)
    labels = pd.DataFrame(results, items.index, [*LabelResult._fields, "seen"], dtype=object)
    # An unlabelled row of a table is skipped: it has no label to withhold, and no page that `check` could quote.
    is_provisional = labels.pop("is_provisional").astype(bool) & (
        labels["label_basis"].notna() | items["edition"].notna()
    )
    if encoder:
        _withhold_labels(labels, items, _find_predicted_debunks(items[is_provisional], encoder, row_cache))
    _withhold_labels(labels, items, _find_imported_corrections(items, labels))
    # The claim was recovered from this headline, which states the publisher's finding.
    is_recovered = labels["label_basis"].eq("debunk") & items["kind"].eq("headline")
    items = items.assign(explanation=items["explanation"].astype(object).mask(is_recovered, items["text"]))
    claims = apply_decisions(items.assign(**dict(labels.items())), reviews, stats)
    claim_rows = zip_columns(claims["text"], items["text"], items["places"])
    tags = row_cache.map_rows("placing-claims", _tag_territories_and_topics, claim_rows)
    claims["territories"] = [codes.split() or list(home) for (codes, _), home in zip(tags, items["home"], strict=True)]
    claims["topics"] = [topics.split() for _, topics in tags]
    claims["needs_review"] = claims["why_review"].notna()
    _count_review_reasons(claims, stats)
    return claims.drop(columns=["kind", "presume_real", "trusted", "section", "home", "places", "edition"]), stats


def label_outlet_headlines(headlines: Sequence[str], encoder: SentenceEncoder) -> list[LabelResult]:
    """Labels `headlines` as `label_items` does at an outlet whose news is presumed real."""
    results = [_label_headline(headline, "", presume_real=True, is_trusted=True) for headline in headlines]
    indices = [index for index, result in enumerate(results) if result.is_provisional]
    for index, prediction in zip(
        indices, predict_debunks([headlines[index] for index in indices], encoder), strict=True
    ):
        if prediction.is_debunk:
            results[index] = LabelResult(headlines[index], why_review=ReviewReason.DEBUNK)
    return results


def _label_and_hash_item(
    page_hash: str,
    has_url: bool,
    kind: str,
    text: str,
    rating: str | None,
    language: str,
    section: str,
    presume_real: bool,
    is_trusted: bool,
) -> Row:
    if kind == "headline":
        result = _label_headline(text, section, presume_real, is_trusted)
    elif kind == "debunk":
        result = LabelResult(text, label=1, label_basis="debunk")
    else:
        result = _label_rated_claim(text, rating, has_url)
    # A headline that is rated true is true, whether it is the claim or the finding.
    if kind == "rated_headline" and result.verdict not in (None, "true") and not extract_opened_claim(text):
        is_correction = has_correction_form(text, language)
        result = (
            LabelResult(text, why_review=ReviewReason.DEBUNK) if is_correction else result._replace(is_provisional=True)
        )
    return *result, compute_content_hash(page_hash, text, rating or "")


def _label_headline(headline: str, section: str, presume_real: bool, is_trusted: bool) -> LabelResult:
    kind, claim = parse_headline(headline, section, is_fact_checker=is_trusted and not presume_real)
    if kind == "debunk" and is_trusted:
        return LabelResult(claim, label=1, label_basis="debunk")
    if kind == "news" and presume_real:
        return LabelResult(headline, label=0, label_basis="outlet", is_provisional=True)
    if kind in ("news", "not_news"):
        return LabelResult(headline, is_provisional=kind == "news")
    return LabelResult(headline, why_review=ReviewReason.QUESTION if is_question(headline) else ReviewReason.DEBUNK)


def _label_rated_claim(text: str, rating: str | None, has_url: bool) -> LabelResult:
    verdict = None if rating is None else get_verdict(rating)
    if verdict is None:
        return LabelResult(strip_verdict(text), why_review=ReviewReason.RATING)
    if not (claim := extract_rated_claim(text, verdict)):
        return LabelResult(text, why_review=ReviewReason.DEBUNK)
    return LabelResult(claim, verdict, LABEL_BY_VERDICT.get(verdict), "fact_checker" if has_url else "dataset")


def _find_predicted_debunks(items: pd.DataFrame, encoder: SentenceEncoder, row_cache: RowCache) -> pd.Index:
    predictions = zip(items["kind"], predict_debunks(items["text"].tolist(), encoder, row_cache), strict=True)
    return items.index[
        [result.is_debunk if kind == "headline" else result.is_correction for kind, result in predictions]
    ]


def _find_imported_corrections(items: pd.DataFrame, labels: pd.DataFrame) -> pd.Index:
    """Returns the rated headlines of each import in which many are corrections: the rest may be too."""
    is_rated_headline = items["kind"].eq("rated_headline") & items["import_id"].notna()
    rows = labels[is_rated_headline & labels["verdict"].ne("true") & labels["why_review"].ne(ReviewReason.RATING)]
    groups = rows["verdict"].isna().groupby(items.loc[rows.index, "import_id"])
    counts, shares = groups.transform("sum"), groups.transform("mean")
    return rows.index[(counts >= _MIN_CORRECTION_COUNT) & (shares >= _MIN_CORRECTION_SHARE)]


def _withhold_labels(labels: pd.DataFrame, items: pd.DataFrame, index: pd.Index) -> None:
    labels.loc[index, "text"] = items.loc[index, "text"]
    labels.loc[index, ["verdict", "label", "label_basis", "why_review"]] = None, None, None, ReviewReason.DEBUNK


def _tag_territories_and_topics(claim: str, original_text: str, place_names: str) -> Row:
    """Returns the claim's territory codes and its topics, each as a space-separated string."""
    codes = {code for text in {claim, original_text, place_names} if text for code in find_territories(text)}
    return " ".join(sorted(codes)), " ".join(find_topics(claim))


def _count_review_reasons(claims: pd.DataFrame, stats: StageStats) -> None:
    for reason, rows in claims.groupby("why_review"):
        # The notes appear in logs, which must not quote a private row.
        top_ratings = (
            rows.loc[rows["redistribute"].astype(bool), "rating"]
            .dropna()
            .str[:30]
            .value_counts()
            .index[:_MAX_RATING_EXAMPLES]
        )
        has_examples = reason == ReviewReason.RATING and len(top_ratings)
        examples = f" ({', '.join(map(repr, top_ratings))})" if has_examples else ""
        stats.add_note(f"to review: {reason}{examples}", len(rows))
