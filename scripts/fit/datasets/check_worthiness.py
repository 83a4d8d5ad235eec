"""Sentences labelled by check-worthiness, for training and testing."""

import zlib
from pathlib import Path

import pandas as pd

from caribcheck.core.params import DatasetParams
from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.crawlers.datasets import parallel_corpora
from caribcheck.crawlers.datasets.claims import read_datasets
from caribcheck.crawlers.datasets.resources import fetch_resource_file

# Fact-checked claims are positive examples. With debates alone, the model would select only numerical claims.
_FACT_CHECK_ROW_COUNTS = {"poynter_ifcn": 2500, "snopes": 800, "afp_factuel": 500, "spanish_fake_news_corpus": 1300}
# News and encyclopaedia sentences: the only public statements of fact in these languages.
_FLORES_LANGUAGES = ("ht", "pap", "nl")


def load_training_sentences() -> pd.DataFrame:
    tables = [load_claimbuster("crowdsourced"), load_spanish_tweets("train"), load_forwarded_lines()]
    tables += [load_claims(name, max_rows) for name, max_rows in _FACT_CHECK_ROW_COUNTS.items()]
    tables += [load_flores(language, "dev")[:400] for language in _FLORES_LANGUAGES]
    table = pd.concat(tables, ignore_index=True)
    keys = table["text"].map(normalize_phrase)
    test_keys = pd.concat(load_test_sets().values())["text"].map(normalize_phrase)
    return table[~keys.isin(test_keys) & ~keys.duplicated()].reset_index(drop=True)


def load_test_sets() -> dict[str, pd.DataFrame]:
    return {
        "ClaimBuster ground truth": load_claimbuster("groundtruth"),
        "CheckThat! 2021 Spanish, dev": load_spanish_tweets("dev"),
        "CoAID false claims": load_claims("coaid", 3000, "false"),
        "X-Fact Spanish claims": load_claims("xfact_es_test", None),
        "Puerto Rico headlines": load_claims("puerto_rico_news", 500),
        **{f"FLORES devtest, {language}": load_flores(language, "devtest")[:200] for language in _FLORES_LANGUAGES},
    }


def load_claimbuster(split: str) -> pd.DataFrame:
    table = pd.read_csv(fetch_resource_file("claimbuster", f"{split}.csv"))
    return _build_frame("claimbuster", table["Text"], table["Verdict"] == 1, "en")


def load_spanish_tweets(split: str) -> pd.DataFrame:
    table = pd.read_csv(fetch_resource_file("checkthat2021_es", f"dataset_{split}.csv"))
    if split == "train":
        # Drops the claims labelled not check-worthy: they are the majority, and would bias the model against Spanish.
        table = table[(table["check-worthiness"] == 1) | (table["claim"] == 0)]
    texts = table["tweet_text"].str.replace(r"\s*https?://\S+", "", regex=True)
    return _build_frame("tweets", texts, table["check-worthiness"] == 1, "es")


def load_claims(name: str, max_rows: int | None, rating: str | None = None) -> pd.DataFrame:
    claims, _ = read_datasets([DatasetParams(name=name, rows=max_rows)])
    claims = claims[claims["rating"] == rating] if rating else claims
    return _build_frame("checked", claims["text"], True, claims["expected_language"])


def load_flores(language: str, split: str) -> pd.DataFrame:
    return _build_frame("flores", pd.Series(parallel_corpora.read_flores(language, split)), True, language)


def load_forwarded_lines() -> pd.DataFrame:
    lines_by_language = load_yaml(Path(__file__).with_name("forwarded_lines.yaml"))
    return pd.concat(
        _build_frame("forwarded", pd.Series(lines.split(" | ")), kind == "claims", language)
        for language, kinds in lines_by_language.items()
        for kind, lines in kinds.items()
    )


def is_held_out(table: pd.DataFrame) -> pd.Series:
    """Returns the mask of a deterministic 20% holdout set, on which the hyperparameters were tuned."""
    return table["text"].map(lambda text: zlib.crc32(normalize_phrase(text).encode()) % 5 == 0)


def _build_frame(
    kind: str, texts: pd.Series, is_check_worthy: pd.Series | bool, language: pd.Series | str
) -> pd.DataFrame:
    return pd.DataFrame({"kind": kind, "text": texts, "worthy": is_check_worthy, "language": language})
