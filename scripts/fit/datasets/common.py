"""Public data sets and a cached encoder, shared by the fit scripts and the benchmarks."""

import os
from pathlib import Path

from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.core.params import load_params
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.datasets import parallel_corpora
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.training.detector import ENCODER

# Persistent, so that a second run reuses the cached vectors.
WORKSPACE = Workspace(get_user_cache_dir() / "benchmarks" / "check")
PARAMS = load_params(Workspace(Path(__file__).parents[3]))


def get_data_directory() -> Path:
    if not (directory := os.environ.get("CARIBCHECK_DATASETS")):
        raise SystemExit("set CARIBCHECK_DATASETS to the directory of data sets")
    return Path(directory)


def load_flores_test(language: str) -> list[str]:
    """Returns the sentences of the devtest split."""
    return parallel_corpora.read_flores(language, "devtest")


def load_tico(language: str) -> list[tuple[str, str]]:
    """Returns (segment, English reference) pairs."""
    return [(clean_text(text), clean_text(reference)) for text, reference in parallel_corpora.read_tico(language)]


def create_cached_encoder() -> SentenceEncoder:
    return SentenceEncoder(ENCODER, get_user_cache_dir() / "benchmark-vectors.sqlite")


def create_claim_parser() -> ClaimParser:
    return ClaimParser(WORKSPACE, PARAMS)
