"""Scores the claim classifier: `CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.claim_kinds`.

The claims are real and model-labelled. No weight or threshold was fitted on them.
"""

import pandas as pd

from benchmarks.markdown import print_header, print_row
from caribcheck.checking.claim_kinds import predict_claim_kinds
from scripts.fit.datasets.claim_kinds import encode_table, load_labelled_claims


def print_scores(table: pd.DataFrame) -> None:
    """`table` has the columns `kind`, `language`, `is_media` and `is_timeless`."""
    is_withheld, kinds = table["is_media"] | ~table["is_timeless"], table["kind"]
    outcomes = {
        "Changeable, withheld": is_withheld[kinds.isin(("changeable", "imminent"))],
        "Statistics, withheld": is_withheld[kinds == "statistic"],
        "Timeless, passed": ~is_withheld[kinds == "timeless"],
        "Media, detected": table["is_media"][kinds == "media"],
        "Others taken for media": table["is_media"][kinds != "media"],
    }
    print_header("Language", *outcomes)
    for language, rows in [*table.groupby("language"), ("all", table)]:
        groups = (outcome[outcome.index.isin(rows.index)] for outcome in outcomes.values())
        print_row(language, *(f"{group.mean():.0%} of {len(group)}" if len(group) else "" for group in groups))


def main() -> None:
    table = load_labelled_claims().query("is_held_out")
    predictions = predict_claim_kinds(table["text"].tolist(), *encode_table(table))
    print_scores(table.join(pd.DataFrame(predictions, table.index)))


if __name__ == "__main__":
    main()
