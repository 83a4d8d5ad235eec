"""The validate stage: quarantines invalid rows and blocks a release that fails the Great Expectations suites."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import MAX_CHARACTERS, MIN_CHARACTERS, POOL_COLUMNS
from caribcheck.core.stage_stats import StageStats
from caribcheck.transforms.extract.reasons import MOVED_REASON, OUTLIER_REASON, PLACEHOLDER_REASON, SUPERSEDED_REASON
from caribcheck.transforms.validate.drift import (
    DriftMetric,
    compare_translations,
    compute_drift_metrics,
    find_unexplained_changes,
    is_retracted,
)
from caribcheck.transforms.validate.expectations import build_drift_suite, build_row_suite, has_valid_date
from caribcheck.transforms.validate.leakage import compute_leakage_metrics
from caribcheck.transforms.validate.replacements import BodyLoader
from caribcheck.transforms.validate.suites import Failure, run_suites
from caribcheck.transforms.validate.upgrade import RULES_VERSION, count_withheld_translations, explain_upgrade_changes

# The rejections that depend on other captures, so that a later crawl can apply them to a released row.
_RETRACTION_REASONS = PLACEHOLDER_REASON, OUTLIER_REASON, MOVED_REASON


class ValidationResult(NamedTuple):
    pool: pd.DataFrame
    # The excluded rows, each with its `reason`.
    quarantine: pd.DataFrame
    # Unexplained changes since the previous release.
    drift: pd.DataFrame
    # Whether a blocking drift metric exceeds its limit, so that the drift must be accepted.
    has_drifted: bool
    # The messages of the failures that block the release.
    errors: list[str]
    stats: StageStats


def validate_claims(
    claims: pd.DataFrame,
    previous_pool: pd.DataFrame,
    reviews: Reviews,
    sample_mode: bool,
    accept_reason: str | None,
    data_docs_dir: Path,
    previous_rules: int = RULES_VERSION,
    rejections: Mapping[str, Sequence[str]] = {},
    load_bodies: BodyLoader = lambda urls: {},
) -> ValidationResult:
    """Validates `claims` against `previous_pool` and writes Data Docs. `accept_reason` makes drift a warning.

    `previous_rules` is the version of the rules that `previous_pool` was derived under. `rejections` has the URLs of
    the captures that the extract stage rejected, by reason.
    """
    claims = claims[list(POOL_COLUMNS)]
    reasons = _get_quarantine_reasons(claims)
    quarantine = claims.assign(reason=reasons)[reasons.notna()]
    pool = claims[reasons.isna()].reset_index(drop=True)
    stats = StageStats(kept=len(pool))
    for reason, rows in quarantine.groupby("reason"):
        stats.reject_items(str(reason), *rows["id"])
    drift = find_unexplained_changes(previous_pool, pool, claims, reviews, load_bodies)
    edited_count = len(pool[["id", "text"]].merge(previous_pool[["id", "text"]], on="id").query("text_x != text_y"))
    stats.add_note("with a text that differs from the last release", edited_count)
    translations = compare_translations(previous_pool, pool)
    lost_count = int(translations["is_lost"].sum())
    if previous_rules < RULES_VERSION:
        url_lists = (urls for reason, urls in rejections.items() if reason != SUPERSEDED_REASON)
        explanations = explain_upgrade_changes(drift, previous_pool, pool, chain.from_iterable(url_lists))
        withheld_count = count_withheld_translations(translations)
        drift, lost_count = drift[explanations.isna()], lost_count - withheld_count
        for explanation, count in {
            **explanations.value_counts(),
            "with a withheld translation": withheld_count,
        }.items():
            stats.add_note(f"{explanation} (upgrade)", count)
    is_dropped = is_retracted(
        drift, pool, (url for reason in _RETRACTION_REASONS for url in rejections.get(reason, ()))
    )
    stats.add_note("released earlier, and now known to be junk or a copy", is_dropped.sum())
    drift = drift[~is_dropped]
    metrics: list[DriftMetric] = []
    if len(pool):
        metrics += compute_drift_metrics(previous_pool, pool, drift, lost_count) if len(previous_pool) else ()
        metrics += compute_leakage_metrics(pool, previous_pool)
    has_drifted = any(metric.is_blocking and metric.value > metric.max_value for metric in metrics)
    if pool.empty and len(previous_pool) and reviews.is_withdrawn(previous_pool).all():
        # Only an empty release can replace one whose rows are all withdrawn.
        failures = []
    elif pool.empty:
        failures = [Failure("there are no claims to release (crawl, import, or list data sets in params.yaml)", True)]
    else:
        row_suite = build_row_suite(pool, previous_pool, sample_mode)
        suites = {"release-gate": row_suite, "drift": build_drift_suite(metrics, accept_reason)}
        failures = run_suites(suites, data_docs_dir)
    stats.warnings = [failure.message for failure in failures if not failure.is_blocking]
    errors = [failure.message for failure in failures if failure.is_blocking]
    return ValidationResult(pool, quarantine, drift, has_drifted, errors, stats)


def _get_quarantine_reasons(claims: pd.DataFrame) -> pd.Series:
    text = claims["text"].astype(object).fillna("")
    masks = {
        "too short": text.map(len) < MIN_CHARACTERS,
        "too long": text.map(len) > MAX_CHARACTERS,
        "no words": ~text.map(lambda value: any(map(str.isalpha, value))).astype(bool),
        "impossible date": ~has_valid_date(claims),
    }
    return pd.Series(None, claims.index, dtype=object).case_when([(mask, reason) for reason, mask in masks.items()])
