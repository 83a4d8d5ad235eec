"""Measures `check` on real posts and debunk headlines: `python -m benchmarks.quality.posts`.

The pool has the claims of both CheckThat! sets, all rated false, without the third that is marked unchecked. A post is
answered correctly if the first match is its claim, so every answer to an unchecked post is wrong. The data has no
dates: the pool is scored as checked today, and as undated. Tune with `--split dev` only.
"""

import argparse
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

import numpy as np
import pandas as pd

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.pools import build_engine
from caribcheck.checking.answer import LIKELY, UNVERIFIED, Answer
from caribcheck.checking.staleness import MEDIA_CHECK
from caribcheck.checking.verdict import NOTHING_CLOSE
from scripts.fit.datasets.pools import build_fact_checks
from scripts.fit.datasets.posts import DEBUNK, DEV, TEST, load_post_data, load_posts

_THRESHOLDS = (0.2, 0.4, 0.6, 0.8, 0.9, 0.95)
_HEADLINES_PER_SOURCE = 300


def check_messages(messages: Sequence[str], claims: pd.DataFrame, published: datetime | None) -> list[Answer]:
    """A check's id starts with its group."""
    ids = (f"{group}-{index}" for index, group in enumerate(claims["group"]))
    return build_engine(build_fact_checks(ids, claims.index, published=published)).check_messages(messages)


def score_posts(split: str, published: datetime | None) -> pd.DataFrame:
    posts, claims = load_posts(split), load_post_data().claims.query("has_post_source and is_checked")
    checked_groups = set(map(str, claims["group"]))
    answers = check_messages(posts["message"].tolist(), claims, published)
    rows = []
    for post, answer in zip(posts.itertuples(), answers, strict=True):
        match = next(iter(answer.matches), None)
        rows.append(
            {
                "name": f"{post.language}, {post.source[-4:]}",
                "is_checked": not checked_groups.isdisjoint(post.groups),
                "is_right": bool(match and match.id.partition("-")[0] in post.groups),
                "has_verdict": answer.verdict != UNVERIFIED,
                "has_answer": answer.verdict != UNVERIFIED or bool(match and match.relation == LIKELY),
                "is_media": bool(match and match.why == MEDIA_CHECK),
                "is_silent": answer.reason == NOTHING_CLOSE,
                "probability": (match and match.probability) or 0.0,
            }
        )
    return pd.DataFrame(rows)


def format_coverage(results: pd.DataFrame, mask: pd.Series) -> str:
    """Returns the share of the checked posts that `mask` selects and that are right, and the precision of `mask`."""
    right_count = results.loc[mask, "is_right"].sum()
    return f"{right_count / results['is_checked'].sum():.0%} at {right_count / max(mask.sum(), 1):.1%}"


def iter_groups(results: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    yield from results.groupby("name")
    yield "es and fr", results[results["name"].str[:2].isin(["es", "fr"])]
    yield "All", results


def print_post_tables(split: str) -> None:
    recent, undated = (score_posts(split, published) for published in (datetime.now(UTC), None))
    print_header(
        "Posts", "n; checked", "Right first", "Verdict", "Verdict or likely", "Verdict, undated pool", "Likely: media"
    )
    for (name, rows), (_, undated_rows) in zip(iter_groups(recent), iter_groups(undated), strict=True):
        checked_rows = rows[rows["is_checked"]]
        print_row(
            name,
            f"{len(rows)}; {len(checked_rows)}",
            f"{checked_rows['is_right'].mean():.0%}",
            format_coverage(rows, rows["has_verdict"]),
            format_coverage(rows, rows["has_answer"]),
            format_coverage(undated_rows, undated_rows["has_verdict"]),
            f"{(checked_rows['is_media'] & checked_rows['is_right']).mean():.0%}",
        )
    print_header("`probability` of at least", *map(str, _THRESHOLDS))
    for name, rows in iter_groups(recent):
        print_row(name, *(format_coverage(rows, rows["probability"] >= value) for value in _THRESHOLDS))
    bins = recent.groupby(np.floor(recent["probability"].clip(upper=0.99) * 10))
    error = (bins["probability"].sum() - bins["is_right"].sum()).abs().sum() / len(recent)
    silent_share = recent.loc[recent["is_right"], "is_silent"].mean()
    print(f"\nExpected calibration error: {error:.3f}. 'Not found' above the right check: {silent_share:.1%}")


def print_debunk_table(split: str) -> None:
    data = load_post_data()
    headlines = data.messages[(data.messages["kind"] == DEBUNK) & (data.messages["split"] == split)]
    headlines = headlines.sample(frac=1, random_state=0)
    headlines = headlines.groupby(["source", "language"]).head(_HEADLINES_PER_SOURCE)
    answers = check_messages(
        headlines["message"].tolist(), data.claims.loc[headlines["claim"].unique()], datetime.now(UTC)
    )
    results = headlines.assign(has_verdict=[answer.verdict != UNVERIFIED for answer in answers])
    print_header("Debunk headlines", "n", "Get a verdict")
    for (source, language), rows in results.groupby(["source", "language"]):
        print_row(f"{source}, {language}", len(rows), f"{rows['has_verdict'].mean():.1%}")
    print_row("All", len(results), f"{results['has_verdict'].mean():.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=(DEV, TEST), default=TEST)
    split = parser.parse_args().split
    print_post_tables(split)
    print_debunk_table(split)


if __name__ == "__main__":
    main()
