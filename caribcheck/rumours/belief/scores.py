"""Hamidian and Diab's belief score: a belief tag's count among a rumour's believers, over that among its deniers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from caribcheck.nlp.cleaning import strip_post_markup
from caribcheck.rumours.belief.frames import tokenize_text
from caribcheck.rumours.belief.tagger import TAGS, count_tags
from caribcheck.rumours.labels import BELIEVE, DENY
from caribcheck.rumours.trend import Periods, build_period_options, choose_periods

# Minimum posts, and predicates per tag, in each sample. Below these, the bootstrap interval is too narrow.
MIN_SAMPLE_SIZE, MIN_TAG_COUNT = 20, 5
ALL_POSTS = "All posts"
_MAX_SAMPLE_SIZE, _MAX_PERIODS, _RESAMPLE_COUNT = 1000, 12, 2000


class Score(NamedTuple):
    ratio: float
    # The 95% confidence interval.
    low: float
    high: float
    # The number of predicates with the tag in each sample.
    believers: int
    deniers: int


class BeliefScores(NamedTuple):
    # The size of each of the two samples.
    n: int
    # By tag. Tags below MIN_TAG_COUNT are omitted.
    scores: dict[str, Score]


def compute_belief_scores(
    believers: Sequence[str], deniers: Sequence[str], seed: int = 0, max_size: int = _MAX_SAMPLE_SIZE
) -> BeliefScores:
    """Scores English posts. Duplicates count once, or a viral post would dominate the score and narrow its interval."""
    unique_posts = ({tuple(tokenize_text(text)): text for text in sorted(texts)} for texts in (believers, deniers))
    groups = [sorted(texts.values()) for texts in unique_posts]
    sample_size = min(max_size, *map(len, groups))
    if sample_size < MIN_SAMPLE_SIZE:
        return BeliefScores(sample_size, {})
    rng = np.random.default_rng(seed)
    samples = [
        count_tags([texts[index] for index in rng.choice(len(texts), sample_size, replace=False)]) for texts in groups
    ]
    resamples = (counts[rng.integers(sample_size, size=(_RESAMPLE_COUNT, sample_size))] for counts in samples)
    numerators, denominators = (counts.sum(axis=1) for counts in resamples)
    # A zero denominator is replaced by 0.5, so that the interval is finite.
    lower_bounds, upper_bounds = np.percentile(numerators / np.maximum(denominators, 0.5), (2.5, 97.5), axis=0).tolist()
    tag_statistics = zip(
        TAGS, lower_bounds, upper_bounds, *(counts.sum(axis=0).tolist() for counts in samples), strict=True
    )
    scores = {
        name: Score(believer_count / denier_count, lower_bound, upper_bound, believer_count, denier_count)
        for name, lower_bound, upper_bound, believer_count, denier_count in tag_statistics
        if min(believer_count, denier_count) >= MIN_TAG_COUNT
    }
    return BeliefScores(sample_size, scores)


def compute_belief_by_period(posts: pd.DataFrame, max_size: int = _MAX_SAMPLE_SIZE) -> dict[str, BeliefScores]:
    """Returns the scores overall and by period. `posts` has the columns `text` (English), `stance` and `published`."""
    polar_posts = posts[posts["stance"].isin((BELIEVE, DENY))]
    polar_posts = polar_posts.assign(
        text=polar_posts["text"].map({text: strip_post_markup(text) for text in polar_posts["text"].unique()})
    )
    groups = {ALL_POSTS: polar_posts} | _group_by_period(polar_posts[polar_posts["published"].notna()])

    def select_texts(group: pd.DataFrame, stance: str) -> Sequence[str]:
        return group.loc[group["stance"] == stance, "text"].unique()

    return {
        name: compute_belief_scores(select_texts(group, BELIEVE), select_texts(group, DENY), max_size=max_size)
        for name, group in groups.items()
    }


def _group_by_period(posts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Uses the period length that yields the most scores, since a rumour may peak for days and persist for a year."""
    if posts.empty:
        return {}

    def find_scorable_periods(periods: Periods) -> pd.Index:
        sizes = posts.groupby([periods.assignments, "stance"])["text"].nunique().unstack(fill_value=0)
        return sizes.index[sizes.reindex(columns=(BELIEVE, DENY), fill_value=0).min(axis=1) >= MIN_SAMPLE_SIZE]

    choices = [choose_periods(posts["published"], _MAX_PERIODS), *reversed(build_period_options(posts["published"]))]
    periods = max(
        choices, key=lambda option: count if (count := len(find_scorable_periods(option))) <= _MAX_PERIODS else 0
    )
    groups = dict(list(posts.groupby(periods.assignments)))
    selected_periods = groups if len(groups) <= _MAX_PERIODS else find_scorable_periods(periods)
    return {periods.format_period(period): groups[period] for period in selected_periods}
