"""Compares the accuracy and speed of `read_page` with trafilatura's, on Zyte's article extraction benchmark.

CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.extraction
"""

import gzip
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from statistics import fmean, median
from typing import NamedTuple

import trafilatura

from caribcheck.transforms.extract.html.boilerplate import classify_label
from caribcheck.transforms.extract.page import read_page
from scripts.fit.datasets.common import get_data_directory

ROUNDS = 9
PEER = "`trafilatura.extract(with_metadata=True)`"


class Case(NamedTuple):
    content: bytes
    url: str
    body: str
    held_out: bool


def load_cases() -> list[Case]:
    if not (directory := get_data_directory() / "article_extraction").exists():
        raise SystemExit(f"clone GitHub's scrapinghub/article-extraction-benchmark as {directory}")
    references = json.loads((directory / "ground-truth.json").read_text(encoding="utf-8"))
    files = {file.name.partition(".")[0]: file for file in sorted((directory / "html").glob("*.html.gz"))}
    # An id is a hash. Its last bit selected the pages, so the split uses the second-last bit.
    return [
        Case(
            gzip.decompress(file.read_bytes()),
            references[key]["url"],
            references[key]["articleBody"],
            bool(int(key, 16) & 2),
        )
        for key, file in files.items()
    ]


def extract_with_peer(case: Case) -> str:
    text = trafilatura.extract(case.content, with_metadata=True) or ""
    # Strips the metadata header, which must not lower the body's score.
    return text.split("\n---\n", 1)[-1]


def extract_with_tuned_peer(case: Case) -> str:
    document = trafilatura.bare_extraction(case.content, url=case.url, with_metadata=True, include_comments=False)
    return getattr(document, "text", None) or ""


def extract_with_fast_peer(case: Case) -> str:
    return trafilatura.extract(case.content, fast=True, include_comments=False) or ""


READERS: dict[str, Callable[[Case], str]] = {
    "`read_page`": lambda case: read_page(case.content, case.url).body,
    PEER: extract_with_peer,
    "trafilatura with metadata, given the URL, no comments": extract_with_tuned_peer,
    "trafilatura `fast=True`, no metadata or comments": extract_with_fast_peer,
}


def count_shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[index : index + 4]) for index in range(max(1, len(words) - 3)) if words)


def compute_f1(pairs: list[tuple[str, str]]) -> float:
    """Returns the F1 of mean precision and mean recall over pages. An empty extraction has no precision."""
    shingle_pairs = [(count_shingles(actual), count_shingles(expected)) for actual, expected in pairs]
    precision = fmean((actual & expected).total() / actual.total() for actual, expected in shingle_pairs if actual)
    recall = fmean((actual & expected).total() / expected.total() for actual, expected in shingle_pairs if expected)
    return 2 * precision * recall / (precision + recall)


def main() -> None:
    pages = load_cases()
    bodies = {name: [extract_body(case) for case in pages] for name, extract_body in READERS.items()}
    seconds: dict[str, list[float]] = {name: [] for name in READERS}
    # The readers are interleaved, so that machine load affects them equally.
    for _ in range(ROUNDS):
        # No round may benefit from the previous round's cache.
        classify_label.cache_clear()
        for name, extract_body in READERS.items():
            start_time = time.process_time()
            for case in pages:
                extract_body(case)
            seconds[name].append(time.process_time() - start_time)

    holdout_count = sum(case.held_out for case in pages)
    development_count = len(pages) - holdout_count
    print(f"| Reader | F1, development ({development_count}) | Held out ({holdout_count}) | All | Pages/s | Speed |")
    print("|---|---|---|---|---|---|")
    for name, actual_bodies in bodies.items():
        scores = [
            compute_f1(
                [(body, case.body) for body, case in zip(actual_bodies, pages, strict=True) if case.held_out in halves]
            )
            for halves in ({False}, {True}, {False, True})
        ]
        median_seconds = median(seconds[name])
        speed = f"{len(pages) / median_seconds:.0f} | {median(seconds[PEER]) / median_seconds:.1f}x"
        print(f"| {name} | {' | '.join(f'{score:.3f}' for score in scores)} | {speed} |")


if __name__ == "__main__":
    main()
