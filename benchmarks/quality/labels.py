"""Measures the labelling rules on public data: `CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.labels`.

`benchmarks.quality.debunks` adds the classifier. Headline figures use one half of each set, by hash of the text.
Tune the cues with `--half development` only.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from caribcheck.core.records.verdicts import get_exact_verdict, get_verdict
from caribcheck.core.text.normalize import clean_text
from caribcheck.nlp.territories import find_territories
from caribcheck.nlp.topics import find_topics
from caribcheck.transforms.label.headlines import parse_headline
from scripts.fit.datasets.common import get_data_directory

HALVES = ("development", "test")
KINDS = ("news", "debunk", "review", "not_news")
MAX_RATING_WORDS = 5


def read_column(path: Path, column: str, sep: str = ",") -> list[str]:
    cells = pd.read_csv(path, sep=sep, usecols=[column], dtype=str, keep_default_na=False)[column]
    return [cell for cell in cells if cell.strip()]


def select_half(texts: Iterable[str], half: str) -> list[str]:
    return sorted({clean_text(text) for text in texts if HALVES[hashlib.sha256(text.encode()).digest()[0] % 2] == half})


def load_ratings(data_dir: Path) -> dict[str, list[str]]:
    return {
        "poynter_ifcn": read_column(data_dir / "poynter_ifcn/data.csv", "Final rating"),
        "politifact": read_column(data_dir / "politifact/politifact_to2024.csv", "true_or_false"),
        "snopes": read_column(data_dir / "snopes/snopes_to2019.csv", "Rating"),
        "afp_factuel": read_column(data_dir / "afp_factuel/output_dev_afpfactuel.csv", "rating_alternateName", ";"),
    }


def load_headlines(data_dir: Path) -> dict[str, list[str]]:
    cuba_batches = [
        json.loads(path.read_text(encoding="utf-8"))["news"] for path in data_dir.glob("cuba_covid_news/*.json")
    ]
    return {
        "afp_factuel": read_column(data_dir / "afp_factuel/output_dev_afpfactuel.csv", "extra_title", ";"),
        "puerto_rico_news": read_column(data_dir / "puerto_rico_news/medios_pr.csv", "title"),
        "coaid": [title for path in data_dir.glob("coaid/*/NewsReal*.csv") for title in read_column(path, "title")],
        "cuba_covid_news": [article["title"] for articles in cuba_batches for article in articles],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=HALVES, default="test")
    half = parser.parse_args().half
    data_dir = get_data_directory()

    print("Ratings mapped (whole sets)")
    for name, cells in load_ratings(data_dir).items():
        short_cells = [cell for cell in cells if len(cell.split()) <= MAX_RATING_WORDS]
        fractions = [
            sum(get_verdict(cell) is not None for cell in group) / len(group) for group in (cells, short_cells)
        ]
        print(f"  {name:18} n={len(cells):<6} {fractions[0]:.1%}; of up to {MAX_RATING_WORDS} words {fractions[1]:.1%}")

    ratings = pd.read_csv(data_dir / "mumin_verdicts/verdict_annotations.csv").dropna(subset="raw_verdict")
    explained = ratings[ratings["raw_verdict"].map(get_exact_verdict).isna()]
    print("MuMiN's ratings with an explanation, against its annotators' verdicts")
    print(pd.crosstab(explained["raw_verdict"].map(get_verdict), explained["verdict"]))

    print(f"Distinct headlines ({half} half)")
    titles = {name: select_half(texts, half) for name, texts in load_headlines(data_dir).items()}
    for name, texts in titles.items():
        kinds = Counter(parse_headline(text).kind for text in texts)
        print(f"  {name:18} n={len(texts):<6}", *(f"{kind} {kinds[kind] / len(texts):.1%} " for kind in KINDS))

    print(f"Distinct CoronaNet summaries ({half} half)")
    # The Dominica file also has the Dominican Republic's rows, so the territory is read from `ISO_A2`.
    measures = pd.concat(
        pd.read_csv(path, usecols=["ISO_A2", "description"]) for path in data_dir.glob("coronanet/*.csv")
    )
    detections = [
        (code, find_territories(text))
        for code, texts in measures.dropna().groupby("ISO_A2")["description"]
        for text in select_half(texts, half)
    ]
    recall = sum(code in codes for code, codes in detections) / len(detections)
    error_rate = sum(bool(codes) and code not in codes for code, codes in detections) / len(detections)
    print(f"  n={len(detections)}  own territory found {recall:.1%}; only others found {error_rate:.1%}")

    print("Seconds per million headlines")
    texts = [text for group in titles.values() for text in group]
    for function in (parse_headline, find_territories, find_topics):
        function("")  # Loads the table.
        start_time = time.process_time()
        for text in texts:
            function(text)
        print(f"  {function.__name__:18} {(time.process_time() - start_time) / len(texts) * 1e6:.0f}")


if __name__ == "__main__":
    main()
