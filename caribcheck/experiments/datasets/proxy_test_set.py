"""A proxy test set of Caribbean claims, replacing the corpus of Lucas et al. 2022, which is not public."""

import numpy as np
import pandas as pd

from caribcheck.cache.row_cache import zip_columns
from caribcheck.core.params import load_params
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.datasets.resources import read_resource_table
from caribcheck.experiments.datasets.claims import read_items
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.territories import find_territories
from caribcheck.transforms.dedupe.clustering import cluster_rows
from caribcheck.transforms.label.stage import label_items
from caribcheck.transforms.language import assign_languages
from caribcheck.transforms.translate.pinned import translate_with_pinned_models

_CHECKED_SETS = ("poynter_ifcn", "afp_factuel", "politifact", "snopes", "liar")
# The number of real claims in the paper's translated set.
_PRESUMED_REAL_COUNT = 50


def build_proxy_set(workspace: Workspace, training_texts: list[str]) -> pd.DataFrame:
    """Returns one row per claim, with `text_en`, excluding duplicates of `training_texts`.

    The rows are fact-checked claims that name a Caribbean place. Those not in English are all false, so ordinary
    Puerto Rican headlines are added as the real class.
    """
    checked_claims = _select_caribbean_claims(read_items(*_CHECKED_SETS))
    news = _select_caribbean_claims(read_items("puerto_rico_news")).query("language == 'es' and label == 0")
    rows = pd.concat([checked_claims, news.sample(_PRESUMED_REAL_COUNT, random_state=0)], ignore_index=True)
    translated_rows = translate_with_pinned_models(rows, workspace, load_params(workspace))[0]
    return drop_seen_clusters(translated_rows, training_texts, workspace)


def load_spanish_headlines(workspace: Workspace) -> pd.DataFrame:
    headers = {"text": "Headline", "topic": "Topics", "true": "Category"}
    rows = read_resource_table("spanish_fake_news_corpus", "test.xlsx", **headers)
    rows = rows.query("topic == 'Covid-19' and text != ''")
    labels = rows["true"].str.lower().ne("true").astype(int)
    rows = rows.assign(text=rows["text"].map(clean_text), label=labels, language="es")
    return translate_with_pinned_models(rows.reset_index(drop=True), workspace, load_params(workspace))[0]


def drop_seen_clusters(rows: pd.DataFrame, training_texts: list[str], workspace: Workspace) -> pd.DataFrame:
    """Returns the first row of each cluster, except clusters that contain one of the English `training_texts`."""
    encoder = SentenceEncoder(load_params(workspace).duplicates.encoder, workspace.get_cache_path("vectors"))
    training_rows = pd.DataFrame({"text": training_texts, "language": "en", "text_en": training_texts})
    clusters = cluster_rows(pd.concat([rows, training_rows], ignore_index=True), encoder)
    row_clusters, training_clusters = np.split(clusters, [len(rows)])
    is_seen = np.isin(row_clusters, training_clusters) | pd.Series(row_clusters).duplicated().to_numpy()
    return rows[~is_seen].reset_index(drop=True)


def _select_caribbean_claims(items: pd.DataFrame) -> pd.DataFrame:
    # Filter first: about 1% of claims are Caribbean, and matching place names is much faster than labelling.
    has_territory = [
        bool(default_territories or find_territories(text) or (tags and find_territories(tags)))
        for text, tags, default_territories in zip_columns(items["text"], items["places"], items["home"])
    ]
    claims = label_items(assign_languages(items[has_territory])[0])[0]
    return claims[claims["territories"].map(bool) & claims["label"].notna()]
