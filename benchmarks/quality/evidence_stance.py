"""Precision of the evidence stances that `check` shows, on public labelled pairs.

    python -m benchmarks.quality.evidence_stance [--split dev]

Each passage is the body of a news article with no rating, so only its text can reveal that it repeats a false claim.
"""

import argparse

import pandas as pd
from scipy.stats import binomtest

from benchmarks.markdown import print_header, print_row
from caribcheck.checking.evidence.article_index import Article
from caribcheck.checking.evidence.entailment import NOT_ENOUGH, REFUTES, SUPPORTS, predict_stances
from caribcheck.checking.evidence.passages import select_passages
from caribcheck.core.params import CheckParams
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.cross_encoder import get_cross_encoder
from scripts.fit.datasets.entailment import load_averitec, load_claimskg, load_fever, load_healthver

LOADERS = {
    "FEVER Symmetric": load_fever,
    "HealthVer": load_healthver,
    "AVeriTeC": load_averitec,
    "ClaimsKG headlines": load_claimskg,
}


def predict_pair_stances(pairs: pd.DataFrame) -> list[str]:
    claims = [Claim.from_row(text, "en", None) for text in pairs["claim"]]
    articles = (Article("", "", "", None, "en", body, [], False) for body in pairs["passage"])
    passage_lists = [select_passages(claim, [article]) for claim, article in zip(claims, articles, strict=True)]
    predictions = predict_stances(get_cross_encoder(CheckParams().entailment), claims, passage_lists)
    return [prediction.stance if prediction else NOT_ENOUGH for prediction in predictions]


def format_precision(pairs: pd.DataFrame, stance: str) -> str:
    """Returns the correct and the shown count, their ratio, and its 95% Wilson interval."""
    labels = pairs.loc[pairs["stance"] == stance, "label"]
    if labels.empty:
        return "none shown"
    result = binomtest(int((labels == stance).sum()), len(labels))
    interval = result.proportion_ci(method="wilson")
    return f"{result.k} of {result.n}, {result.statistic:.2f} ({interval.low:.2f} to {interval.high:.2f})"


def print_scores(name: str, pairs: pd.DataFrame) -> None:
    print_row(name, f"{len(pairs):,}", format_precision(pairs, SUPPORTS), format_precision(pairs, REFUTES))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    split, tables = parser.parse_args().split, []
    print_header("Data set", "Pairs", f"`{SUPPORTS}` correct", f"`{REFUTES}` correct")
    for name, load_pairs in LOADERS.items():
        tables.append(load_pairs(split).assign(stance=predict_pair_stances))
        print_scores(name, tables[-1])
    print_scores("All", pd.concat(tables))


if __name__ == "__main__":
    main()
