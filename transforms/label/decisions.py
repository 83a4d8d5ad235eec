"""Applies reviewers' decisions, which override all other labels until the publisher corrects the reviewed row."""

import pandas as pd

from caribcheck.core.records.content_hashes import is_corrected, is_rerated
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import LABEL_BY_VERDICT, ORIGINS, ReviewReason
from caribcheck.core.records.visibility import is_private_import
from caribcheck.core.stage_stats import StageStats
from caribcheck.nlp.language_id.detector import detect_languages


def apply_decisions(claims: pd.DataFrame, reviews: Reviews, stats: StageStats) -> pd.DataFrame:
    stats.add_note("orphaned reviewer decisions", len(reviews.find_orphans(claims["id"])))
    reviewed_rows = claims[claims["id"].isin(reviews.decisions)]
    # Among the copies of a claim, only the one with the highest-ranked origin can supply a correction.
    # A private import ranks last, so that it cannot reopen a decision on a public row.
    imported_row_ids = {row_id for row_id, decision in reviews.decisions.items() if decision.import_id}
    is_demoted = is_private_import(reviewed_rows) & ~reviewed_rows["id"].isin(imported_row_ids)
    rank = reviewed_rows["origin"].map(ORIGINS.index).astype(int) + len(ORIGINS) * is_demoted
    top_rows = reviewed_rows[rank == rank.groupby(reviewed_rows["id"]).transform("min")]
    valid_ids = {row.id for row in top_rows.itertuples() if not is_corrected(reviews.decisions[row.id].seen, row.seen)}
    stats.add_note("decided by a reviewer", len(valid_ids))

    rows = {index: dict(row) for index, row in reviewed_rows.to_dict("index").items()}
    for row in rows.values():
        decision = reviews.decisions[row["id"]]
        if row["id"] in valid_ids:
            if decision.claim != row["text"]:
                [detection] = detect_languages([decision.claim], [row["language"]])
                row.update(text=decision.claim, language=detection.language)
            label = LABEL_BY_VERDICT.get(decision.verdict or "")
            row.update(verdict=decision.verdict, label=label, label_basis="reviewer", why_review=None)
        elif is_rerated(decision.seen, row["seen"]):
            row.update(why_review=ReviewReason.REOPENED)
        else:
            # A text change must not restore the label that the reviewer overrode.
            row.update(verdict=None, label=None, label_basis=None, why_review=ReviewReason.REOPENED)
    changed_rows = pd.DataFrame(rows.values(), list(rows), claims.columns, dtype=object)
    return pd.concat([claims.drop(reviewed_rows.index), changed_rows]).sort_index() if rows else claims
