"""Measures how often a one-word swap gets a check's verdict: `python -m benchmarks.quality.swaps`.

The checks are sentences of FLORES devtest and TICO-19, in English or in a professional translation, checked today. A
message is the English sentence, unchanged or with one rule-made edit. TICO-19 is training data of the word tables, so
only FLORES counts across languages.
"""

import argparse
from datetime import UTC, datetime

import pandas as pd

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.pools import build_engine
from benchmarks.quality.translation_pairs import CORRECT, build_pairs
from caribcheck.checking.answer import UNVERIFIED
from scripts.fit.datasets.pools import build_fact_checks

_SWAPS = ("noun", "name", "number")
_KINDS = (CORRECT, *_SWAPS, "negation")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("validation", "test"), default="test")
    parser.add_argument("--languages", nargs="+", default=["en", "es", "fr", "nl", "ht", "pap"])
    options = parser.parse_args()
    pairs = pd.DataFrame(build_pairs(options.split)).query("kind in @_KINDS")
    spanish_pairs = pairs[pairs["language"] == "es"]
    originals = spanish_pairs[spanish_pairs["kind"] == CORRECT].drop_duplicates("text").set_index("text")["translation"]
    english_pairs = spanish_pairs.assign(language="en", text=spanish_pairs["text"].map(originals))
    print_header("Check's language", "Unchanged", "Noun", "Name", "Number", "Negation", "All swaps")
    for language, rows in pd.concat([english_pairs, pairs[pairs["corpus"] == "FLORES"]]).groupby(
        "language", sort=False
    ):
        if language not in options.languages:
            continue
        claims = rows["text"].unique()
        engine = build_engine(build_fact_checks(range(len(claims)), claims, published=datetime.now(UTC)))
        answers = engine.check_messages(rows["translation"].tolist())
        has_verdict = pd.Series([answer.verdict != UNVERIFIED for answer in answers], rows["kind"])
        groups = [has_verdict[[kind]] for kind in _KINDS] + [has_verdict[list(_SWAPS)]]
        print_row(language, *(f"{group.mean():.1%} of {len(group)}" for group in groups))


if __name__ == "__main__":
    main()
