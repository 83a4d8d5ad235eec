"""Measures debunk detection on real texts: `CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.debunks`.

The shipped weights are scored on sources that they were not fitted on. Each training fact-checker is then scored with
weights that are refitted without it.
"""

import numpy as np
import pandas as pd

from caribcheck.core.records.rated_kind import get_rated_kind
from caribcheck.core.records.verdicts import VERDICTS
from caribcheck.core.text.normalize import clean_text
from caribcheck.nlp.lexicon.headline_cues import has_negation
from caribcheck.transforms.label.debunk_classifier import compute_features, predict_debunks
from caribcheck.transforms.label.headlines import extract_opened_claim, parse_headline
from caribcheck.transforms.label.rated_claims import extract_rated_claim, has_correction_form
from scripts.fit.datasets.common import create_cached_encoder
from scripts.fit.datasets.headlines import load_fact_checks, load_test_texts
from scripts.fit.debunks import fit_weights, load_texts

HELD_OUT_CHECKERS = ("colombiacheck", "afp_fr")


def print_shares(table: pd.DataFrame, predictions: np.ndarray) -> None:
    """`predictions` has a column for each field of `DebunkPrediction`."""
    kinds = np.array([parse_headline(text).kind for text in table["text"]])
    is_rule_match = np.isin(kinds, ("debunk", "review"))
    is_opened = np.array([bool(extract_opened_claim(text)) for text in table["text"]])
    has_form = [
        not extract_rated_claim(text, "false") or has_correction_form(text, language)
        for text, language in zip(table["text"], table["language"], strict=True)
    ]
    shares = table.assign(
        detected_by_rules=is_rule_match,
        detected=is_rule_match | ((kinds == "news") & predictions[:, 0]),
        # The share that does not keep its own text as the false claim, if it is a rated headline.
        withheld_if_rated=is_opened | has_form | predictions[:, 1],
    ).groupby(["kind", "source"])[["detected_by_rules", "detected", "withheld_if_rated"]]
    print(shares.mean().round(3).assign(n=shares.size()).to_string())


def print_recovery() -> None:
    """Compares each claim recovered from a fact-checker's headline with that fact-checker's own claim and verdict."""
    checks = load_fact_checks(VERDICTS)
    results = [parse_headline(clean_text(title), is_fact_checker=True) for title in checks["title"]]
    recovered = checks.assign(recovered=[result.claim for result in results])[[kind == "debunk" for kind, _ in results]]
    shares = recovered.assign(
        form=np.where(recovered["title"].str.match(r"(?i)non?,"), "No, ...", "other"),
        rated_false=recovered["verdict"].eq("false"),
        rated_true=recovered["verdict"].eq("true"),
        same_negation=recovered["recovered"].map(has_negation) == recovered["claim"].map(has_negation),
    ).groupby(["form", "source"])[["rated_false", "rated_true", "same_negation"]]
    print(shares.mean().round(3).assign(n=shares.size()).to_string())


def print_marked_claims() -> None:
    """Prints the share of each fact-checker's false claims that repeat its headline, and so may go to review."""
    checks = load_fact_checks()
    pairs = zip(checks["claim"], checks["title"], strict=True)
    is_marked = pd.Series([get_rated_kind(claim, [title]) == "rated_headline" for claim, title in pairs])
    print(is_marked.groupby(checks["source"].to_numpy()).agg(["mean", "size"]).round(3).to_string())


def main() -> None:
    encoder, test_texts = create_cached_encoder(), load_test_texts()
    print("Shipped weights, unseen sources")
    print_shares(test_texts, np.array(predict_debunks(test_texts["text"].tolist(), encoder)))
    print("Claims that repeat the headline")
    print_marked_claims()
    print("Recovered claims")
    print_recovery()
    table = load_texts()
    features = compute_features(table["text"].tolist(), encoder)
    for source in HELD_OUT_CHECKERS:
        print(f"Refitted without {source}")
        is_held_out = table["source"].eq(source).to_numpy()
        weights = fit_weights(table[~is_held_out], features[~is_held_out])
        logits = features[is_held_out] @ weights["coefficients"].astype(np.float32) + weights["bias"]
        print_shares(table[is_held_out], logits > 0)


if __name__ == "__main__":
    main()
