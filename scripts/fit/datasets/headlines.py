"""Debunk headlines, news headlines and fact-checked claims, for fitting and scoring the debunk classifier.

Each table has the columns `text`, `source`, `language` and `kind`, which is "debunk", "news" or "claim".
"""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from caribcheck.core.records.verdicts import get_verdict
from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.normalize import clean_text
from scripts.fit.datasets.common import get_data_directory

MODEL_WRITTEN = "model-written"
TEST_OUTLETS = ("El Nuevo Dia", "Starnieuws", "De Ware Tijd")
_FLORES_CODES = {"fr": "fra", "ht": "hat", "pap": "pap"}
_MAX_SENTENCE_LENGTH = 130


def load_training_texts() -> pd.DataFrame:
    checks, news = load_fact_checks(), load_outlet_headlines()
    data_directory, tables = get_data_directory(), []
    for source, debunk_count, claim_count in (
        ("afp_en", 2500, 1000),
        ("afp_fr", 900, 500),
        ("colombiacheck", 1400, 800),
    ):
        rows = checks[checks["source"] == source]
        tables.append(_sample_texts(rows["title"], source, rows["language"].iloc[0], "debunk", debunk_count))
        tables.append(_sample_texts(rows["claim"], source, rows["language"].iloc[0], "claim", claim_count))
    for language, rows in news[~news["outlet"].isin(TEST_OUTLETS)].groupby("language"):
        source = "puerto_rico_news" if language == "es" else "suriname_news"
        tables.append(_sample_texts(rows["title"], source, str(language), "news", 1600))
    cuba_titles = [
        article["title"]
        for path in data_directory.glob("cuba_covid_news/*.json")
        for article in json.loads(path.read_text(encoding="utf-8"))["news"]
    ]
    tables += [
        _sample_texts(cuba_titles, "cuba_covid_news", "es", "news", 300),
        _sample_texts(_read_column("isot_sample/True_sample.csv", "title"), "isot", "en", "news", 1500),
        _sample_texts(_read_column("isot_sample/Fake_sample.csv", "title"), "isot", "en", "claim", 300),
        _sample_texts(_read_column("coaid/*/NewsReal*.csv", "title"), "coaid", "en", "news", 700),
        *(_sample_flores(language, "dev", 350) for language in _FLORES_CODES),
    ]
    return pd.concat(tables, ignore_index=True)


def load_model_written_texts() -> pd.DataFrame:
    """Returns training texts of the types that the public sets lack. They are never scored."""
    tables = (
        _sample_texts(lines.splitlines(), MODEL_WRITTEN, language, kind)
        for kind, groups in load_yaml(Path(__file__).with_name("headlines.yaml")).items()
        for language, lines in groups.items()
    )
    return pd.concat(tables, ignore_index=True)


def load_test_texts() -> pd.DataFrame:
    """Returns texts from fact-checkers and outlets that are not in the training set, and FLORES's test split."""
    checks, news = load_fact_checks(), load_outlet_headlines()
    politifact = checks[checks["source"] == "politifact"]
    tables = [
        _sample_texts(politifact["title"], "politifact", "en", "debunk", 600),
        _sample_texts(politifact["claim"], "politifact", "en", "claim", 400),
        _sample_texts(_read_column("poynter_ifcn/data.csv", "What did you fact-check?"), "poynter", "en", "claim", 500),
        _sample_texts(_read_column("coaid/*/NewsFake*.csv", "title"), "coaid", "en", "claim", 300),
        *(_sample_flores(language, "devtest", 200) for language in _FLORES_CODES),
    ]
    for outlet in TEST_OUTLETS:
        rows = news[news["outlet"] == outlet]
        tables.append(_sample_texts(rows["title"], outlet, rows["language"].iloc[0], "news", 400))
    return pd.concat(tables, ignore_index=True)


def load_fact_checks(verdicts: Iterable[str] = ("false",)) -> pd.DataFrame:
    """Returns the `title`, `claim`, `verdict`, `source` and `language` of the fact-checks with one of `verdicts`."""
    data_directory = get_data_directory()
    claimskg = pd.read_csv(data_directory / "claimskg_simba/corpus.tsv", sep="\t").rename(columns={"text": "claim"})
    # Rows repeat with the raw rating, written as a bytes literal.
    claimskg = claimskg[claimskg["rating"].isin(("TRUE", "FALSE", "MIXTURE", "OTHER"))].drop_duplicates("url")
    sources = {"factcheck.afp.com": "afp_en", "factuel.afp.com": "afp_fr", "www.politifact.com": "politifact"}
    colombiacheck = pd.read_csv(data_directory / "colombiacheck/colombiacheck_verificado.csv").rename(
        columns={"titulo": "title", "afirmacion_verificada": "claim", "calificacion": "rating"}
    )
    checks = pd.concat(
        [
            claimskg.assign(source=claimskg["url"].str.split("/").str[2].map(sources)),
            colombiacheck.assign(source="colombiacheck"),
        ]
    ).dropna(subset=["title", "claim", "source"])
    checks["language"] = checks["source"].map({"afp_fr": "fr", "colombiacheck": "es"}).fillna("en")
    checks["verdict"] = checks["rating"].map(get_verdict)
    return checks.loc[checks["verdict"].isin(verdicts), ["title", "claim", "verdict", "source", "language"]]


def load_outlet_headlines() -> pd.DataFrame:
    data_directory = get_data_directory()
    puerto_rico = pd.read_csv(data_directory / "puerto_rico_news/medios_pr.csv").rename(columns={"media": "outlet"})
    suriname = pd.concat(map(pd.read_json, sorted(data_directory.glob("suriname_news/*.json"))))
    return pd.concat(
        [puerto_rico.assign(language="es"), suriname.rename(columns={"source": "outlet"}).assign(language="nl")]
    )


def _read_column(pattern: str, column: str) -> list[str]:
    paths = get_data_directory().glob(pattern)
    return [cell for path in paths for cell in pd.read_csv(path, usecols=[column])[column].dropna()]


def _sample_flores(language: str, split: str, row_count: int) -> pd.DataFrame:
    """Short sentences stand in for news in the languages that have no set of headlines."""
    lines = (get_data_directory() / f"flores200/{_FLORES_CODES[language]}_Latn.{split}").read_text("utf-8").splitlines()
    sentences = (line for line in lines if len(line) <= _MAX_SENTENCE_LENGTH)
    return _sample_texts(sentences, f"flores_{language}", language, "news", row_count)


def _sample_texts(
    texts: Iterable[str], source: str, language: str, kind: str, row_count: int | None = None
) -> pd.DataFrame:
    """Returns up to `row_count` distinct texts, selected by hash."""
    distinct_texts = {clean_text(text) for text in texts if isinstance(text, str)} - {""}
    selected_texts = sorted(distinct_texts, key=lambda text: hashlib.sha256(text.encode()).digest())[:row_count]
    return pd.DataFrame({"text": selected_texts, "source": source, "language": language, "kind": kind})
